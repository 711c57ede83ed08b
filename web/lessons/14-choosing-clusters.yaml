title: Choosing clusters
summary: Argo CD's cluster generator selects Secrets by label, and one cluster has no Secret.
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
  - text: |
      Argo CD keeps each cluster as a labelled Secret. The cluster generator makes one Application for each cluster that
      its selector matches. This one has no selector.
    files:
      appset.yaml: |
        apiVersion: argoproj.io/v1alpha1
        kind: ApplicationSet
        metadata: {name: agent, namespace: argocd}
        spec:
          goTemplate: true
          goTemplateOptions: [missingkey=error]
          generators:
            - clusters: {}
          template:
            metadata:
              name: "{{.name}}"
            spec:
              project: default
              source:
                repoURL: https://example.com/apps.git
                path: agent
              destination: {server: "{{.server}}", namespace: agent}
    predict: Which Applications are generated?
    appset: appset.yaml
    choices: [prod-eu, prod-us, staging, in-cluster]
    right: [prod-eu, prod-us, staging, in-cluster]
    reason: |
      Three Secrets give four Applications. The cluster that Argo CD itself runs in is always known to it, as
      `in-cluster`, and an empty selector includes it.

  - text: Now leave production out. Remember that `NotIn` matches objects that lack the key.
    files:
      appset.yaml: |
        apiVersion: argoproj.io/v1alpha1
        kind: ApplicationSet
        metadata: {name: agent, namespace: argocd}
        spec:
          goTemplate: true
          goTemplateOptions: [missingkey=error]
          generators:
            - clusters:
                selector:
                  matchExpressions:
                    - {key: env, operator: NotIn, values: [prod]}
          template:
            metadata:
              name: "{{.name}}"
            spec:
              project: default
              source:
                repoURL: https://example.com/apps.git
                path: agent
              destination: {server: "{{.server}}", namespace: agent}
    predict: Which Applications are generated?
    appset: appset.yaml
    choices: [prod-eu, prod-us, staging, in-cluster]
    right: [staging]
    reason: |
      `in-cluster` has no `env` label, and yet it is gone. A selector is run on Secrets, and it has none; it is added only
      when the selector is empty. So the first selector that you add deletes its Application. To select it by label,
      give it a Secret whose server is `https://kubernetes.default.svc`.

  - files:
      appset.yaml: |
        apiVersion: argoproj.io/v1alpha1
        kind: ApplicationSet
        metadata: {name: agent, namespace: argocd}
        spec:
          goTemplate: true
          goTemplateOptions: [missingkey=error]
          generators:
            - clusters:
                selector:
                  ___
          template:
            metadata:
              name: "{{.name}}"
            spec:
              project: default
              source:
                repoURL: https://example.com/apps.git
                path: agent
              destination: {server: "{{.server}}", namespace: agent}
    task: Select every remote cluster, also those still to come, but not `in-cluster`.
    appset: appset.yaml
    goal: [prod-eu, prod-us, staging]
    also:
      - when: a cluster of another environment is added
        files:
          more.yaml: |
            apiVersion: v1
            kind: Secret
            metadata:
              name: test
              namespace: argocd
              labels: {argocd.argoproj.io/secret-type: cluster, env: test}
            stringData: {name: test, server: "https://test.example.com"}
        goal: [prod-eu, prod-us, staging, test]
    hint: Any selector that is not empty leaves `in-cluster` out. What do all three Secrets have?
    right:
      - "matchLabels:\n  argocd.argoproj.io/secret-type: cluster"
      - "matchExpressions: [{key: env, operator: Exists}]"
    wrong:
      [
        "matchLabels: {}",
        "matchLabels: {env: prod}",
        "matchExpressions: [{key: env, operator: In, values: [prod, staging]}]",
      ]
    reason: |
      Every cluster Secret has `argocd.argoproj.io/secret-type: cluster`, so selecting on it is the usual way to say
      "every cluster that has a Secret".

  - text: The shop must run in production only. This does that today.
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
                  matchExpressions:
                    - {key: env, operator: NotIn, values: [staging]}
          template:
            metadata:
              name: "{{.name}}"
            spec:
              project: default
              source:
                repoURL: https://example.com/apps.git
                path: shop
              destination: {server: "{{.server}}", namespace: shop}
    fix: appset.yaml
    task: Fix it, so that it stays so whichever clusters are added.
    appset: appset.yaml
    goal: [prod-eu, prod-us]
    also:
      - when: a cluster with no labels is added
        files:
          more.yaml: |
            apiVersion: v1
            kind: Secret
            metadata:
              name: sandbox
              namespace: argocd
              labels: {argocd.argoproj.io/secret-type: cluster}
            stringData: {name: sandbox, server: "https://sandbox.example.com"}
        goal: [prod-eu, prod-us]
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
        goal: [prod-eu, prod-us]
    hint: What does `NotIn` do with a cluster that has no `env`?
    right: [{ "NotIn, values: [staging]": "In, values: [prod]" }]
    wrong:
      [{ "[staging]": "[staging, test]" }, { "[staging]}": "[staging]}\n            - {key: env, operator: Exists}" }]
    reason: A cluster is often registered first and labelled later. With `NotIn`, it gets production's apps in between.
