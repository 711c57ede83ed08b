resources:
  - deployment.yaml
configMapGenerator:
  - name: sandbox
    literals:
      - LOG_LEVEL=info
