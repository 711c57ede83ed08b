resources:
  - ../base
generatorOptions:
  disableNameSuffixHash: true
configMapGenerator:
  - name: settings
    literals:
      - LOG_LEVEL=info
