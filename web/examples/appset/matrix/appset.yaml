apiVersion: argoproj.io/v1alpha1
kind: ApplicationSet
metadata:
  name: addons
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
                  - {key: env, operator: Exists}
          # The second child runs once for each cluster.
          - git:
              repoURL: https://git.example.com/platform/gitops.git
              revision: main
              files:
                - path: 'addons/*/{{.metadata.labels.env}}.yaml'
  template:
    metadata:
      name: '{{.path.basename}}-{{.name}}'
    spec:
      project: default
      source:
        repoURL: https://git.example.com/platform/gitops.git
        targetRevision: main
        path: '{{.path.path}}'
        helm:
          valueFiles: ['{{.path.filename}}']
      destination:
        server: '{{.server}}'
        namespace: '{{.path.basename}}'
