title: values and flatList
summary: Give each cluster parameters of your own, or get all the clusters in one Application.
minutes: 5
files:
  clusters.yaml: |
    apiVersion: v1
    kind: Secret
    metadata:
      name: prod-eu
      namespace: argocd
      labels:
        argocd.argoproj.io/secret-type: cluster
        env: prod
    stringData: {name: prod-eu, server: "https://prod-eu.example.com"}
    ---
    apiVersion: v1
    kind: Secret
    metadata:
      name: prod-us
      namespace: argocd
      labels:
        argocd.argoproj.io/secret-type: cluster
        env: prod
    stringData: {name: prod-us, server: "https://prod-us.example.com"}
    ---
    apiVersion: v1
    kind: Secret
    metadata:
      name: staging
      namespace: argocd
      labels:
        argocd.argoproj.io/secret-type: cluster
        env: staging
    stringData: {name: staging, server: "https://staging.example.com"}
steps:
  - text: A generator's `values` add parameters. Each is itself a template, filled in for each cluster.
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
                  matchLabels: {env: staging}
                values:
                  branch: "release-{{.metadata.labels.env}}"
          template:
            metadata:
              name: "{{.name}}"
            spec:
              project: default
              source:
                repoURL: https://example.com/apps.git
                path: shop
                targetRevision: "{{.values.branch}}"
              destination: {server: "{{.server}}", namespace: shop}
    predict: What is the Application's `targetRevision`?
    appset: appset.yaml
    look: spec.source.targetRevision
    choices: [release-staging, "release-{{.metadata.labels.env}}", release-, error]
    right: release-staging
    reason: |
      The values are rendered first, with the cluster's own parameters, and the template then finds them under
      `.values`. With two generators, each with its own selector and values, one template serves both groups.

  - text: With `flatList`, the generator hands over all its clusters at once, as the list `.clusters`.
    files:
      appset.yaml: |
        apiVersion: argoproj.io/v1alpha1
        kind: ApplicationSet
        metadata: {name: monitor, namespace: argocd}
        spec:
          goTemplate: true
          goTemplateOptions: [missingkey=error]
          generators:
            - clusters:
                selector:
                  matchLabels: {env: test}
                flatList: true
          template:
            metadata:
              name: "monitor-{{len .clusters}}"
            spec:
              project: default
              source:
                repoURL: https://example.com/apps.git
                path: monitor
              destination: {server: "https://kubernetes.default.svc", namespace: monitor}
    predict: No cluster has `env=test`. How many Applications are generated?
    appset: appset.yaml
    look: count
    choices: [0, 1, 3, error]
    right: 1
    reason: |
      `flatList` always gives exactly one set of parameters, even when its list is empty. A mistyped selector does not
      remove the Application: it leaves it running with nothing in its list.

  - text: In a flat list, each cluster's parameters, `values` too, are inside its item.
    files:
      appset.yaml: |
        apiVersion: argoproj.io/v1alpha1
        kind: ApplicationSet
        metadata: {name: monitor, namespace: argocd}
        spec:
          goTemplate: true
          goTemplateOptions: [missingkey=error]
          generators:
            - clusters:
                selector:
                  matchLabels: {env: prod}
                flatList: true
                values:
                  target: "{{.name}}:9090"
          template:
            metadata:
              name: monitor
            spec:
              project: default
              source:
                repoURL: https://example.com/apps.git
                path: monitor
                helm:
                  parameters:
                    - name: targets
                      value: '___'
              destination: {server: "https://kubernetes.default.svc", namespace: monitor}
    task: Make the parameter `prod-eu:9090;prod-us:9090;`, with one target and a semicolon for each cluster.
    appset: appset.yaml
    goal:
      spec.source.helm.parameters.value: "prod-eu:9090;prod-us:9090;"
    also:
      - when: the cluster `prod-za` is added
        files:
          more.yaml: |
            apiVersion: v1
            kind: Secret
            metadata:
              name: prod-za
              namespace: argocd
              labels: {argocd.argoproj.io/secret-type: cluster, env: prod}
            stringData: {name: prod-za, server: "https://prod-za.example.com"}
        goal: { spec.source.helm.parameters.value: "prod-eu:9090;prod-us:9090;prod-za:9090;" }
    hint: Between `{{range .clusters}}` and `{{end}}`, the dot is one cluster.
    right: ["{{range .clusters}}{{.values.target}};{{end}}", "{{range $c := .clusters}}{{$c.name}}:9090;{{end}}"]
    wrong: ["{{.values.target}};", "{{range .clusters}}{{.name}};{{end}}", "prod-eu:9090;prod-us:9090;"]
    reason: At the top there is only `.clusters`. Go over it with `range` to reach each name, server and value.

  - text: Each cluster should follow the branch of its environment, such as `release-prod`. This fails.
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
                  matchExpressions: [{key: env, operator: Exists}]
                values:
                  branch: "release-{{.metadata.labels.env}}"
          template:
            metadata:
              name: "{{.name}}"
            spec:
              project: default
              source:
                repoURL: https://example.com/apps.git
                path: shop
                targetRevision: "{{.branch}}"
              destination: {server: "{{.server}}", namespace: shop}
    fix: appset.yaml
    task: Fix it.
    appset: appset.yaml
    goal: { spec.source.targetRevision: [release-prod, release-prod, release-staging] }
    also:
      - when: a test cluster is added
        files:
          more.yaml: |
            apiVersion: v1
            kind: Secret
            metadata:
              name: test
              namespace: argocd
              labels: {argocd.argoproj.io/secret-type: cluster, env: test}
            stringData: {name: test, server: "https://test.example.com"}
        goal: { spec.source.targetRevision: [release-prod, release-prod, release-staging, release-test] }
    hint: Where does the template find a generator's `values`?
    right: [{ "{{.branch}}": "{{.values.branch}}" }]
    wrong: [{ "{{.branch}}": "{{.metadata.labels.env}}" }]
    reason: They are under `.values`. Without `missingkey=error`, the slip would have given the branch `<no value>` in silence.
