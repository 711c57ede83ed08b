title: Choosing Nodes
summary: A Pod selects Nodes by their labels, and a taint lets a Node refuse Pods.
minutes: 8
nodes:
  a: zone=east,disk=ssd
  b: zone=west,disk=ssd
  c: zone=west,disk=hdd
  gpu: zone=east,disk=ssd,gpu=t4 gpu=t4:NoSchedule
steps:
  - text: |
      A Node is a machine of the cluster, and the scheduler picks one for each Pod. A `nodeSelector` lists labels that the
      Node must have. A taint on a Node keeps off every Pod that does not tolerate it.
    files:
      pod.yaml: |
        apiVersion: v1
        kind: Pod
        metadata:
          name: db
        spec:
          nodeSelector: {disk: ssd}
          containers: [{name: app, image: "example.com/db:1"}]
    predict: Which Nodes can it run on?
    schedule: Pod/db
    choices: [a, b, c, gpu, nothing]
    right: [a, b]
    reason: |
      `gpu` has the label, but its taint is not tolerated. A Pod that fits no Node is not refused: it is Pending until one
      does, and `kubectl describe pod` says why.

  - text: Node affinity has the operators of `matchExpressions`, and a list of terms.
    files:
      pod.yaml: |
        apiVersion: v1
        kind: Pod
        metadata:
          name: db
        spec:
          affinity:
            nodeAffinity:
              requiredDuringSchedulingIgnoredDuringExecution:
                nodeSelectorTerms:
                  - matchExpressions:
                      - {key: zone, operator: In, values: [west]}
                  - matchExpressions:
                      - {key: disk, operator: In, values: [ssd]}
          containers: [{name: app, image: "example.com/db:1"}]
    predict: Which Nodes can it run on?
    schedule: Pod/db
    choices: [a, b, c, gpu, nothing]
    right: [a, b, c]
    reason: |
      Any one term is enough, so this is "in the west, or with an SSD". It is the "or" across keys that a label selector
      does not have.

  - files:
      pod.yaml: |
        apiVersion: v1
        kind: Pod
        metadata:
          name: db
        spec:
          affinity:
            nodeAffinity:
              requiredDuringSchedulingIgnoredDuringExecution:
                nodeSelectorTerms:
                  - matchExpressions:
                      - {key: zone, operator: In, values: [west]}
                  - matchExpressions:
                      - {key: disk, operator: In, values: [ssd]}
          containers: [{name: app, image: "example.com/db:1"}]
    task: Fix this Pod, so that it runs only on Nodes that are in the west and have an SSD.
    fix: pod.yaml
    schedule: Pod/db
    goal: b
    also:
      - when: the cluster has more Nodes
        nodes: { d: "zone=west,disk=ssd", e: zone=west, f: "zone=north,disk=ssd" }
        goal: [b, d]
    hint: The requirements of one term must all hold.
    right: [{ "[west]}\n          - matchExpressions:": "[west]}" }]
    wrong:
      - { "[west]}\n          - matchExpressions:": "[west]}", "In, values: [ssd]": "NotIn, values: [hdd]" }
      - { "spec:": "spec:\n  nodeName: b" }
    reason: Terms are joined by "or", and the requirements in a term by "and". As in a NetworkPolicy, one dash decides.

  - text: This Pod needs a GPU. It tolerates the taint of the Node that has one, and yet it was started on `c`.
    files:
      pod.yaml: |
        apiVersion: v1
        kind: Pod
        metadata:
          name: train
        spec:
          tolerations:
            - {key: gpu, operator: Exists, effect: NoSchedule}
          containers: [{name: app, image: "example.com/train:1"}]
    task: Fix it, so that it runs on any Node with the label `gpu=t4`, and on no other.
    fix: pod.yaml
    schedule: Pod/train
    goal: gpu
    also:
      - when: the cluster has more Nodes
        nodes: { gpu-2: "zone=west,gpu=t4 gpu=t4:NoSchedule", gpu-old: "zone=east,gpu=k80 gpu=k80:NoSchedule" }
        goal: [gpu, gpu-2]
    hint: A toleration allows a Node. It does not ask for one.
    right: [{ "spec:": "spec:\n  nodeSelector: {gpu: t4}" }]
    wrong:
      - { "spec:": "spec:\n  nodeName: gpu" }
      - { "tolerations:\n    - {key: gpu, operator: Exists, effect: NoSchedule}": "nodeSelector: {gpu: t4}" }
    reason: |
      Keeping Nodes for some Pods takes both: the taint keeps the others off, and the selector keeps these on.

  - text: On the simulated cluster, this Pod is Pending. There is one Node, `node-1`, and it does have an SSD.
    files:
      pod.yaml: |
        apiVersion: v1
        kind: Pod
        metadata:
          name: db
          labels: {app: db}
        spec:
          nodeSelector: {disk: ssd}
          containers: [{name: app, image: "example.com/db:1"}]
    task: Get it running, without changing the Pod.
    lab: |
      kubectl apply -f pod.yaml
      ___
    goal: { pending: 0, pods: 1 }
    hint: "`kubectl label` works on Nodes too."
    right: [kubectl label node node-1 disk=ssd]
    wrong: [kubectl label pod db disk=ssd, kubectl delete pod db, "kubectl taint node node-1 disk=ssd:NoSchedule"]
    reason: |
      The scheduler tries again when a Node changes. It never looks back, though: take the label away, and the Pod stays.
      That is what `IgnoredDuringExecution` means.
