title: Pods, Deployments and Services
summary: What the three are, and how labels are all that joins them.
minutes: 7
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
            - name: app
              image: example.com/web:1
              ports: [{name: http, containerPort: 8080}]
steps:
  - text: |
      A Pod is one running copy of a program: a container or a few, with an address of its own. It has labels, which are
      keys and values that you choose, such as `app: web`.

      A Deployment keeps a number of Pods running. It makes them from its `template`, and finds them again with its
      `selector`, which asks for labels. Here one of the three is deleted.
    predict: How many Pods are there afterwards?
    lab: |
      kubectl apply -f web.yaml
      kubectl delete pod @pod(app=web)
    look: pods
    choices: [0, 2, 3]
    right: 3
    reason: |
      The Deployment's helper, a ReplicaSet, counts the Pods that match, finds two, and makes another. The new one has a
      new name and a new address, so nothing should rely on either.

  - text: |
      A Service is one lasting address for Pods that come and go. It sends traffic to every ready Pod that its `selector`
      matches; those are its endpoints. Here someone also starts a Pod by hand, with the same label.
    files:
      service.yaml: |
        apiVersion: v1
        kind: Service
        metadata:
          name: shop
        spec:
          selector: {app: web}
          ports: [{port: 80, targetPort: 8080}]
    predict: How many Pods does the Service send traffic to?
    lab: |
      kubectl apply -f web.yaml -f service.yaml
      kubectl run debug --image=busybox -l app=web
    look: endpoints.shop
    choices: [0, 3, 4]
    right: 4
    reason: |
      A Service knows nothing of Deployments, or of names. It goes by labels alone, so a quarter of the shop's customers
      now reach a debugging Pod.

  - text: This Service has the Deployment's name, and gets no traffic through. The API server saw nothing wrong with it.
    files:
      service.yaml: |
        apiVersion: v1
        kind: Service
        metadata:
          name: web
        spec:
          selector:
            name: web
          ports:
            - port: 80
              targetPort: 8080
    task: Fix the Service, so that it sends traffic to the Pods of `web` and to no others.
    fix: service.yaml
    lab: kubectl apply -f web.yaml -f service.yaml
    goal: { served.web: web }
    also:
      - when: another app of the front tier is running
        lab: |
          kubectl apply -f web.yaml -f service.yaml
          kubectl run blog --image=example.com/blog:1 -l app=blog,tier=front
    hint: Compare the Service's `selector` with the `labels` of the Deployment's template.
    right: [{ "    name: web": "    app: web" }, { "    name: web": "    app: web\n    tier: front" }]
    wrong: [{ "    name: web": "    tier: front" }, { "    name: web": "    matchLabels: {app: web}" }]
    reason: |
      A selector that matches nothing is no error, so check with `kubectl get endpointslices`. And one that is too wide
      works until the next app arrives.

  - text: |
      `kubectl expose deployment NAME` writes a Service for you, with that Deployment's selector. `--port` is the
      Service's own port, and `--target-port` is the Pod's, by number or by name.
    task: Make a Service called `web` that sends traffic to the three Pods, on the port that they listen on.
    lab: |
      kubectl apply -f web.yaml
      ___
    goal: { served.web: web, endpoints.web: 3, ports.web: 8080 }
    hint: Start with `kubectl expose deployment web --port=80`.
    right:
      - kubectl expose deployment web --port=80 --target-port=http
      - kubectl expose deploy/web
    wrong:
      - kubectl expose deployment web --port=80 --target-port=https
      - kubectl expose deployment web --port=80
      - kubectl run web --image=example.com/web:1 --port=8080 --expose
    reason: |
      The selector is copied once, and nothing ties the two together afterwards. The rest of this course is about such
      selectors: how to read them, and how they go wrong.
