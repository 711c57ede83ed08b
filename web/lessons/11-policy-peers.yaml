title: Peers in other namespaces
summary: One dash turns "and" into "or", and opens a database to a whole namespace.
minutes: 6
pods:
  db: app=db
  api: app=api
  prober: app=metrics
  monitoring/metrics: app=metrics
  monitoring/dashboard: app=dashboard
  sandbox/copy: app=metrics
steps:
  - text: |
      Each item under `from` is a peer. The policy is in the namespace `default`, as are the Pods here whose names have
      no namespace in front.
    files:
      policy.yaml: |
        apiVersion: networking.k8s.io/v1
        kind: NetworkPolicy
        metadata:
          name: db
        spec:
          podSelector:
            matchLabels: {app: db}
          ingress:
            - from:
                - podSelector:
                    matchLabels: {app: metrics}
    predict: Who can reach `db`?
    reach: db
    choices: [api, prober, monitoring/metrics, monitoring/dashboard, sandbox/copy]
    right: [prober]
    reason: A `podSelector` on its own looks only in the policy's namespace. To look elsewhere, a peer needs a `namespaceSelector`.

  - text: |
      A `namespaceSelector` goes by the labels of namespaces. Each has `kubernetes.io/metadata.name`, with its own name
      as the value.
    files:
      policy.yaml: |
        apiVersion: networking.k8s.io/v1
        kind: NetworkPolicy
        metadata:
          name: db
        spec:
          podSelector:
            matchLabels: {app: db}
          ingress:
            - from:
                - namespaceSelector:
                    matchLabels: {kubernetes.io/metadata.name: monitoring}
                - podSelector:
                    matchLabels: {app: metrics}
    predict: Who can reach `db`?
    reach: db
    choices: [api, prober, monitoring/metrics, monitoring/dashboard, sandbox/copy]
    right: [prober, monitoring/metrics, monitoring/dashboard]
    reason: |
      Two dashes are two peers, and either will do: every Pod in `monitoring`, or a Pod with `app=metrics` in `default`.

  - text: Here is that policy again.
    files:
      policy.yaml: |
        apiVersion: networking.k8s.io/v1
        kind: NetworkPolicy
        metadata:
          name: db
        spec:
          podSelector:
            matchLabels: {app: db}
          ingress:
            - from:
                - namespaceSelector:
                    matchLabels: {kubernetes.io/metadata.name: monitoring}
                - podSelector:
                    matchLabels: {app: metrics}
    task: Fix it, so that only the Pods of the app `metrics` in `monitoring` can reach `db`.
    fix: policy.yaml
    reach: db
    goal: monitoring/metrics
    also:
      - when: other Pods start
        pods: { monitoring/alerts: app=alerts, lab/trial: app=metrics }
    hint: Make the two selectors one peer.
    right: [{ "- podSelector:": "  podSelector:" }]
    wrong:
      - { "- podSelector:": "  podSelector:", "{kubernetes.io/metadata.name: monitoring}": "{}" }
      - {
          "- podSelector:": "  podSelector:",
          "matchLabels: {app: metrics}": "matchExpressions: [{key: app, operator: NotIn, values: [dashboard]}]",
        }
    reason: In one peer both selectors must hold. The two policies differ by one character, and both are valid.

  - files:
      policy.yaml: |
        apiVersion: networking.k8s.io/v1
        kind: NetworkPolicy
        metadata:
          name: db
        spec:
          podSelector:
            matchLabels: {app: db}
          ingress:
            - from:
                ___
    task: Let in the Pods with `app=metrics` of every namespace, also of those that do not exist yet.
    reach: db
    goal: [prober, monitoring/metrics, sandbox/copy]
    also:
      - when: there is a new namespace
        pods: { shop/agent: app=metrics, shop/cart: app=cart }
        goal: [prober, monitoring/metrics, sandbox/copy, shop/agent]
    hint: An empty selector selects everything. An absent one does not.
    right:
      - |
        - namespaceSelector: {}
          podSelector:
            matchLabels: {app: metrics}
    wrong:
      - "- podSelector: {matchLabels: {app: metrics}}"
      - "- namespaceSelector: {}\n- podSelector: {matchLabels: {app: metrics}}"
      - |
        - podSelector: {matchLabels: {app: metrics}}
          namespaceSelector:
            matchExpressions: [{key: kubernetes.io/metadata.name, operator: In, values: [default, monitoring, sandbox]}]
    reason: |
      `namespaceSelector: {}` is every namespace, and leaving it out is the policy's own. Mind that whoever can start a
      Pod anywhere can now give it that label.
