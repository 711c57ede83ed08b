title: Suffixes, rollouts and undo
summary: Why a generated ConfigMap has a hash in its name, and what breaks without it.
minutes: 6
files:
  v1/kustomization.yaml: |
    resources: [../base]
    labels: [{pairs: {part-of: shop}}]
    configMapGenerator:
      - name: settings
        literals: [LOG_LEVEL=info]
  v2/kustomization.yaml: |
    resources: [../base]
    labels: [{pairs: {part-of: shop}}]
    configMapGenerator:
      - name: settings
        literals: [LOG_LEVEL=debug]
  base/kustomization.yaml: |
    resources: [web.yaml]
  base/web.yaml: |
    apiVersion: apps/v1
    kind: Deployment
    metadata: {name: web}
    spec:
      replicas: 3
      selector:
        matchLabels: {app: web}
      template:
        metadata:
          labels: {app: web}
        spec:
          containers:
            - name: app
              image: example.com/web:1
              envFrom:
                - configMapRef: {name: settings}
steps:
  - text: Two overlays differ in one setting. The Deployment's own file is the same in both.
    predict: What is `LOG_LEVEL` in the running Pods afterwards?
    lab: |
      kubectl apply -k v1
      kubectl apply -k v2
    look: env.web.LOG_LEVEL
    choices: [info, debug]
    right: debug
    reason: |
      Kustomize ends the ConfigMap's name with a hash of its data, and writes that name into the Pod template. New data
      is a new name, a new name is a new template, and a new template is a rollout.

  - text: The change was a mistake. `rollout undo` restores a Deployment's Pod template, and touches no ConfigMap.
    predict: What is `LOG_LEVEL` afterwards?
    lab: |
      kubectl apply -k v1
      kubectl apply -k v2
      kubectl rollout undo deployment/web
    look: env.web.LOG_LEVEL
    choices: [info, debug]
    right: info
    reason: The old template names the old ConfigMap, and that is still there, since `apply` deletes nothing.

  - text: Old ConfigMaps pile up, so this time they are pruned.
    predict: What is `LOG_LEVEL` in the running Pods after the undo?
    lab: |
      kubectl apply -k v1 --prune -l part-of=shop
      kubectl apply -k v2 --prune -l part-of=shop
      kubectl rollout undo deployment/web
    look: env.web.LOG_LEVEL
    choices: [info, debug, nothing]
    right: debug
    reason: |
      kubectl says "rolled back", but the old template names a ConfigMap that is gone. One new Pod waits for it, and the
      three that you meant to replace go on running. With pruning, go back by applying the old files.

  - text: Here the suffix is switched off, so the ConfigMap is always called `settings`.
    files:
      v1/kustomization.yaml: |
        resources: [../base]
        generatorOptions: {disableNameSuffixHash: true}
        configMapGenerator:
          - name: settings
            literals: [LOG_LEVEL=info]
      v2/kustomization.yaml: |
        resources: [../base]
        generatorOptions: {disableNameSuffixHash: true}
        configMapGenerator:
          - name: settings
            literals: [LOG_LEVEL=debug]
    task: Both versions have been applied, and the Pods still say `info`. Get three of them running with `debug`.
    lab: |
      kubectl apply -k v1
      kubectl apply -k v2
      ___
    goal:
      env.web.LOG_LEVEL: debug
      pods: 3
    hint: A container reads its environment once, when it starts.
    right: [kubectl rollout restart deployment/web, kubectl delete pods -l app=web]
    wrong: [kubectl apply -k v2, kubectl scale deployment web --replicas=6]
    reason: |
      With a fixed name the template does not change, so nothing rolls out until you replace the Pods yourself. Undo
      cannot help either: the old values were overwritten, and exist nowhere in the cluster.

  - text: Both versions have a fixed name again, and the Pods go on with `info`.
    files:
      v1/kustomization.yaml: |
        resources: [../base]
        generatorOptions: {disableNameSuffixHash: true}
        configMapGenerator:
          - name: settings
            literals: [LOG_LEVEL=info]
      v2/kustomization.yaml: |
        resources: [../base]
        generatorOptions: {disableNameSuffixHash: true}
        configMapGenerator:
          - name: settings
            literals: [LOG_LEVEL=debug]
    fix: v2/kustomization.yaml
    task: Fix the second, so that applying it rolls the Pods out with `debug`.
    lab: |
      kubectl apply -k v1
      kubectl apply -k v2
    goal: { env.web.LOG_LEVEL: debug, replicaSets.web: [0, 3] }
    hint: What makes the Pod template differ when the data does?
    right: [{ "generatorOptions: {disableNameSuffixHash: true}\n": "" }]
    wrong: [{ "LOG_LEVEL=debug": "LOG_LEVEL=info" }]
    reason: Leave the suffix on, unless something that Kustomize cannot rewrite refers to the ConfigMap by name.
