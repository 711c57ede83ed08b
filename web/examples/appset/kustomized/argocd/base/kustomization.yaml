resources:
  - backups.yaml
  - certificates.yaml
  - monitoring.yaml
