title: Keeping Pods apart
summary: Anti-affinity and topology spread select other Pods. When they select none, nothing tells you.
minutes: 6
nodes:
  a: zone=east
  b: zone=east
  c: zone=west
steps:
  - text: |
      Pod anti-affinity keeps a Pod away from the Pods that a selector matches. `topologyKey` names a label of Nodes, and
      Nodes with the same value count as one place.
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
              affinity:
                podAntiAffinity:
                  requiredDuringSchedulingIgnoredDuringExecution:
                    - topologyKey: zone
                      labelSelector:
                        matchLabels: {app: web}
              containers: [{name: app, image: "example.com/web:1"}]
    predict: How many of the three Pods stay Pending?
    schedule: Deployment/web
    look: pending
    choices: [0, 1, 2, 3]
    right: 1
    reason: |
      There are three Nodes but two zones, and each zone takes one Pod. For one on each Node, the key is
      `kubernetes.io/hostname`, which every Node has.

  - text: |
      No two Pods of `cache` may share a Node, so the fourth should wait. The rule was copied from another app, and all
      four are running.
    files:
      cache.yaml: |
        apiVersion: apps/v1
        kind: Deployment
        metadata:
          name: cache
        spec:
          replicas: 4
          selector:
            matchLabels: {app: cache}
          template:
            metadata:
              labels: {app: cache}
            spec:
              affinity:
                podAntiAffinity:
                  requiredDuringSchedulingIgnoredDuringExecution:
                    - topologyKey: kubernetes.io/hostname
                      labelSelector:
                        matchLabels: {app: web}
              containers: [{name: app, image: "example.com/cache:1"}]
    task: Fix the rule.
    fix: cache.yaml
    schedule: Deployment/cache
    goal: { pending: 1 }
    also:
      - when: there is a fourth Node
        nodes: { d: zone=west }
        goal: { pending: 0 }
      - when: another app runs on one of the Nodes
        files:
          other.yaml: |
            apiVersion: v1
            kind: Pod
            metadata: {name: other, labels: {app: other}}
            spec: {nodeName: a, containers: [{name: app, image: "example.com/other:1"}]}
            status: {phase: Running}
    hint: Which Pods does the rule keep away from?
    right: [{ "{app: web}": "{app: cache}" }]
    wrong:
      - { "{app: web}": "{}" }
      - { "{app: web}": "{app: cache}", "kubernetes.io/hostname": zone }
      - { "{app: web}": "{app: cache}", "kubernetes.io/hostname": zone, "replicas: 4": "replicas: 3" }
    reason: |
      A rule does not mean "my own Pods" unless its selector says so. One that selects nothing is always met, and you
      find out when a Node fails.

  - text: |
      A topology spread is gentler. It lets Pods share a place, as long as no place gets more than `maxSkew` ahead of the
      emptiest. Two Pods of `web` are already running in the east.
    files:
      pod.yaml: |
        apiVersion: v1
        kind: Pod
        metadata:
          name: web-3
          labels: {app: web}
        spec:
          topologySpreadConstraints:
            - maxSkew: 1
              topologyKey: zone
              whenUnsatisfiable: DoNotSchedule
              ___
          containers: [{name: app, image: "example.com/web:1"}]
      running.yaml: |
        apiVersion: v1
        kind: Pod
        metadata: {name: web-1, labels: {app: web}}
        spec: {nodeName: a, containers: [{name: app, image: "example.com/web:1"}]}
        status: {phase: Running}
        ---
        apiVersion: v1
        kind: Pod
        metadata: {name: web-2, labels: {app: web}}
        spec: {nodeName: b, containers: [{name: app, image: "example.com/web:1"}]}
        status: {phase: Running}
    task: Finish the rule, so that the Pods of `web` are spread and this one must go west.
    schedule: Pod/web-3
    goal: c
    also:
      - when: two Pods of another app run in the west
        files:
          other.yaml: |
            apiVersion: v1
            kind: Pod
            metadata: {name: other-1, labels: {app: other}}
            spec: {nodeName: c, containers: [{name: app, image: "example.com/other:1"}]}
            status: {phase: Running}
            ---
            apiVersion: v1
            kind: Pod
            metadata: {name: other-2, labels: {app: other}}
            spec: {nodeName: c, containers: [{name: app, image: "example.com/other:1"}]}
            status: {phase: Running}
    hint: It needs a `labelSelector`, to say which Pods to count.
    right: ["labelSelector:\n  matchLabels: {app: web}"]
    wrong:
      ["", "selector: {matchLabels: {app: web}}", "labelSelector: {matchExpressions: [{key: app, operator: Exists}]}"]
    reason: With no `labelSelector` the rule is accepted, counts no Pod, and spreads nothing.
