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
          matchExpressions:
            - {key: env, operator: In, values: [prod, staging]}
  template:
    metadata:
      name: 'shop-{{.nameNormalized}}'
    spec:
      project: default
      source:
        repoURL: https://git.example.com/shop.git
        path: 'overlays/{{.metadata.labels.env}}'
      destination:
        server: '{{.server}}'
        namespace: shop
      syncPolicy:
        automated: {prune: true}
