apiVersion: argoproj.io/v1alpha1
kind: ApplicationSet
metadata:
  name: gateway
  namespace: argocd
spec:
  goTemplate: true
  goTemplateOptions: [missingkey=error]
  generators:
    - clusters:
        selector:
          matchExpressions:
            - key: argocd.argoproj.io/kubernetes-version
              operator: In
              values: [v1.33.5, v1.34.1]
  template:
    metadata:
      name: 'gateway-{{.name}}'
    spec:
      project: default
      source:
        repoURL: https://git.example.com/platform/gitops.git
        targetRevision: main
        path: charts/gateway
        helm:
          kubeVersion: '{{index .metadata.labels "argocd.argoproj.io/kubernetes-version"}}'
      destination:
        server: '{{.server}}'
        namespace: gateway
