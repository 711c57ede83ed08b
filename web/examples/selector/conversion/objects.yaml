apiVersion: v1
kind: Pod
metadata:
  name: shard-2
  labels:
    app: search
    shard: "2"
---
apiVersion: v1
kind: Pod
metadata:
  name: shard-10
  labels:
    app: search
    shard: "10"
---
apiVersion: v1
kind: Pod
metadata:
  name: shard-canary
  labels:
    app: search
    shard: "11"
    canary: ""
