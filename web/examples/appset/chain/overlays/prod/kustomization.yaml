resources:
  - ../../base
configMapGenerator:
  - name: tuning
    behavior: merge
    literals:
      - POOL=4
