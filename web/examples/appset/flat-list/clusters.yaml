apiVersion: v1
kind: Secret
metadata:
  name: prod-eu
  namespace: argocd
  labels:
    argocd.argoproj.io/secret-type: cluster
    monitored: "true"
    region: eu-west-1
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
    monitored: "true"
    region: us-east-1
stringData:
  name: prod-us
  server: https://prod-us.example.com
---
apiVersion: v1
kind: Secret
metadata:
  name: staging-eu
  namespace: argocd
  labels:
    argocd.argoproj.io/secret-type: cluster
    monitored: "true"
    region: eu-west-1
stringData:
  name: Staging_EU
  server: https://staging-eu.example.com
---
apiVersion: v1
kind: Secret
metadata:
  name: sandbox
  namespace: argocd
  labels:
    argocd.argoproj.io/secret-type: cluster
    monitored: "false"
    region: eu-west-1
stringData:
  name: sandbox
  server: https://sandbox.example.com
