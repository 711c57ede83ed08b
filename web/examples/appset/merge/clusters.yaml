apiVersion: v1
kind: Secret
metadata:
  name: prod-eu
  namespace: argocd
  labels:
    argocd.argoproj.io/secret-type: cluster
    enable_ingress: "true"
    env: prod
    region: eu
    cloud: aws
    compliance: pci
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
    enable_ingress: "true"
    env: prod
    region: us
    cloud: aws
    traffic: high
stringData:
  name: prod-us
  server: https://prod-us.example.com
---
apiVersion: v1
kind: Secret
metadata:
  name: prod-asia
  namespace: argocd
  labels:
    argocd.argoproj.io/secret-type: cluster
    enable_ingress: "true"
    env: prod
    region: asia
    cloud: gcp
    channel: canary
stringData:
  name: prod-asia
  server: https://prod-asia.example.com
---
apiVersion: v1
kind: Secret
metadata:
  name: staging
  namespace: argocd
  labels:
    argocd.argoproj.io/secret-type: cluster
    enable_ingress: "true"
    env: staging
    region: eu
    cloud: aws
stringData:
  name: staging
  server: https://staging.example.com
---
apiVersion: v1
kind: Secret
metadata:
  name: dev
  namespace: argocd
  labels:
    argocd.argoproj.io/secret-type: cluster
    enable_ingress: "true"
    env: dev
    region: eu
    cloud: gcp
stringData:
  name: dev
  server: https://dev.example.com
---
apiVersion: v1
kind: Secret
metadata:
  name: batch
  namespace: argocd
  labels:
    argocd.argoproj.io/secret-type: cluster
    enable_ingress: "false"
    env: prod
    region: us
    cloud: aws
stringData:
  name: batch
  server: https://batch.example.com
