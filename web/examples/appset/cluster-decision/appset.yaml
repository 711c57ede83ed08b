apiVersion: argoproj.io/v1alpha1
kind: ApplicationSet
metadata:
  name: batch-jobs
  namespace: argocd
spec:
  generators:
    - clusterDecisionResource:
        configMapRef: placement-decisions
        labelSelector:
          matchLabels:
            cluster.open-cluster-management.io/placement: batch-jobs
  template:
    metadata:
      name: 'batch-jobs-{{name}}'
      labels:
        placed-by: '{{reason}}'
    spec:
      project: default
      source:
        repoURL: https://git.example.com/platform/gitops.git
        targetRevision: main
        path: batch-jobs
      destination:
        server: '{{server}}'
        namespace: batch
