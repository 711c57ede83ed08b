title: Equality and sets
summary: The two ways to ask about a label's value, and how requirements add up.
minutes: 4
pods:
  web-prod: app=web,env=prod
  web-staging: app=web,env=staging
  web-dev: app=web,env=dev
  api-prod: app=api,env=prod
  api-eu: app=api,env=prod-eu
  api-old: app=api,env=Prod
steps:
  - text: |
      A selector picks objects by their labels, and it is how nearly
      everything in Kubernetes finds everything else. The simplest one asks for one value.
    predict: Which Pods does `env=prod` select?
    select: env=prod
    choices: [web-prod, web-staging, web-dev, api-prod, api-eu, api-old]
    right: [web-prod, api-prod]
    reason: |
      The value must be equal, letter for letter. There are no prefixes and no wildcards, so `prod-eu` is out, and case
      counts, so `Prod` is too. `env==prod` means just the same as `env=prod`.

  - text: To allow several values of one key, give a set.
    predict: Which Pods does `env in (staging,dev)` select?
    select: env in (staging,dev)
    choices: [web-prod, web-staging, web-dev, api-prod, api-eu, api-old]
    right: [web-staging, web-dev]
    reason: |
      `in` accepts any one of the listed values. A set of one is plain equality: `env in (prod)` is `env=prod`.

  - text: A comma joins requirements, and an object must meet all of them.
    task: Select the objects of the app `web` that are in `prod` or in `staging`.
    select: ___
    hint: It takes two requirements, one for each key.
    right: ["app=web,env in (prod,staging)", "env in (staging, prod), app in (web)"]
    wrong: ["app=web,env!=dev", "env in (prod,staging)", "app=web,env=prod,env=staging"]
    reason: |
      Order and spaces do not matter. `app=web,env!=dev` picks the same Pods today, but it would also pick tomorrow's
      `env=test`. A selector is a rule for objects that do not exist yet, so say what you mean.

  - text: This Service is meant for `web` in production. Customers sometimes see the staging site.
    files:
      service.yaml: |
        apiVersion: v1
        kind: Service
        metadata:
          name: shop
        spec:
          selector:
            app: web
          ports: [{port: 80}]
    task: Fix its selector.
    fix: service.yaml
    selectedBy: Service/shop
    hint: A Service's selector is a map, and a Pod must have every pair in it.
    right: [{ "app: web": "app: web\n    env: prod" }]
    wrong: [{ "app: web": "env: prod" }, { "app: web": "app: web\n    env: Prod" }]
    reason: A Service can ask only for equality. It has no `in`, so Pods that share a Service need a label in common.
