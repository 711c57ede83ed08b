title: AND without OR
summary: A comma always means "and". What to do when you need "or".
minutes: 4
pods:
  shop: env=prod,team=red
  search: env=prod,team=blue
  preview: env=staging,team=red
  sandbox: env=dev,team=blue
steps:
  - text: This looks like a list of two environments.
    predict: Which Pods does `env=prod,env=staging` select?
    select: env=prod,env=staging
    choices: [shop, search, preview, sandbox, nothing]
    right: [nothing]
    reason: |
      Both requirements must hold, and a label has only one value. The selector is valid, so kubectl raises no error:
      it just finds nothing. For "or" among the values of one key, write `env in (prod,staging)`.

  - text: Here is another try.
    predict: What does `env=prod,staging` give?
    select: env=prod,staging
    choices: [shop, search, preview, nothing, error]
    right: [nothing]
    reason: |
      The comma ends the first requirement, and `staging` alone is a second one: "has a label whose key is `staging`".
      No Pod has such a key.

  - text: |
      Across two keys there is no "or" at all: no selector means "`env=prod` or `team=red`". But its opposite, "neither
      one nor the other", is an "and".
    task: Select the objects that are neither in `prod` nor of the team `red`.
    select: ___
    hint: Say no to each of the two.
    right: ["env!=prod,team!=red", "team notin (red),env notin (prod)"]
    wrong: ["env=dev", "env!=prod", "env!=prod || team!=red"]
    reason: |
      When you need the "or" itself, run two selectors and join the results, or give the objects one more label that
      says what they have in common, and select on that.

  - text: |
      To get "`env=prod` or `team=red`", run two selectors. The first is `env=prod`. If the second were `team=red`, a Pod
      with both labels would be taken twice.
    task: Write a second selector that takes the rest, and nothing that the first has.
    select: ___
    hint: It is of the team, and the first selector does not match it.
    right: ["team=red,env!=prod"]
    wrong: ["team=red", "team=red,env=staging"]
    reason: Selectors that do not overlap matter where each match makes something, as in an ApplicationSet's generators.
