apiVersion: v1
kind: Node
metadata:
  name: east
  labels: {disk: ssd}
spec:
  taints:
    - {key: gpu, effect: NoSchedule}
---
apiVersion: v1
kind: Node
metadata:
  name: west
