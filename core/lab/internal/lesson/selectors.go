package lesson

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/genscope/genscope/core/api"
	"github.com/genscope/genscope/core/internal/match"
	"github.com/genscope/genscope/core/selector"
)

// workspace holds the step's files, and a manifest for each of its Pods.
func (t *trial) workspace() *api.Workspace {
	pods := make([]any, len(t.Pods))
	for i, pod := range t.Pods {
		pods[i] = map[string]any{"apiVersion": "v1", "kind": "Pod", "metadata": map[string]any{"name": pod.Name, "labels": pod.Labels}}
	}
	text, _ := json.Marshal(pods) // it holds only text
	return api.NewWorkspace(t.inputs.Limits(), append(slices.Clone(t.Files), api.File{Name: "<pods>", Text: string(text)})...)
}

func (t *trial) yeses(string) (names []string) {
	for _, finding := range t.Findings {
		if finding.Yes {
			names = append(names, finding.Name)
		}
	}
	return names
}

// why gives the reasons that decide a match: all of them, or those that failed.
func why[V match.Verdict | selector.Verdict](verdicts []V, matched bool) string {
	var reasons []string
	for _, verdict := range verdicts {
		if verdict := match.Verdict(verdict); verdict.Matched == matched {
			reasons = append(reasons, verdict.Reason)
		}
	}
	return cmp.Or(strings.Join(reasons, "; "), "there is no requirement to fail")
}

func runSelect(t *trial) observer {
	result, diagnostics := selector.Select.Run(t.workspace(), selector.Options{Selector: t.Input, All: true, Explain: true})
	if !t.report(diagnostics) {
		return nil
	}
	for _, row := range result.Rows {
		t.Findings = append(t.Findings, Finding{row.Name, row.Matched, why(row.Verdicts, row.Matched)})
	}
	return t.yeses
}

func runSelectedBy(t *trial) observer {
	_, refusals := selector.Validate.Run(api.NewWorkspace(t.inputs.Limits(), t.Files...), selector.ValidateOptions{})
	if !t.report(refusals) {
		return nil
	}
	graph, diagnostics := selector.Graph.Run(t.workspace(), selector.GraphOptions{})
	if !t.report(diagnostics) {
		return nil
	}
	for _, namespace := range graph.Namespaces {
		for _, chooser := range namespace.Selectors {
			if !strings.EqualFold(chooser.Kind+"/"+chooser.Name, t.Input) {
				continue
			}
			requirements, _ := match.Parse(chooser.Selector) // the graph wrote it
			for i, pod := range namespace.Pods {
				selected := slices.Contains(chooser.Selects, i)
				t.Findings = append(t.Findings, Finding{pod.Name, selected, cmp.Or(chooser.Meaning, why(requirements.Explain(pod.Labels), selected))})
			}
			return t.yeses
		}
	}
	message := fmt.Sprintf("nothing in the step's files is %s and selects Pods", t.Input)
	t.report([]api.Diagnostic{{Severity: api.Error, Code: CodeInvalidLesson, Message: message, Hint: "Write KIND/NAME, such as Service/web."}})
	return nil
}

// runValidate shows the names of the accepted objects or, for one name, "accepted" or "refused".
func runValidate(t *trial) observer {
	w := api.NewWorkspace(t.inputs.Limits())
	for _, file := range t.Files {
		switch file.Name {
		case t.Input:
			w.Put(file)
		case t.previous:
			w.Before().Put(file)
		}
	}
	result, diagnostics := selector.Validate.Run(w, selector.ValidateOptions{})
	if result == nil || result.Refused == 0 && !t.report(diagnostics) {
		return nil
	}
	for _, outcome := range result.Objects {
		t.Findings = append(t.Findings, Finding{outcome.Name, outcome.Refusal == "", cmp.Or(outcome.Refusal, "accepted")})
	}
	return func(name string) []string {
		at := slices.IndexFunc(t.Findings, func(f Finding) bool { return f.Name == name })
		switch {
		case name == "":
			return t.yeses("")
		case at < 0:
			return nil
		case t.Findings[at].Yes:
			return []string{"accepted"}
		}
		return []string{"refused"}
	}
}
