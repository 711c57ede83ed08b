resources:
  - shop.yaml
configMapGenerator:
  - name: tuning
    literals:
      - POOL=2
