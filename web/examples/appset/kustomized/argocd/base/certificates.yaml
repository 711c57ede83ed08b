apiVersion: argoproj.io/v1alpha1
kind: ApplicationSet
metadata:
  name: certificates
  namespace: argocd
spec:
  goTemplate: true
  goTemplateOptions: [missingkey=error]
  generators:
    - clusters: {}
  template:
    metadata:
      name: 'certificates-{{.name}}'
    spec:
      project: default
      source:
        repoURL: https://git.example.com/platform/gitops.git
        targetRevision: main
        path: charts/certificates
      destination:
        server: '{{.server}}'
        namespace: certificates
