package selector

import (
	"github.com/genscope/genscope/core/api"
	"github.com/genscope/genscope/core/internal/inventory"
	"github.com/genscope/genscope/core/internal/match"
	"github.com/genscope/genscope/core/internal/relabel"
)

// Label returns the edits that set or remove one label in the text of an object.
var Label = api.Define("select.label", editLabel)

// LabelOptions are the options of [Label].
type LabelOptions struct {
	Index  int    `json:"index,omitempty"` // from the object's [Ref]
	Pods   bool   `json:"pods,omitempty"`  // change the labels of its Pod template
	Key    string `json:"key"`
	Value  string `json:"value,omitempty"`
	Remove bool   `json:"remove,omitempty"`
}

// LabelEdits is the answer of [Label]. It has no edits when the label is already as wanted.
type LabelEdits struct {
	Edits []api.Edit `json:"edits"`
}

func editLabel(w *api.Workspace, o LabelOptions) (*LabelEdits, []api.Diagnostic) {
	item, refusal := itemAt(w, o.Index)
	if refusal != nil {
		return nil, refusal
	}
	value, path := &o.Value, inventory.OwnLabels()
	if o.Pods && item.PodLabels() != nil {
		path = item.PodLabels()
	}
	d := api.Diagnostic{Severity: api.Error, Code: relabel.CodeNotEditable}
	if o.Remove {
		value = nil
	} else if _, err := (match.LabelSelector{MatchLabels: map[string]string{o.Key: o.Value}}).Selector(); err != nil {
		d.Message, d.Hint = "the API server would refuse this label", err.Hint
		return nil, []api.Diagnostic{d}
	}
	edits, err := relabel.Edits(w, item.Object, path, o.Key, value)
	if err != nil {
		d.Message, d.Hint, d.Position = err.Error(), relabel.UnsafeHint, item.Object.At(append(path, o.Key)...)
		return nil, []api.Diagnostic{d}
	}
	return &LabelEdits{edits}, nil
}
