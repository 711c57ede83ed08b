package lab_test

import (
	"fmt"

	"github.com/genscope/genscope/core/api"
	"github.com/genscope/genscope/core/lab"
)

func ExamplePlay() {
	w := api.NewWorkspace(api.Limits{}, api.File{Name: "cache.yaml", Text: `
apiVersion: apps/v1
kind: ReplicaSet
metadata: {name: cache}
spec:
  selector: {matchLabels: {app: cache}}
  template:
    metadata: {labels: {app: cache}}
    spec: {containers: [{name: app, image: "cache:1"}]}
`})
	result, _ := lab.Play.Run(w, lab.Options{Script: `
kubectl apply -f cache.yaml
kubectl label pod @pod(app=cache) app=held --overwrite
`})
	for _, event := range result.Steps[1].Events {
		fmt.Println(event.Reason)
	}
	fmt.Println(len(result.Picture.Pods), "Pod has no owner")
	// Output:
	// the selector no longer matches: app is held, not cache
	// it owned fewer Pods than its replicas
	// 1 Pod has no owner
}

func ExampleJudge() {
	w := api.NewWorkspace(api.Limits{}, api.File{Name: "lesson.yaml", Text: `
title: Missing keys
steps:
  - task: Select what has an env label with any value but prod.
    select: ___
    right: env,env!=prod
    wrong: env!=prod
    reason: On its own, != also matches an object without the key.
`})
	for _, answer := range []string{"env!=prod", "env notin (prod), env"} {
		judgement, _ := lab.Judge.Run(w, lab.JudgeOptions{Answer: []string{answer}})
		fmt.Println(judgement.Correct, judgement.Feedback)
	}
	// Output:
	// false It also selects an object with no labels.
	// true That selects exactly the right objects, whatever labels they may have.
}
