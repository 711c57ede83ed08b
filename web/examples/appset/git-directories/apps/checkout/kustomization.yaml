resources:
  - deployment.yaml
configMapGenerator:
  - name: checkout
    literals:
      - LOG_LEVEL=info
