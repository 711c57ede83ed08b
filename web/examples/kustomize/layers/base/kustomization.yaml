resources:
  - deployment.yaml
configMapGenerator:
  - name: app-config
    literals:
      - LOG_LEVEL=info
      - PORT=8080
      - TRACING=off
secretGenerator:
  - name: db
    literals:
      - DB_USER=dev
      - DB_PASSWORD=example-dev-password
      - DB_SEED=demo
