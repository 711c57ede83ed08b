title: Normalized names
summary: A cluster can be called anything. An Application cannot.
minutes: 5
files:
  clusters.yaml: |
    apiVersion: v1
    kind: Secret
    metadata:
      name: europe
      namespace: argocd
      labels:
        argocd.argoproj.io/secret-type: cluster
        env: prod
    stringData: {name: Prod_EU, server: "https://europe.example.com"}
    ---
    apiVersion: v1
    kind: Secret
    metadata:
      name: america
      namespace: argocd
      labels:
        argocd.argoproj.io/secret-type: cluster
        env: prod
    stringData: {name: prod.us, server: "https://america.example.com"}
steps:
  - text: A cluster's name is the `name` in its Secret's data, and it is free text. Here it names the Applications.
    files:
      appset.yaml: |
        apiVersion: argoproj.io/v1alpha1
        kind: ApplicationSet
        metadata: {name: shop, namespace: argocd}
        spec:
          goTemplate: true
          goTemplateOptions: [missingkey=error]
          generators:
            - clusters:
                selector:
                  matchLabels: {env: prod}
          template:
            metadata:
              name: "{{.name}}"
            spec:
              project: default
              source:
                repoURL: https://example.com/apps.git
                path: shop
              destination: {server: "{{.server}}", namespace: shop}
    predict: Which Applications are created?
    appset: appset.yaml
    choices: [Prod_EU, prod-eu, europe, prod.us, america]
    right: [prod.us]
    reason: |
      The template is filled in as it is, and `Prod_EU` is not a name that Kubernetes takes: only lower-case letters,
      digits, `-` and `.` are allowed. The API server refuses that Application, and that cluster gets nothing.

  - text: For this, the generator also gives `nameNormalized`.
    files:
      appset.yaml: |
        apiVersion: argoproj.io/v1alpha1
        kind: ApplicationSet
        metadata: {name: shop, namespace: argocd}
        spec:
          goTemplate: true
          goTemplateOptions: [missingkey=error]
          generators:
            - clusters:
                selector:
                  matchLabels: {env: prod}
          template:
            metadata:
              name: "{{.nameNormalized}}"
            spec:
              project: default
              source:
                repoURL: https://example.com/apps.git
                path: shop
              destination: {server: "{{.server}}", namespace: shop}
    predict: Which Applications are generated?
    appset: appset.yaml
    choices: [prod-eu, prodeu, prod_eu, prod-us, prod.us]
    right: [prod-eu, prod.us]
    reason: |
      It is the name in lower case, with `-` for each character that is not allowed. Dots are allowed, so they stay. Two
      clusters can end up with one name this way, such as `Prod_EU` and `prod-eu`, and their Applications then collide.

  - text: A namespace is stricter than an Application's name, and may not have dots. Templates have sprig's functions.
    files:
      appset.yaml: |
        apiVersion: argoproj.io/v1alpha1
        kind: ApplicationSet
        metadata: {name: shop, namespace: argocd}
        spec:
          goTemplate: true
          goTemplateOptions: [missingkey=error]
          generators:
            - clusters:
                selector:
                  matchLabels: {env: prod}
          template:
            metadata:
              name: "{{.nameNormalized}}"
            spec:
              project: default
              source:
                repoURL: https://example.com/apps.git
                path: shop
              destination: {server: "{{.server}}", namespace: '___'}
    task: Write one template that gives the namespaces `prod-eu` and `prod-us`.
    appset: appset.yaml
    goal:
      spec.destination.namespace: [prod-eu, prod-us]
    also:
      - when: the cluster `Prod_Asia.South` is added
        files:
          more.yaml: |
            apiVersion: v1
            kind: Secret
            metadata:
              name: asia
              namespace: argocd
              labels: {argocd.argoproj.io/secret-type: cluster, env: prod}
            stringData: {name: Prod_Asia.South, server: "https://asia.example.com"}
        goal: { spec.destination.namespace: [prod-asia-south, prod-eu, prod-us] }
    hint: Pipe the normalized name into `replace "OLD" "NEW"`, or try `slugify`.
    right: ['{{.nameNormalized | replace "." "-"}}', "{{slugify .name}}"]
    wrong: ["{{.nameNormalized}}", "{{.name | lower}}", '{{if eq .name "Prod_EU"}}prod-eu{{else}}prod-us{{end}}']
    reason: |
      `nameNormalized` is safe for the name of an Application, and no more. For stricter places, go on from it.

  - text: Someone noticed the capital letters, and `Prod_EU` still gets no Application.
    files:
      appset.yaml: |
        apiVersion: argoproj.io/v1alpha1
        kind: ApplicationSet
        metadata: {name: shop, namespace: argocd}
        spec:
          goTemplate: true
          goTemplateOptions: [missingkey=error]
          generators:
            - clusters:
                selector:
                  matchLabels: {env: prod}
          template:
            metadata:
              name: "shop-{{.name | lower}}"
            spec:
              project: default
              source:
                repoURL: https://example.com/apps.git
                path: shop
              destination: {server: "{{.server}}", namespace: shop}
    fix: appset.yaml
    task: Fix the name, so that the Applications are `shop-prod-eu` and `shop-prod.us`.
    appset: appset.yaml
    goal: [shop-prod-eu, shop-prod.us]
    also:
      - when: the cluster `Prod Asia` is added
        files:
          more.yaml: |
            apiVersion: v1
            kind: Secret
            metadata:
              name: asia
              namespace: argocd
              labels: {argocd.argoproj.io/secret-type: cluster, env: prod}
            stringData: {name: Prod Asia, server: "https://asia.example.com"}
        goal: [shop-prod-asia, shop-prod-eu, shop-prod.us]
    hint: The generator has a parameter for this.
    right: [{ ".name | lower": .nameNormalized }]
    wrong: [{ ".name | lower": ".name | lower | replace `_` `-`" }]
    reason: Mending the characters that you have met so far works until the next cluster. `nameNormalized` mends them all.
