# Change a literal, and watch the suffix change.
namespace: shop
namePrefix: prod-
resources:
  - ../../base
components:
  - ../../components/tracing
configMapGenerator:
  - name: app-config
    behavior: merge
    literals:
      - LOG_LEVEL=warn
      - REGION=eu-west-1
secretGenerator:
  - name: db
    behavior: replace
    envs:
      - db.env
