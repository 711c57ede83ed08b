apiVersion: argoproj.io/v1alpha1
kind: ApplicationSet
metadata:
  name: tenants
  namespace: argocd
spec:
  goTemplate: true
  goTemplateOptions: [missingkey=error]
  generators:
    - list:
        elements:
          - {tenant: books, cluster: prod-eu, plan: large, autoSync: true}
          - {tenant: games, cluster: prod-us, plan: large, autoSync: true}
          - {tenant: music, cluster: prod-eu, plan: small, autoSync: false}
          - {tenant: demo, cluster: staging, plan: trial, autoSync: true}
      # A selector beside a generator filters its parameter sets.
      selector:
        matchExpressions:
          - {key: plan, operator: NotIn, values: [trial]}
  template:
    metadata:
      name: 'tenant-{{.tenant}}'
    spec:
      project: default
      source:
        repoURL: https://git.example.com/platform/gitops.git
        targetRevision: main
        path: charts/tenant
        helm:
          valueFiles: ['plans/{{.plan}}.yaml']
      destination:
        name: '{{.cluster}}'
        namespace: '{{.tenant}}'
  # Only strings can be templated, so a switch needs a patch.
  templatePatch: |
    {{- if .autoSync }}
    spec:
      syncPolicy:
        automated:
          prune: true
    {{- end }}
