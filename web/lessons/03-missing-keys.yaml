title: Missing keys
summary: What a selector does with an object that lacks the label it asks about.
minutes: 4
pods:
  live: env=prod
  trial: env=staging
  blank: env=
  forgotten: app=web
steps:
  - text: Someone wants to clean up everything that is not production, with `kubectl delete pods -l env!=prod`.
    predict: Which Pods would go?
    select: env!=prod
    choices: [live, trial, blank, forgotten]
    right: [trial, blank, forgotten]
    reason: |
      `env!=prod` is the exact opposite of `env=prod`, so it takes every object that the other leaves, including those
      with no `env` label at all. `notin` does the same. A production Pod that nobody labelled would be deleted.

  - text: A key alone asks only whether the label is there, and `!key` whether it is not.
    predict: Which Pods does `!env` select?
    select: "!env"
    choices: [live, trial, blank, forgotten]
    right: [forgotten]
    reason: |
      An empty value is still a value: `blank` has the label, and `env=` would select it. In a shell, put `'!env'` in
      single quotes, or the shell will take the `!` for its own.

  - task: Make the clean-up safe. Select the objects that have an `env` label, with any value but `prod`.
    select: ___
    hint: One key can appear in more than one requirement.
    right: ["env,env!=prod", "env notin (prod), env"]
    wrong: ["env!=prod", "env in (staging,)", "env"]
    reason: The bare `env` shuts out objects without the label, and `env!=prod` then judges the value.

  - task: Now find the Pods that someone should label. Select those of the app `web` that have no `env` label.
    select: ___
    hint: "`!` before a key asks that it be absent."
    right: ["app=web,!env"]
    wrong: ["app=web,env=", "app=web,env notin (prod,staging)"]
    reason: An absent label and an empty one are different things, and only `!env` asks for the first alone.
