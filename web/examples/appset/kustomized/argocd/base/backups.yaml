apiVersion: argoproj.io/v1alpha1
kind: ApplicationSet
metadata:
  name: backups
  namespace: argocd
spec:
  goTemplate: true
  goTemplateOptions: [missingkey=error]
  generators:
    - clusters: {}
  template:
    metadata:
      name: 'backups-{{.name}}'
    spec:
      project: default
      source:
        repoURL: https://git.example.com/platform/gitops.git
        targetRevision: main
        path: charts/backups
      destination:
        server: '{{.server}}'
        namespace: backups
