title: What a label may be
summary: Which keys and values the API server takes, and what YAML does to them first.
minutes: 5
steps:
  - text: Each of these ConfigMaps has one label.
    files:
      maps.yaml: |
        apiVersion: v1
        kind: ConfigMap
        metadata: {name: prefix, labels: {example.com/team: red}}
        ---
        apiVersion: v1
        kind: ConfigMap
        metadata: {name: branch, labels: {branch: feature/login}}
        ---
        apiVersion: v1
        kind: ConfigMap
        metadata: {name: version, labels: {version: v1.2_RC-3}}
        ---
        apiVersion: v1
        kind: ConfigMap
        metadata: {name: email, labels: {owner: ops@example.com}}
        ---
        apiVersion: v1
        kind: ConfigMap
        metadata: {name: empty, labels: {canary: ""}}
    predict: Which of them does the API server accept?
    validate: maps.yaml
    choices: [prefix, branch, version, email, empty]
    right: [prefix, version, empty]
    reason: |
      A value is empty, or up to 63 letters, digits, `-`, `_` and `.` with a letter or digit at both ends. A key follows
      the same rule, cannot be empty, and may have a domain and one `/` in front. Anything else belongs in an annotation.

  - text: These values are all made of allowed characters. But YAML reads them before Kubernetes does.
    files:
      maps.yaml: |
        apiVersion: v1
        kind: ConfigMap
        metadata: {name: sweden, labels: {country: se}}
        ---
        apiVersion: v1
        kind: ConfigMap
        metadata: {name: norway, labels: {country: no}}
        ---
        apiVersion: v1
        kind: ConfigMap
        metadata: {name: minor, labels: {version: 1.2}}
        ---
        apiVersion: v1
        kind: ConfigMap
        metadata: {name: patch, labels: {version: 1.2.3}}
    predict: Which of them are accepted?
    validate: maps.yaml
    choices: [sweden, norway, minor, patch]
    right: [sweden, patch]
    reason: |
      A label's value must be a string. kubectl reads YAML 1.1, where `no`, `y`, `on` and `off` are booleans and `1.2`
      is a number. `1.2.3` is no number, so it stays a string.

  - files:
      pod.yaml: |
        apiVersion: v1
        kind: Pod
        metadata:
          name: app
          labels:
            version: ___
        spec:
          containers:
            - {name: app, image: "example.com/app:1.10"}
    task: Write the value so that the selector `version=1.10` finds this Pod.
    select: version=1.10
    goal: app
    hint: To YAML, 1.10 is the number 1.1.
    right: ['"1.10"', "'1.10'", "!!str 1.10"]
    wrong: ["1.10", "v1.10"]
    reason: Quotes make it a string, zero and all. In a template, quote every label value that comes from a variable.

  - text: The API server refuses this Pod, for two reasons.
    files:
      pod.yaml: |
        apiVersion: v1
        kind: Pod
        metadata:
          name: app
          labels:
            canary: true
            branch: fix/login
        spec:
          containers:
            - {name: app, image: "example.com/app:1"}
    fix: pod.yaml
    task: Fix both labels, so that it is accepted and `canary=true,branch` selects it.
    validate: pod.yaml
    goal: { app: accepted }
    also:
      - when: "`canary=true,branch` looks for it"
        select: canary=true,branch
        goal: app
    hint: One value is not text, and the other has a character that no value may have.
    right: [{ "true": '"true"', "fix/login": fix-login }]
    wrong: [{ "true": '"true"' }, { "true": '"true"', "    branch: fix/login\n": "" }]
    reason: A branch's name makes a poor label. If you need it exactly as it is, put it in an annotation.
