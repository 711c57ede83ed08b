resources:
  - workloads.yaml
configMapGenerator:
  - name: shop-config
    literals:
      - CURRENCY=EUR
  - name: worker-config
    literals:
      - BATCH_SIZE=500
    options:
      disableNameSuffixHash: true
