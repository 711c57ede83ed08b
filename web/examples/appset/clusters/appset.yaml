apiVersion: argoproj.io/v1alpha1
kind: ApplicationSet
metadata:
  name: shop
  namespace: argocd
spec:
  goTemplate: true
  goTemplateOptions: [missingkey=error]
  generators:
    - clusters:
        selector:
          matchLabels:
            env: prod
          matchExpressions:
            - {key: tier, operator: NotIn, values: [edge]}
  template:
    metadata:
      name: 'shop-{{.nameNormalized}}'
    spec:
      project: default
      source:
        repoURL: https://git.example.com/platform/gitops.git
        targetRevision: main
        path: 'shop/{{.metadata.labels.env}}'
      destination:
        server: '{{.server}}'
        namespace: shop
