apiVersion: v2
name: backups
version: 1.0.0
