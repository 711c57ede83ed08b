apiVersion: argoproj.io/v1alpha1
kind: ApplicationSet
metadata:
  name: ingress
  namespace: argocd
spec:
  generators:
    - merge:
        mergeKeys: [server]
        generators:
          # The first child gives the rows. Later ones override it.
          - clusters:
              selector:
                matchLabels: {enable_ingress: "true"}
              values:
                version: 4.12.1
                replicas: "1"
                balancer: none
                waf: "off"
                zone: global
          - clusters:
              selector:
                matchLabels: {env: dev}
              values: {version: 4.13.0}
          - clusters:
              selector:
                matchLabels: {env: staging}
              values: {version: 4.13.0, replicas: "2"}
          - clusters:
              selector:
                matchLabels: {env: prod}
              values: {replicas: "3"}
          - clusters:
              selector:
                matchLabels: {cloud: aws}
              values: {balancer: nlb}
          - clusters:
              selector:
                matchLabels: {cloud: gcp}
              values: {balancer: neg}
          - clusters:
              selector:
                matchLabels: {cloud: azure}
              values: {balancer: standard}
          - clusters:
              selector:
                matchLabels: {region: eu}
              values: {zone: eu}
          - clusters:
              selector:
                matchLabels: {compliance: pci}
              values: {waf: block}
          - clusters:
              selector:
                matchLabels: {traffic: high}
              values: {replicas: "8"}
          - clusters:
              selector:
                matchLabels: {channel: canary}
              values: {version: 4.13.0}
          - list:
              elements:
                - server: https://prod-eu.example.com
                  values: {version: 4.11.8}
  template:
    metadata:
      name: 'ingress-{{name}}'
    spec:
      project: default
      source:
        repoURL: https://charts.example.com
        targetRevision: '{{values.version}}'
        chart: ingress
        helm:
          values: |
            replicas: {{values.replicas}}
            balancer: {{values.balancer}}
            waf: "{{values.waf}}"
            zone: {{values.zone}}
      destination:
        server: '{{server}}'
        namespace: ingress
