apiVersion: v1
kind: Pod
metadata:
  name: web-prod
  labels:
    env: prod
    tier: web
---
apiVersion: v1
kind: Pod
metadata:
  name: web-staging
  labels:
    env: staging
    tier: web
---
apiVersion: v1
kind: Pod
metadata:
  name: web-dev
  labels:
    env: dev
    tier: web
