# Kustomize builds all of this without a word.
resources:
  - ../base
components:
  - ../debug
configMapGenerator:
  - name: app-config
    behavior: merge
    envs:
      - app.env
    files:
      - app.properties
secretGenerator:
  - name: login
    behavior: merge
    literals:
      - password=example-two
