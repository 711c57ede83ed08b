apiVersion: argoproj.io/v1alpha1
kind: ApplicationSet
metadata:
  name: services
  namespace: argocd
spec:
  goTemplate: true
  goTemplateOptions: [missingkey=error]
  generators:
    - scmProvider:
        github:
          organization: example-shop
        filters:
          - repositoryMatch: -service$
            pathsExist: [deploy/kustomization.yaml]
  template:
    metadata:
      name: '{{.repository}}'
    spec:
      project: default
      source:
        repoURL: '{{.url}}'
        targetRevision: '{{.branch}}'
        path: deploy
      destination:
        server: https://kubernetes.default.svc
        namespace: '{{.repository | trimSuffix "-service"}}'
