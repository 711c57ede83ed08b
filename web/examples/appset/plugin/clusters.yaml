apiVersion: v1
kind: Secret
metadata:
  name: prod-eu
  namespace: argocd
  labels:
    argocd.argoproj.io/secret-type: cluster
    region: eu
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
    region: us
stringData:
  name: prod-us
  server: https://prod-us.example.com
