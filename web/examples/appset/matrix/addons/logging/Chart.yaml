apiVersion: v2
name: logging
version: 1.0.0
