title: Who can reach whom
summary: A NetworkPolicy shuts the Pods that it selects, and then opens them rule by rule.
minutes: 8
pods:
  web: app=web
  api: app=api
  db: app=db
steps:
  - text: |
      With no NetworkPolicy, anything can connect to any Pod. A policy's `podSelector` says which Pods it protects, and
      its `ingress` rules say who may connect to them. `outside` stands for any address that is not a Pod's.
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
                    matchLabels: {app: api}
    predict: Who can reach `api`?
    reach: api
    choices: [web, db, outside, nothing]
    right: [web, db, outside]
    reason: |
      The policy protects `db`, which now takes connections from `api` alone. It only mentions `api`. A Pod that no
      policy selects stays open to everything.

  - text: Here are two policies. The first selects every Pod and has no rule.
    files:
      policies.yaml: |
        apiVersion: networking.k8s.io/v1
        kind: NetworkPolicy
        metadata:
          name: deny-all
        spec:
          podSelector: {}
        ---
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
                    matchLabels: {app: api}
    predict: Who can reach `db`?
    reach: db
    choices: [web, api, outside, nothing]
    right: [api]
    reason: |
      There is no rule that denies, whatever a policy is called. Being selected shuts a Pod, and then the rules of all its
      policies add up. A second policy can only open it further.

  - text: This policy is meant to let `api` reach `db` on port 5432, and nothing else.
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
                    matchLabels: {app: api}
            - ports:
                - port: 5432
    task: Fix it.
    fix: policy.yaml
    reach: db:5432
    goal: { "db:5432": api, "db:22": nothing, "db:5433": nothing, web: [api, db, outside] }
    also:
      - when: a new app is deployed
        pods: { mail: app=mail }
        goal: { "db:5432": api, mail: [web, api, db, outside] }
    hint: Count the dashes under `ingress`. Each starts a rule of its own.
    right: [{ "- ports:": "  ports:" }]
    wrong:
      - { "    - ports:\n        - port: 5432\n": "" }
      - {
          "- ports:": "  ports:",
          "matchLabels: {app: api}": "matchExpressions: [{key: app, operator: NotIn, values: [web]}]",
        }
    reason: |
      There were two rules: `api` on any port, and anyone on 5432. A rule with no `from` is for everyone, and one with no
      `ports` is for every port. Within one rule, both must hold.

  - text: |
      `egress` rules say where a Pod may connect to, and a connection must be allowed at both ends. Here `db` lets `api`
      in, but `closed.yaml` shuts every Pod's way out.
    files:
      api.yaml: |
        apiVersion: networking.k8s.io/v1
        kind: NetworkPolicy
        metadata:
          name: api-to-db
        spec:
          podSelector:
            matchLabels: {app: api}
          policyTypes: [Egress]
          egress:
            ___
      closed.yaml: |
        apiVersion: networking.k8s.io/v1
        kind: NetworkPolicy
        metadata:
          name: no-egress
        spec:
          podSelector: {}
          policyTypes: [Egress]
        ---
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
                    matchLabels: {app: api}
    task: Write one rule that lets `api` connect to `db` on port 5432, and to nothing else.
    reach: db:5432
    goal: { "db:5432": api, "db:22": nothing, "web:5432": outside, "outside:5432": nothing }
    also:
      - when: a new app is deployed
        pods: { mail: app=mail }
        goal: { "mail:5432": outside }
    hint: It is like an ingress rule, with `to` in place of `from`.
    right:
      - |
        - to:
            - podSelector:
                matchLabels: {app: db}
          ports:
            - port: 5432
    wrong: ["- {}", "- ports: [{port: 5432}]", "- to: [{podSelector: {matchLabels: {app: db}}}]", "[]"]
    reason: |
      Replies need no rule. But on a real cluster `api` must first look up the name of `db`, so once you limit egress,
      allow port 53 to the cluster's DNS too.
