apiVersion: argoproj.io/v1alpha1
kind: ApplicationSet
metadata:
  name: status-page
  namespace: argocd
spec:
  goTemplate: true
  goTemplateOptions: [missingkey=error]
  generators:
    - clusters:
        flatList: true
        selector:
          matchLabels:
            monitored: "true"
  template:
    metadata:
      name: status-page
    spec:
      project: default
      source:
        repoURL: https://git.example.com/platform/gitops.git
        targetRevision: main
        path: charts/status-page
        helm:
          values: |
            targets:
            {{- range .clusters }}
              - name: {{ .nameNormalized }}
                url: {{ .server }}/readyz
                region: {{ .metadata.labels.region }}
            {{- end }}
      destination:
        server: https://kubernetes.default.svc
        namespace: monitoring
