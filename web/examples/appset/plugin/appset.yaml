apiVersion: argoproj.io/v1alpha1
kind: ApplicationSet
metadata:
  name: tenants
  namespace: argocd
spec:
  goTemplate: true
  goTemplateOptions: [missingkey=error]
  generators:
    - matrix:
        generators:
          - clusters:
              selector:
                matchExpressions:
                  - {key: region, operator: Exists}
          - plugin:
              configMapRef:
                name: tenant-directory
              input:
                parameters:
                  region: '{{.metadata.labels.region}}'
  template:
    metadata:
      name: '{{.tenant}}-{{.name}}'
    spec:
      project: default
      source:
        repoURL: https://git.example.com/platform/gitops.git
        targetRevision: main
        path: charts/tenant
        helm:
          valueFiles: ['plans/{{.plan}}.yaml']
      destination:
        server: '{{.server}}'
        namespace: '{{.tenant}}'
