apiVersion: v1
kind: Node
metadata:
  name: small
  labels: {zone: a, cores: "4", disk: ssd}
---
apiVersion: v1
kind: Node
metadata:
  name: large
  labels: {zone: b, cores: "16"}
---
apiVersion: v1
kind: Node
metadata:
  name: gpu
  labels: {zone: b, cores: "8", accelerator: t4}
spec:
  taints: [{key: gpu, value: "true", effect: NoSchedule}]
