package kustomize_test

import (
	"fmt"

	"github.com/genscope/genscope/core/api"
	"github.com/genscope/genscope/core/kustomize"
)

func Example() {
	w := api.NewWorkspace(api.Limits{},
		api.File{Name: "kustomization.yaml", Text: "configMapGenerator: [{name: settings, literals: [A=1]}]"})
	result, _ := kustomize.Build.Run(w, kustomize.Options{})
	fmt.Print(result.YAML)
	// Output:
	// apiVersion: v1
	// data:
	//   A: "1"
	// kind: ConfigMap
	// metadata:
	//   name: settings-89g4tffbfk
}

func Example_explain() {
	w := api.NewWorkspace(api.Limits{},
		api.File{Name: "base/kustomization.yaml", Text: "configMapGenerator: [{name: app, literals: [LOG=info]}]"},
		api.File{Name: "prod/kustomization.yaml", Text: "resources: [../base]\nconfigMapGenerator: [{name: app, behavior: merge, literals: [LOG=warn]}]"})
	explanation, _ := kustomize.Explain.Run(w, kustomize.Options{Dir: "prod"})
	for _, event := range explanation.Generated[0].Keys[0].History {
		fmt.Println(event.At, event.Effect, event.Value.Text)
	}
	// Output:
	// base/kustomization.yaml:1:45 set info
	// prod/kustomization.yaml:2:62 overrides warn
}
