apiVersion: argoproj.io/v1alpha1
kind: ApplicationSet
metadata:
  name: api
  namespace: argocd
spec:
  generators:
    - git:
        repoURL: https://git.example.com/platform/gitops.git
        revision: main
        files:
          - path: environments/*/config.yaml
  template:
    metadata:
      name: 'api-{{path.basename}}'
    spec:
      project: default
      source:
        repoURL: https://git.example.com/platform/gitops.git
        targetRevision: main
        path: charts/api
        helm:
          parameters:
            - {name: image.tag, value: '{{image.tag}}'}
            - {name: replicas, value: '{{replicas}}'}
      destination:
        name: '{{cluster}}'
        namespace: 'api-{{path.basename}}'
