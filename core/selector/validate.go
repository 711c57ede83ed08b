package selector

import (
	"github.com/genscope/genscope/core/api"
	"github.com/genscope/genscope/core/internal/inventory"
	"github.com/genscope/genscope/core/internal/kinds"
	"github.com/genscope/genscope/core/internal/refusal"
	"github.com/genscope/genscope/core/internal/validation"
	"github.com/genscope/genscope/core/internal/workload"
)

// Validate checks names, labels and selectors as the API server would. An object that is also in the workspace's earlier
// side is checked as a change to that version.
var Validate = api.Define("validate", validate)

// ValidateOptions are the options of [Validate].
type ValidateOptions struct{}

// Validation is the answer of [Validate]. Each of a refusal's reasons is also a diagnostic.
type Validation struct {
	Refused int       `json:"refused"`
	Objects []Outcome `json:"objects"`
}

// Outcome is what applying one object would come to.
type Outcome struct {
	Ref
	Update  bool   `json:"update"`            // it has a previous version
	Refusal string `json:"refusal,omitempty"` // all that kubectl would print
}

type identity struct{ group, kind, namespace, name, file string }

func identify(item inventory.Item, file string) identity {
	return identity{kinds.Group(item.Object.APIVersion()), item.Ref.Kind, item.Namespace(), item.Ref.Name, file}
}

func validate(w *api.Workspace, _ ValidateOptions) (*Validation, []api.Diagnostic) {
	earlier, diagnostics := inventory.Read(w.Before())
	stored := make(map[identity]map[string]any, len(earlier))
	for _, item := range earlier {
		stored[identify(item, "")] = item.Object.Fields
	}
	items, more := inventory.Read(w)
	diagnostics = append(diagnostics, more...)
	result := &Validation{Objects: make([]Outcome, len(items))}
	var updates []workload.Update
	for i, item := range items {
		// A second copy in one file updates the first. In another file it is more likely another environment's.
		inFile := identify(item, item.Object.File())
		previous := stored[inFile]
		if previous == nil {
			previous = stored[identify(item, "")]
		}
		if item.Ref.Name == "" {
			previous = nil
		}
		if before := stored[identify(item, "")]; before != nil {
			updates = append(updates, workload.Update{Before: before, After: item.Object.Fields, Namespace: item.Namespace(), At: item.Object.At})
		}
		result.Objects[i] = Outcome{Ref: Ref(item.Ref), Update: previous != nil}
		diagnostics = append(diagnostics, refusal.ChangedKeys(item)...)
		refused, deferred := validation.Judge(item.Object.Fields, previous)
		if len(deferred) > 0 && len(diagnostics) < mostDiagnosed {
			diagnostics = append(diagnostics, refusal.Deferred(item, deferred))
		}
		if refused == nil {
			stored[inFile] = item.Object.Fields
			continue
		}
		result.Refused++
		result.Objects[i].Refusal = refused.Kubectl(item.Object.File())
		if result.Refused <= mostDiagnosed {
			diagnostics = append(diagnostics, refusal.Diagnose(item.Object, refused)...)
		}
	}
	return result, append(diagnostics, workload.SelectorWarnings(updates)...)
}
