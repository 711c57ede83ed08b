apiVersion: argoproj.io/v1alpha1
kind: ApplicationSet
metadata:
  name: storefront
  namespace: argocd
spec:
  generators:
    - clusters:
        selector:
          matchLabels:
            env: prod
        values:
          revision: stable
          host: 'shop.{{metadata.annotations.example.com/domain}}'
    - clusters:
        selector:
          matchLabels:
            env: staging
        values:
          revision: main
          host: '{{metadata.labels.region}}.{{metadata.annotations.example.com/domain}}'
        # A generator's own template wins over the one below.
        template:
          metadata:
            labels:
              notify: staging-alerts
          spec:
            project: default
            destination:
              namespace: storefront-next
  template:
    metadata:
      name: 'storefront-{{name}}'
    spec:
      project: default
      source:
        repoURL: https://git.example.com/platform/gitops.git
        targetRevision: '{{values.revision}}'
        path: charts/storefront
        helm:
          parameters:
            - name: ingress.host
              value: '{{values.host}}'
      destination:
        server: '{{server}}'
        namespace: storefront
