apiVersion: v2
name: tracing
version: 1.0.0
