# Empty selects no Pods here...
apiVersion: v1
kind: Service
metadata:
  name: empty
spec:
  selector: {}
  ports:
    - port: 80
---
# ...and every Pod here.
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: empty
spec:
  podSelector: {}
---
# For a budget, empty and absent are opposites.
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: empty
spec:
  minAvailable: 1
  selector: {}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: absent
spec:
  minAvailable: 1
---
# A Job is given a selector of its own.
apiVersion: batch/v1
kind: Job
metadata:
  name: migrate
spec:
  template:
    metadata:
      labels:
        app: migrate
    spec:
      restartPolicy: Never
      containers:
        - name: app
          image: example.com/migrate:1.0
---
apiVersion: v1
kind: Pod
metadata:
  name: web
  labels:
    app: web
