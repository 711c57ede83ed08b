package workload

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"github.com/genscope/genscope/core/api"
	"github.com/genscope/genscope/core/internal/manifest"
	"github.com/genscope/genscope/core/internal/match"
	"github.com/genscope/genscope/internal/spelling"
)

// The warnings about what a change does to selectors.
const (
	CodeSelectorLosesPods api.Code = "selector-loses-running-pods"
	CodeSelectionChanges  api.Code = "selection-changes"
)

// Update is one object before and after a change. It lacks a side if it is created or removed.
type Update struct {
	Before, After map[string]any
	Namespace     string
	At            func(path ...any) api.Position // in the later version
}

func (u Update) String() string {
	return manifest.Text(u.After, "kind") + "/" + manifest.Text(u.After, "metadata", "name")
}

// selecting says where each kind has its selector. All but a ServiceMonitor select Pods.
var selecting = map[string]manifest.Path{
	"Service": {"spec", "selector"}, "PodDisruptionBudget": {"spec", "selector"}, "NetworkPolicy": {"spec", "podSelector"},
	"PodMonitor": {"spec", "selector"}, "ServiceMonitor": {"spec", "selector"},
}

func selects(selector, object map[string]any) bool {
	kind := manifest.Text(selector, "kind")
	written := manifest.Get(selector, selecting[kind]...)
	labels := Labels(object)
	_, runsPods := Template(object)
	if kind == "ServiceMonitor" {
		labels, runsPods = manifest.Map(object, "metadata", "labels"), object["kind"] == "Service"
	}
	if kind == "Service" || !runsPods || written == nil && kind != "NetworkPolicy" {
		return Selects(selector, object)
	}
	parsed, fault := match.FromLabelSelector(written)
	return fault == nil && parsed.Matches(match.Labels(labels))
}

// SelectorWarnings tells of the selectors whose meaning a change alters, among the objects that both sides have.
func SelectorWarnings(updates []Update) (warnings []api.Diagnostic) {
	for _, u := range updates {
		at := selecting[manifest.Text(u.After, "kind")]
		if at == nil || u.Before == nil {
			continue
		}
		var running, lost, gained []string
		var served map[string]any
		for _, other := range updates {
			if other.Namespace != u.Namespace || other.Before == nil {
				continue
			}
			was, is := selects(u.Before, other.Before), selects(u.After, other.After)
			if was {
				served = other.Before
			}
			switch {
			case other.After == nil:
			case was && !is:
				lost = append(lost, other.String())
			case !was && is:
				gained = append(gained, other.String())
			}
			if selects(u.After, other.Before) {
				running = append(running, other.String())
			}
		}
		d := api.Diagnostic{Severity: api.Warning, Code: CodeSelectionChanges, Hint: "If that is not meant, keep the selector and the labels that it matches."}
		switch key := unmatchedKey(u.After, served); {
		case u.After["kind"] == "Service" && key != "" && running == nil:
			d.Code, d.Message = CodeSelectorLosesPods, fmt.Sprintf("the new selector of %s matches none of the running Pods, so it has no endpoints until a new Pod is ready", u)
			d.Hint, at = fmt.Sprintf("Take %s out of the selector, or give the Pods that label first, in a change of its own.", key), at.Then(key)
		case lost != nil:
			d.Message = fmt.Sprintf("%s no longer selects %s", u, spelling.List(lost))
		case gained != nil:
			d.Message = fmt.Sprintf("%s now also selects %s", u, spelling.List(gained))
		default:
			continue
		}
		d.Position = u.At(at...)
		warnings = append(warnings, d)
	}
	return warnings
}

// unmatchedKey returns the first key of a Service's selector that a workload's Pods do not match.
func unmatchedKey(service, workload map[string]any) (found string) {
	selector := manifest.Map(service, "spec", "selector")
	for _, key := range slices.Sorted(maps.Keys(selector)) {
		if workload != nil && manifest.Text(Labels(workload)[key]) != manifest.Text(selector[key]) {
			found = cmp.Or(found, key)
		}
	}
	return found
}
