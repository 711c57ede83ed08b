apiVersion: v1
kind: Secret
metadata:
  name: dev
  namespace: argocd
  labels:
    argocd.argoproj.io/secret-type: cluster
    env: dev
stringData:
  name: dev
  server: https://dev.example.com
---
apiVersion: v1
kind: Secret
metadata:
  name: staging
  namespace: argocd
  labels:
    argocd.argoproj.io/secret-type: cluster
    env: staging
stringData:
  name: staging
  server: https://staging.example.com
---
apiVersion: v1
kind: Secret
metadata:
  name: prod-eu-1
  namespace: argocd
  labels:
    argocd.argoproj.io/secret-type: cluster
    env: prod
stringData:
  name: prod-eu-1
  server: https://prod-eu-1.example.com
---
apiVersion: v1
kind: Secret
metadata:
  name: prod-eu-2
  namespace: argocd
  labels:
    argocd.argoproj.io/secret-type: cluster
    env: prod
stringData:
  name: prod-eu-2
  server: https://prod-eu-2.example.com
---
apiVersion: v1
kind: Secret
metadata:
  name: prod-us-1
  namespace: argocd
  labels:
    argocd.argoproj.io/secret-type: cluster
    env: prod
stringData:
  name: prod-us-1
  server: https://prod-us-1.example.com
---
apiVersion: v1
kind: Secret
metadata:
  name: prod-us-2
  namespace: argocd
  labels:
    argocd.argoproj.io/secret-type: cluster
    env: prod
stringData:
  name: prod-us-2
  server: https://prod-us-2.example.com
