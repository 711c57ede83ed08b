title: Quarantine a Pod
summary: Take a sick Pod out of service, and keep it alive to study, with one label.
minutes: 6
files:
  web.yaml: |
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: web
    spec:
      replicas: 3
      selector:
        matchLabels: {app: web}
      template:
        metadata:
          labels: {app: web}
        spec:
          containers:
            - {name: app, image: "example.com/web:1"}
    ---
    apiVersion: v1
    kind: Service
    metadata:
      name: web
    spec:
      selector: {app: web}
      ports: [{port: 80}]
steps:
  - text: |
      One of three Pods misbehaves. You mark it with a new label. Here `@pod(app=web)` stands for the name of one Pod
      that matches.
    predict: How many Pods does the Service send traffic to afterwards?
    lab: |
      kubectl apply -f web.yaml
      kubectl label pod @pod(app=web) state=sick
    look: endpoints.web
    choices: [2, 3, 4]
    right: 3
    reason: The Pod still has `app=web`, which is all that the selectors ask for. Extra labels change nothing.

  - text: So change the label that they do ask for.
    predict: How many Pods are there afterwards?
    lab: |
      kubectl apply -f web.yaml
      kubectl label pod @pod(app=web) app=held --overwrite
    look: pods
    choices: [2, 3, 4]
    right: 4
    reason: |
      The Service drops the Pod. The ReplicaSet releases it, counts two, and makes a third. The released Pod runs on
      with no owner and no traffic, and it stays until you delete it.

  - text: You have finished looking, and you put the label back.
    predict: How many Pods are there now?
    lab: |
      kubectl apply -f web.yaml
      kubectl label pod @pod(app=web) app=held --overwrite
      kubectl label pod @pod(app=held) app=web --overwrite
    look: pods
    choices: [3, 4, 5]
    right: 3
    reason: |
      The ReplicaSet adopts the Pod again, counts four, and deletes one. That need not be the sick one: it prefers the
      unready, and then the newest. So delete a quarantined Pod; do not return it.

  - text: |
      A Deployment's ReplicaSet selects on one label more than the Service does, `pod-template-hash`. Sometimes you want
      to watch a Pod under real traffic, where no scale-down or rollout can take it away.
    task: Free one Pod from its ReplicaSet, but leave it in the Service.
    lab: |
      kubectl apply -f web.yaml
      ___
    goal:
      released.web: 1
      endpoints.web: 4
      unowned: 1
    also:
      - when: the Deployment has five Pods
        lab: |
          kubectl apply -f web.yaml
          kubectl scale deployment web --replicas=5
          ___
        goal: { released.web: 1, endpoints.web: 6, unowned: 1 }
    hint: "`kubectl label pod @pod(app=web) KEY-` removes a label."
    right:
      - kubectl label pod @pod(app=web) pod-template-hash-
      - kubectl label po/@pod(app) pod-template-hash=none --overwrite
    wrong:
      - kubectl label pod @pod(app=web) app-
      - kubectl scale deployment web --replicas=4
      - "kubectl label pod @pod(app=web) app-\nkubectl scale deployment web --replicas=4"
      - kubectl run extra --image=example.com/web:1 -l app=web
    reason: |
      Ownership and traffic are two separate selectors. The ReplicaSet's no longer matches, so it releases and replaces
      the Pod; the Service's still does, so there are four endpoints.

  - text: Here quarantine fails. The Service goes by `tier`, so the sick Pod keeps its traffic when `app` is changed.
    files:
      web.yaml: |
        apiVersion: apps/v1
        kind: Deployment
        metadata:
          name: web
        spec:
          replicas: 3
          selector:
            matchLabels: {app: web}
          template:
            metadata:
              labels: {app: web, tier: front}
            spec:
              containers:
                - {name: app, image: "example.com/web:1"}
        ---
        apiVersion: v1
        kind: Service
        metadata:
          name: web
        spec:
          selector: {tier: front}
          ports: [{port: 80}]
    fix: web.yaml
    task: Fix the Service, so that these commands take the Pod out of it.
    lab: |
      kubectl apply -f web.yaml
      kubectl label pod @pod(app=web) app=held --overwrite
    goal: { released.web: 0, endpoints.web: 3, unowned: 1 }
    hint: The Service must ask for the label that is changed.
    right: [{ "selector: {tier: front}": "selector: {app: web}" }]
    wrong: [{ "selector: {tier: front}": "selector: {app: held}" }]
    reason: Relabelling takes a Pod away only from the selectors that ask for that label. Check each one that matches it.
