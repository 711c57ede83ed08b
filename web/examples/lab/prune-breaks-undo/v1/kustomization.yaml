resources:
  - ../base
labels:
  - pairs:
      part-of: shop
configMapGenerator:
  - name: settings
    literals:
      - LOG_LEVEL=info
