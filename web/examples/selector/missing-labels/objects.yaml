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
  name: api-prod
  labels:
    env: prod
    tier: api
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
  name: db-staging
  labels:
    env: staging
    tier: db
---
# No env label at all, so env!=prod selects it.
apiVersion: v1
kind: Pod
metadata:
  name: api-legacy
  labels:
    tier: api
---
# Prod is not prod.
apiVersion: v1
kind: Pod
metadata:
  name: web-typo
  labels:
    env: Prod
    tier: web
