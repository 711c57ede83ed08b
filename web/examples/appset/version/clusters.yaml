# Argo CD asks each cluster for its version. Here they are stated under Settings.
apiVersion: v1
kind: Secret
metadata:
  name: prod-eu
  namespace: argocd
  labels:
    argocd.argoproj.io/secret-type: cluster
    argocd.argoproj.io/auto-label-cluster-info: "true"
    env: prod
stringData:
  name: prod-eu
  server: https://prod-eu.example.com
---
apiVersion: v1
kind: Secret
metadata:
  name: prod-us
  namespace: argocd
  labels:
    argocd.argoproj.io/secret-type: cluster
    argocd.argoproj.io/auto-label-cluster-info: "true"
    env: prod
stringData:
  name: prod-us
  server: https://prod-us.example.com
---
apiVersion: v1
kind: Secret
metadata:
  name: staging
  namespace: argocd
  labels:
    argocd.argoproj.io/secret-type: cluster
    argocd.argoproj.io/auto-label-cluster-info: "true"
    env: staging
stringData:
  name: staging
  server: https://staging.example.com
---
apiVersion: v1
kind: Secret
metadata:
  name: legacy
  namespace: argocd
  labels:
    argocd.argoproj.io/secret-type: cluster
    env: prod
stringData:
  name: legacy
  server: https://legacy.example.com
