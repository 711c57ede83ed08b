# Three references miss the suffix, each for another reason.
resources:
  - workloads.yaml
  - backup.yaml
configMapGenerator:
  - name: app-config
    literals:
      - LOG_LEVEL=info
secretGenerator:
  - name: storage-keys
    literals:
      - ACCESS_KEY=example
