apiVersion: argoproj.io/v1alpha1
kind: ApplicationSet
metadata:
  name: backups
  namespace: argocd
spec:
  generators:
    - clusters:
        selector:
          matchLabels:
            env: prod
