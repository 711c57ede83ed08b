# The raw files take every cluster. These patches add the selectors.
resources:
  - ../base
patches:
  - path: backups.yaml
  - target: {kind: ApplicationSet, name: monitoring}
    patch: |
      - op: add
        path: /spec/generators/0/clusters/selector
        value:
          matchLabels: {monitoring: enabled}
