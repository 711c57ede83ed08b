apiVersion: argoproj.io/v1alpha1
kind: ApplicationSet
metadata:
  name: payments
  namespace: argocd
spec:
  goTemplate: true
  goTemplateOptions: [missingkey=error]
  generators:
    - clusters:
        selector:
          matchExpressions:
            - {key: env, operator: Exists}
  strategy:
    type: RollingSync
    rollingSync:
      steps:
        - matchExpressions:
            - {key: stage, operator: In, values: [dev]}
        - matchExpressions:
            - {key: stage, operator: In, values: [staging]}
        - matchExpressions:
            - {key: stage, operator: In, values: [prod]}
          maxUpdate: 50%
  template:
    metadata:
      name: 'payments-{{.name}}'
      labels:
        stage: '{{.metadata.labels.env}}'
    spec:
      project: default
      source:
        repoURL: https://git.example.com/platform/gitops.git
        targetRevision: main
        path: 'payments/{{.metadata.labels.env}}'
      destination:
        server: '{{.server}}'
        namespace: payments
