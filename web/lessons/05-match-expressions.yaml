title: matchLabels and matchExpressions
summary: The same selectors as they are written in YAML, and what is left when one asks for nothing.
minutes: 7
pods:
  web-prod: app=web,env=prod
  web-dev: app=web,env=dev
  web-new: app=web
  api-prod: app=api,env=prod
  bare: ""
steps:
  - text: |
      In most manifests a selector has two parts. `matchLabels` asks for exact values. Each item of `matchExpressions`
      has a key and an operator: `In`, `NotIn`, `Exists` or `DoesNotExist`.
    predict: Which Pods does this select?
    labelSelector: |
      matchLabels:
        app: web
      matchExpressions:
        - {key: env, operator: NotIn, values: [prod]}
    choices: [web-prod, web-dev, web-new, api-prod, bare]
    right: [web-dev, web-new]
    reason: |
      Everything must hold: both parts, and each item of the list. This is `app=web,env notin (prod)`, and as there,
      `NotIn` also takes a Pod that has no `env` at all.

  - task: Write a selector for the Pods of `web` or of `api` that have an `env` label, whatever its value.
    labelSelector: |
      ___
    hint: It takes two items under `matchExpressions`. `Exists` has no `values`.
    right:
      - |
        matchExpressions:
          - {key: app, operator: In, values: [web, api]}
          - {key: env, operator: Exists}
    wrong:
      - "matchExpressions: [{key: env, operator: Exists}]"
      - "matchExpressions: [{key: app, operator: In, values: [web, api]}, {key: env, operator: In, values: [prod, dev]}]"
      - "matchLabels: {app: [web, api]}"
    reason: A map holds a key once and with one value, so "this or that" needs `In`.

  - text: A template was to fill in the labels, and had none to give.
    predict: Which Pods does this select?
    labelSelector: |
      matchLabels: {}
    choices: [web-prod, web-dev, web-new, api-prod, bare, nothing]
    right: [web-prod, web-dev, web-new, api-prod, bare]
    reason: |
      A Pod matches unless it fails a requirement, and here there is none to fail. Each requirement that you add selects
      fewer Pods, so the empty selector selects the most.

  - text: |
      A PodDisruptionBudget limits how many of the Pods that it selects may be taken down at once. This one is meant for
      `web` in `prod` and in `dev`, and covers no Pod.
    files:
      budget.yaml: |
        apiVersion: policy/v1
        kind: PodDisruptionBudget
        metadata:
          name: web
        spec:
          maxUnavailable: 1
          selector:
            matchLabels:
              app: web
            matchExpressions:
              - {key: env, operator: In, values: [prod]}
              - {key: env, operator: In, values: [dev]}
    task: Fix it, so that it covers the Pods of `web` in those two environments, and no others.
    fix: budget.yaml
    selectedBy: PodDisruptionBudget/web
    hint: The items of the list are joined by "and". The values of one item are joined by "or".
    right: [{ "[prod]}\n      - {key: env, operator: In, values: [dev]}": "[prod, dev]}" }]
    wrong:
      - { "In, values: [prod]}\n      - {key: env, operator: In, values: [dev]}": "Exists}" }
      - { "In, values: [prod]}\n      - {key: env, operator: In, values: [dev]}": "in, values: [prod, dev]}" }
    reason: No Pod has two values for one key. A selector that contradicts itself is accepted, and silently selects nothing.

  - text: This one is meant for every Pod that has no `env` label. The API server refuses it.
    files:
      budget.yaml: |
        apiVersion: policy/v1
        kind: PodDisruptionBudget
        metadata:
          name: unlabelled
        spec:
          maxUnavailable: 1
          selector:
            matchExpressions:
              - key: env
                operator: NotIn
                values: []
    task: Fix it.
    fix: budget.yaml
    selectedBy: PodDisruptionBudget/unlabelled
    hint: One operator asks only that the key be absent.
    right: [{ "NotIn\n        values: []": DoesNotExist }]
    wrong: [{ "[]": "[prod, dev]" }, { "NotIn": Exists }]
    reason: |
      `In` and `NotIn` need at least one value, and the other two take none. Listing today's values under `NotIn` would
      also select tomorrow's `env=test`.
