package selector_test

import (
	"fmt"

	"github.com/genscope/genscope/core/api"
	"github.com/genscope/genscope/core/selector"
)

func workspace(text string) *api.Workspace {
	return api.NewWorkspace(api.Limits{}, api.File{Name: "in.yaml", Text: text})
}

func Example() {
	w := workspace(`
- {kind: Pod, metadata: {name: live, labels: {env: prod}}}
- {kind: Pod, metadata: {name: stray}}
`)
	result, _ := selector.Select.Run(w, selector.Options{Selector: "env!=prod", All: true, Explain: true})
	for _, row := range result.Rows {
		fmt.Printf("%s %t: %s\n", row.Name, row.Matched, row.Verdicts[0].Reason)
	}
	// Output:
	// live false: env is prod, which is ruled out
	// stray true: there is no env label, and != accepts that
}

func Example_compare() {
	c, _ := selector.Compare.Run(workspace(""), selector.CompareOptions{Selector: "env=prod", Other: "env in (prod,dev)"})
	fmt.Println(c.Relation, c.OnlySecond.Labels)
	// Output: inside map[env:dev]
}

func Example_validate() {
	w := workspace("{apiVersion: apps/v1, kind: DaemonSet, metadata: {name: logs}, spec: {selector: {}}}")
	_, diagnostics := selector.Validate.Run(w, selector.ValidateOptions{})
	fmt.Println(diagnostics[0].Message)
	// Output: The DaemonSet "logs" is invalid: spec.selector: Invalid value: {}: empty selector is invalid for daemonset
}
