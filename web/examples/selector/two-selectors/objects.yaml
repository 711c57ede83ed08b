apiVersion: v1
kind: Pod
metadata:
  name: web-prod
  labels:
    env: prod
---
apiVersion: v1
kind: Pod
metadata:
  name: web-staging
  labels:
    env: staging
---
apiVersion: v1
kind: Pod
metadata:
  name: web-dev
  labels:
    env: dev
---
apiVersion: v1
kind: Pod
metadata:
  name: scratch
