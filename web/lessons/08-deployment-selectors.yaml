title: A Deployment's selector
summary: It must match its own template, and it can never change.
minutes: 5
steps:
  - text: A Deployment makes Pods from its template, and then finds them again with its selector.
    files:
      deployments.yaml: |
        apiVersion: apps/v1
        kind: Deployment
        metadata: {name: more-labels}
        spec:
          selector:
            matchLabels: {app: web}
          template:
            metadata:
              labels: {app: web, version: v1}
            spec:
              containers: [{name: app, image: "example.com/web:1"}]
        ---
        apiVersion: apps/v1
        kind: Deployment
        metadata: {name: fewer-labels}
        spec:
          selector:
            matchLabels: {app: web, version: v1}
          template:
            metadata:
              labels: {app: web}
            spec:
              containers: [{name: app, image: "example.com/web:1"}]
    predict: Which of these does the API server accept?
    validate: deployments.yaml
    choices: [more-labels, fewer-labels, nothing]
    right: [more-labels]
    reason: |
      The template may have more labels than the selector asks for, but not fewer. Otherwise the controller would make
      a Pod, fail to find it, and make another, for ever.

  - text: The first file is running. The second changes the version, in the selector and the template alike.
    files:
      running.yaml: |
        apiVersion: apps/v1
        kind: Deployment
        metadata: {name: web}
        spec:
          selector:
            matchLabels: {app: web, version: v1}
          template:
            metadata:
              labels: {app: web, version: v1}
            spec:
              containers: [{name: app, image: "example.com/web:1"}]
      next.yaml: |
        apiVersion: apps/v1
        kind: Deployment
        metadata: {name: web}
        spec:
          selector:
            matchLabels: {app: web, version: v2}
          template:
            metadata:
              labels: {app: web, version: v2}
            spec:
              containers: [{name: app, image: "example.com/web:2"}]
    predict: What happens when `next.yaml` is applied?
    validate: next.yaml
    previous: running.yaml
    look: web
    choices: [accepted, refused]
    right: refused
    reason: |
      A selector is immutable, since a new one would abandon the running Pods. The only way on is to delete the
      Deployment and create it again. So keep anything that changes, such as a version, out of the selector.

  - text: This time the selector is `app=web` alone.
    files:
      next.yaml: |
        apiVersion: apps/v1
        kind: Deployment
        metadata: {name: web}
        spec:
          selector:
            matchLabels: {app: web}
          template:
            metadata:
              labels:
                ___
            spec:
              containers: [{name: app, image: "example.com/web:2"}]
        ---
        apiVersion: v1
        kind: Service
        metadata: {name: preview}
        spec:
          selector: {version: v2}
          ports: [{port: 80}]
    task: Label the template so that the Deployment is accepted, and the Service `preview` finds its Pod.
    lab: kubectl apply -f next.yaml
    goal:
      endpoints.preview: 1
    hint: It takes two labels, one on each line.
    right: ["app: web\nversion: v2", "{version: v2, app: web, team: red}"]
    wrong: ["version: v2", "app: web"]
    reason: |
      The selector holds what never changes, and the template adds what does. Other selectors, such as a Service's, are
      free to use those extra labels.

  - text: The first file is running. Someone tidied the labels in the second, and the API server refuses it.
    files:
      next.yaml: |
        apiVersion: apps/v1
        kind: Deployment
        metadata: {name: web}
        spec:
          selector:
            matchLabels: {app: web, team: red}
          template:
            metadata:
              labels: {app: web, team: red}
            spec:
              containers: [{name: app, image: "example.com/web:2"}]
      running.yaml: |
        apiVersion: apps/v1
        kind: Deployment
        metadata: {name: web}
        spec:
          selector:
            matchLabels: {app: web}
          template:
            metadata:
              labels: {app: web}
            spec:
              containers: [{name: app, image: "example.com/web:1"}]
    task: Fix `next.yaml`, so that it is accepted and its Pods still get `team=red`.
    fix: next.yaml
    validate: next.yaml
    previous: running.yaml
    goal: { web: accepted }
    also:
      - when: a Service looks for the team's Pods
        lab: |
          kubectl apply -f running.yaml
          kubectl apply -f next.yaml
          kubectl expose deployment web --name=red --selector=team=red --port=80
        goal: { served.red: web }
    hint: Only one of the two places may change.
    right: [{ "matchLabels: {app: web, team: red}": "matchLabels: {app: web}" }]
    wrong:
      - {
          "matchLabels: {app: web, team: red}": "matchLabels: {app: web}",
          " labels: {app: web, team: red}": " labels: {app: web}",
        }
    reason: A new label goes in the template alone. Tools that add a label everywhere, selectors included, cause this refusal.
