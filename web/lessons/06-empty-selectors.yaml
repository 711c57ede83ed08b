title: Empty selectors, kind by kind
summary: The same {} selects every Pod, selects none, or is refused, depending on where it stands.
minutes: 5
pods:
  web: app=web
  db: app=db
  job: ""
steps:
  - text: A NetworkPolicy applies to the Pods that its `podSelector` selects. This one has no requirements.
    files:
      policy.yaml: |
        apiVersion: networking.k8s.io/v1
        kind: NetworkPolicy
        metadata:
          name: deny
        spec:
          podSelector: {}
          policyTypes: [Ingress]
    predict: Which Pods does it apply to?
    selectedBy: NetworkPolicy/deny
    choices: [web, db, job, nothing]
    right: [web, db, job]
    reason: |
      With no requirement there is none to fail, so every Pod in the namespace matches. This is how a default-deny
      policy is written.

  - text: The same empty map, in a Service.
    files:
      service.yaml: |
        apiVersion: v1
        kind: Service
        metadata:
          name: front
        spec:
          selector: {}
          ports:
            - port: 80
    predict: Which Pods get its traffic?
    selectedBy: Service/front
    choices: [web, db, job, nothing]
    right: [nothing]
    reason: |
      To a Service, an empty selector is no selector, which means "I will manage the endpoints myself". It is how a
      Service points at something outside the cluster.

  - text: And in a Deployment.
    files:
      deployment.yaml: |
        apiVersion: apps/v1
        kind: Deployment
        metadata:
          name: site
        spec:
          selector: {}
          template:
            metadata:
              labels: {app: site}
            spec:
              containers:
                - {name: app, image: "example.com/site:1"}
    predict: What does the API server do with it?
    validate: deployment.yaml
    look: site
    choices: [accepted, refused]
    right: refused
    reason: A controller with an empty selector would claim every Pod in the namespace, so it is not allowed.

  - text: A PodDisruptionBudget tells an absent selector from an empty one.
    files:
      budget.yaml: |
        apiVersion: policy/v1
        kind: PodDisruptionBudget
        metadata:
          name: all
        spec:
          maxUnavailable: 1
          ___
    task: Add one line, so that the budget covers every Pod in the namespace.
    selectedBy: PodDisruptionBudget/all
    goal: [web, db, job]
    hint: The field is called `selector`.
    right: ["selector: {}", "selector: {matchLabels: {}}"]
    wrong: ["selector:", "selector: {matchLabels: {app: web}}"]
    reason: |
      Here `{}` selects every Pod and an absent selector none. Take care with `selector:` and nothing after it, which a
      template can easily leave behind: that is null, and null is absent.

  - text: This policy is meant to shut `db` alone. A template left its labels empty, and now no Pod takes connections.
    files:
      policy.yaml: |
        apiVersion: networking.k8s.io/v1
        kind: NetworkPolicy
        metadata:
          name: db
        spec:
          podSelector:
            matchLabels:
          policyTypes: [Ingress]
    fix: policy.yaml
    task: Fix it, so that it applies to the Pods with `app=db`.
    selectedBy: NetworkPolicy/db
    hint: "`matchLabels` with nothing under it asks for nothing."
    right: [{ "matchLabels:": "matchLabels: {app: db}" }]
    wrong: [{ "matchLabels:": "app: db" }, { "matchLabels:": "matchExpressions: [{key: app, operator: Exists}]" }]
    reason: A selector that loses its requirements is still valid. In a policy, it then applies to the whole namespace.
