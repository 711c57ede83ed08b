apiVersion: argoproj.io/v1alpha1
kind: ApplicationSet
metadata:
  name: previews
  namespace: argocd
spec:
  goTemplate: true
  goTemplateOptions: [missingkey=error]
  generators:
    - pullRequest:
        github:
          owner: example-shop
          repo: storefront
          labels: [preview]
        filters:
          - targetBranchMatch: ^main$
  template:
    metadata:
      name: 'preview-{{.number}}-{{.branch_slug}}'
    spec:
      project: default
      source:
        repoURL: https://git.example.com/example-shop/storefront.git
        targetRevision: '{{.head_sha}}'
        path: deploy
        kustomize:
          images: ['registry.example.com/storefront:{{.head_short_sha}}']
      destination:
        server: https://kubernetes.default.svc
        namespace: 'preview-{{.number}}'
