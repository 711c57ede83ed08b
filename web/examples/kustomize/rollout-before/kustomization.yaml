resources:
  - workloads.yaml
configMapGenerator:
  - name: shop-config
    literals:
      - CURRENCY=USD
  - name: worker-config
    literals:
      - BATCH_SIZE=100
    options:
      disableNameSuffixHash: true
