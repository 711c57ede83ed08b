package lab

import (
	"cmp"
	"encoding/json"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/genscope/genscope/core/api"
	"github.com/genscope/genscope/core/internal/manifest"
	"github.com/genscope/genscope/core/internal/match"
	"github.com/genscope/genscope/core/selector"
)

const kindAndName = "Write KIND/NAME, such as Service/web."

// workspace holds the step's files, and a manifest for each of its Pods and Nodes.
func (t *trial) workspace() *api.Workspace {
	objects := []any{}
	for _, pod := range t.Pods {
		namespace, name := path.Split(pod.Name)
		metadata := map[string]any{"name": name, "namespace": strings.TrimSuffix(namespace, "/"), "labels": pod.Labels}
		objects = append(objects, map[string]any{"apiVersion": "v1", "kind": "Pod", "metadata": metadata})
	}
	for _, node := range t.Nodes {
		var taints []any
		for _, taint := range node.Taints {
			parts := writtenTaint.FindStringSubmatch(taint)
			taints = append(taints, map[string]any{"key": parts[1], "value": parts[2], "effect": parts[3]})
		}
		metadata := map[string]any{"name": node.Name, "labels": node.Labels}
		objects = append(objects, map[string]any{"apiVersion": "v1", "kind": "Node", "metadata": metadata, "spec": map[string]any{"taints": taints}})
	}
	text, _ := json.Marshal(objects) // it holds only text
	return api.NewWorkspace(t.inputs.Limits(), append(slices.Clone(t.Files), api.File{Name: "<pods>", Text: string(text)})...)
}

// isAccepted reports whether the API server would take the step's files.
func (t *trial) isAccepted() bool {
	_, refusals := selector.Validate.Run(api.NewWorkspace(t.inputs.Limits(), t.Files...), selector.ValidateOptions{})
	return t.report(refusals)
}

// names reports whether the step's input is the KIND/NAME of an object.
func (t *trial) names(ref selector.Ref) bool {
	return strings.EqualFold(ref.Kind+"/"+ref.Name, t.Input)
}

func selectedWording(*trial, string) wording {
	return wording{
		is: "It selects %s", absent: "It selects nothing.",
		extra: "It also selects %s, and should not.", missing: "It misses %s.",
	}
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
	t.selector.Selector, _ = match.Parse(t.Input) // it has just run
	for _, row := range result.Rows {
		t.Findings = append(t.Findings, Finding{row.Name, row.Matched, why(row.Verdicts, row.Matched)})
	}
	return t.yeses
}

// runLabelSelector takes matchLabels and matchExpressions, in YAML.
func runLabelSelector(t *trial) observer {
	value, err := manifest.Decode(t.Input, t.inputs.Limits())
	if err != nil {
		return t.fail(manifest.CodeYAMLSyntax, err.Error(), "Check the indentation, and that each bracket is closed.")
	}
	requirements, invalid := match.FromLabelSelector(value)
	if invalid != nil {
		return t.fail(selectorCode, invalid.Message, invalid.Hint)
	}
	t.selector = match.Written{Selector: requirements, Absent: value == nil}
	for _, pod := range t.Pods {
		finding := Finding{pod.Name, t.selector.Matches(pod.Labels), "there is no selector"}
		if !t.selector.Absent {
			finding.Reason = why(requirements.Explain(pod.Labels), finding.Yes)
		}
		t.Findings = append(t.Findings, finding)
	}
	return t.yeses
}

// selectorCode is the one that validate gives such a selector.
const selectorCode api.Code = "invalid-selector"

func runSelectedBy(t *trial) observer {
	if !t.isAccepted() {
		return nil
	}
	graph, diagnostics := selector.Graph.Run(t.workspace(), selector.GraphOptions{})
	if !t.report(diagnostics) {
		return nil
	}
	for _, namespace := range graph.Namespaces {
		for _, chooser := range namespace.Selectors {
			if !t.names(chooser.Ref) {
				continue
			}
			requirements, _ := match.Parse(chooser.Selector) // the graph wrote it
			t.selector = match.Written{Selector: requirements, Absent: chooser.Selector == "" && len(chooser.Selects) == 0}
			for i, pod := range namespace.Pods {
				selected := slices.Contains(chooser.Selects, i)
				t.Findings = append(t.Findings, Finding{pod.Name, selected, cmp.Or(chooser.Meaning, why(requirements.Explain(pod.Labels), selected))})
			}
			return t.yeses
		}
	}
	return t.fail(CodeInvalidLesson, fmt.Sprintf("nothing in the step's files is %s and selects Pods", t.Input), kindAndName)
}

func validateWording(_ *trial, name string) wording {
	if name != "" {
		return wording{is: "`" + name + "` is %s", absent: "There is no object called `" + name + "`."}
	}
	return wording{
		is: "The API server accepts %s", absent: "The API server accepts none of them.",
		extra: "The API server accepts %s, and should not.", missing: "The API server refuses %s.",
	}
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
