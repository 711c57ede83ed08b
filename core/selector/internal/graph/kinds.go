package graph

import (
	"github.com/genscope/genscope/core/internal/match"
	"github.com/genscope/genscope/core/selector/internal/inventory"
)

// selection is what an object's selector comes to, given its kind.
type selection struct {
	selector match.Selector
	nothing  bool   // it selects no Pods, whatever their labels
	meaning  string // when the selector does not speak for itself
}

func everything(meaning string) selection { return selection{meaning: meaning} }
func nothing(meaning string) selection    { return selection{nothing: true, meaning: meaning} }

// kind is how one kind selects Pods.
type kind struct {
	field         string // under spec
	flat          bool   // a map, not matchLabels and matchExpressions
	controls      bool   // it makes and deletes Pods
	adopts        bool   // it takes over a bare Pod that matches
	absent, empty selection
	special       func(inventory.Item) (selection, bool) // may decide in place of the selector
}

var (
	refusedAbsent = nothing("no selector, which the API server refuses")
	refusedEmpty  = nothing("an empty selector, which the API server refuses")
)

var kinds = map[string]kind{
	"Service": {
		field: "selector", flat: true, special: externalName,
		absent: nothing("no selector: no Pods, and its endpoints are managed by hand"),
		empty:  nothing("an empty selector: no Pods, and its endpoints are managed by hand"),
	},
	"NetworkPolicy": {
		field:  "podSelector",
		absent: everything("no podSelector: every Pod in the namespace"),
		empty:  everything("an empty podSelector: every Pod in the namespace"),
	},
	"PodDisruptionBudget": {
		field:  "selector",
		absent: nothing("no selector: no Pods"),
		empty:  everything("an empty selector: every Pod in the namespace"),
	},
	"Deployment":            {field: "selector", controls: true, absent: refusedAbsent, empty: refusedEmpty},
	"StatefulSet":           {field: "selector", controls: true, absent: refusedAbsent, empty: refusedEmpty},
	"ReplicaSet":            {field: "selector", controls: true, adopts: true, absent: refusedAbsent, empty: refusedEmpty},
	"DaemonSet":             {field: "selector", controls: true, adopts: true, absent: refusedAbsent, empty: refusedEmpty},
	"ReplicationController": {field: "selector", flat: true, controls: true, adopts: true, absent: refusedAbsent, empty: refusedEmpty, special: templateLabels},
	"Job": {
		field: "selector", controls: true, special: generatedSelector,
		absent: refusedAbsent, empty: everything("an empty manual selector: every Pod in the namespace"),
	},
}

// SelectorPath returns where an object's Pod selector is written, or nil if its kind has none.
func SelectorPath(item inventory.Item) []any {
	if k, selects := kinds[item.Ref.Kind]; selects {
		return []any{"spec", k.field}
	}
	return nil
}

func (k kind) read(item inventory.Item) selection {
	if k.special != nil {
		if special, decided := k.special(item); decided {
			return special
		}
	}
	value := item.Object.Get("spec", k.field)
	if value == nil {
		return k.absent
	}
	written := value
	if k.flat {
		written = map[string]any{"matchLabels": value}
	}
	selector, err := match.FromLabelSelector(written)
	if err != nil || !k.flat && hasUnknownField(item.Object.Map("spec", k.field)) {
		return nothing("an invalid selector, which the API server refuses")
	}
	if len(selector) == 0 {
		return k.empty
	}
	return selection{selector: selector}
}

func hasUnknownField(selector map[string]any) bool {
	for key := range selector {
		if key != "matchLabels" && key != "matchExpressions" {
			return true
		}
	}
	return false
}

func externalName(service inventory.Item) (selection, bool) {
	return nothing("type ExternalName: a DNS alias, which selects no Pods"), service.Object.Text("spec", "type") == "ExternalName"
}

func templateLabels(controller inventory.Item) (selection, bool) {
	selector := match.FromMap(controller.Labels(controller.PodLabels()))
	return selection{selector: selector, meaning: "no selector: its template's labels stand in"},
		len(selector) > 0 && len(controller.Object.Map("spec", "selector")) == 0
}

func generatedSelector(job inventory.Item) (selection, bool) {
	const key = "batch.kubernetes.io/controller-uid"
	uid, generated := job.GeneratedJobLabels()[key]
	return selection{selector: match.FromMap(map[string]string{key: uid}), meaning: "a generated selector: its own Pods only"}, generated
}
