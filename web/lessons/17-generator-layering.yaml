title: Layering generators
summary: How a Kustomize overlay changes a ConfigMap that its base generates.
minutes: 5
files:
  base/kustomization.yaml: |
    configMapGenerator:
      - name: settings
        literals:
          - LOG_LEVEL=info
          - REGION=eu
steps:
  - text: The overlay declares a generator with the same name as the base's.
    files:
      prod/kustomization.yaml: |
        resources: [../base]
        configMapGenerator:
          - name: settings
            literals: [LOG_LEVEL=warn]
    predict: What is in the ConfigMap?
    kustomize: prod
    look: ConfigMap.data
    choices: [LOG_LEVEL=info, LOG_LEVEL=warn, REGION=eu, error]
    right: [error]
    reason: Kustomize does not guess. A second generator of one name must give a `behavior`, either `merge` or `replace`.

  - files:
      prod/kustomization.yaml: |
        resources: [../base]
        configMapGenerator:
          - name: settings
            behavior: replace
            literals: [LOG_LEVEL=warn]
    predict: And with `replace`?
    kustomize: prod
    look: ConfigMap.data
    choices: [LOG_LEVEL=info, LOG_LEVEL=warn, REGION=eu, error]
    right: [LOG_LEVEL=warn]
    reason: "`replace` throws away all of the earlier data, and not only the keys that it repeats. `REGION` is gone."

  - files:
      prod/kustomization.yaml: |
        resources: [../base]
        configMapGenerator:
          - name: settings
            ___
    task: Set `LOG_LEVEL` to `warn`, add `CACHE=large`, and keep the base's `REGION`.
    kustomize: prod
    goal:
      ConfigMap.data: [CACHE=large, LOG_LEVEL=warn, REGION=eu]
    also:
      - when: the base moves to `REGION=us`
        files:
          base/kustomization.yaml: |
            configMapGenerator:
              - name: settings
                literals: [LOG_LEVEL=info, REGION=us]
        goal: { ConfigMap.data: [CACHE=large, LOG_LEVEL=warn, REGION=us] }
      - when: the base gets a new key
        files:
          base/kustomization.yaml: |
            configMapGenerator:
              - name: settings
                literals: [LOG_LEVEL=info, REGION=eu, RETRIES=3]
        goal: { ConfigMap.data: [CACHE=large, LOG_LEVEL=warn, REGION=eu, RETRIES=3] }
    hint: It takes a `behavior` and a list of `literals`.
    right:
      - "behavior: merge\nliterals:\n  - LOG_LEVEL=warn\n  - CACHE=large"
      - "literals: [CACHE=large, LOG_LEVEL=warn]\nbehavior: merge"
    wrong:
      - "behavior: replace\nliterals: [LOG_LEVEL=warn, CACHE=large, REGION=eu]"
      - "behavior: merge\nliterals: [LOG_LEVEL=warn, CACHE=large, REGION=eu]"
      - "behavior: replace\nliterals: [LOG_LEVEL=warn, CACHE=large]"
      - "literals: [LOG_LEVEL=warn, CACHE=large]"
    reason: "`merge` goes key by key: the later layer wins where both have a key, and the rest is kept."

  - text: Now the overlay also lists a component, and both set `LOG_LEVEL`.
    files:
      prod/kustomization.yaml: |
        resources: [../base]
        components: [../tracing]
        configMapGenerator:
          - name: settings
            behavior: merge
            literals: [LOG_LEVEL=warn]
      tracing/kustomization.yaml: |
        apiVersion: kustomize.config.k8s.io/v1alpha1
        kind: Component
        configMapGenerator:
          - name: settings
            behavior: merge
            literals: [LOG_LEVEL=debug]
    predict: What is `LOG_LEVEL` in production?
    kustomize: prod
    look: ConfigMap.data.LOG_LEVEL
    choices: [info, warn, debug]
    right: debug
    reason: |
      Within one kustomization the order is resources, then its own generators, then its components, whatever the order
      in the file. So a component overrides the overlay that lists it. To have the last word, use a patch, or one more
      overlay on top.

  - text: This overlay is meant to change one value of the base's ConfigMap. It builds, and production still logs at `info`.
    files:
      prod/kustomization.yaml: |
        resources: [../base]
        configMapGenerator:
          - name: setting
            literals: [LOG_LEVEL=warn]
    fix: prod/kustomization.yaml
    task: Fix it, so that there is one ConfigMap, with `LOG_LEVEL=warn` and whatever else the base has.
    kustomize: prod
    goal: { ConfigMap.data: [LOG_LEVEL=warn, REGION=eu] }
    also:
      - when: the base moves to `REGION=us`
        files:
          base/kustomization.yaml: |
            configMapGenerator:
              - name: settings
                literals: [LOG_LEVEL=info, REGION=us]
        goal: { ConfigMap.data: [LOG_LEVEL=warn, REGION=us] }
    hint: Compare the two names. Then the overlay needs one more line.
    right: [{ "name: setting": "name: settings\n    behavior: merge" }]
    wrong: [{ "name: setting": "name: settings" }, { "name: setting": "name: setting\n    behavior: merge" }]
    reason: Without `behavior`, a mistyped name quietly makes a second ConfigMap. With `merge`, it is an error.
