package selector

import (
	"fmt"
	"slices"

	"github.com/genscope/genscope/core/api"
	"github.com/genscope/genscope/core/internal/graph"
	"github.com/genscope/genscope/core/internal/inventory"
)

// Locate finds where an object of another operation's answer is written. Positions cost a second parse, so those
// answers leave them out.
var Locate = api.Define("select.locate", locate)

// LocateOptions are the options of [Locate].
type LocateOptions struct {
	Index int    `json:"index,omitempty"` // from the object's [Ref]
	Key   string `json:"key,omitempty"`   // a label to find among its labels
	Field []any  `json:"field,omitempty"` // keys and indexes, as another answer gave them
}

// Location is the answer of [Locate]. For a part that is not written, it has the nearest that is.
type Location struct {
	Name      api.Position `json:"name"`
	Labels    api.Position `json:"labels"`
	PodLabels api.Position `json:"podLabels"`
	Selector  api.Position `json:"selector"`
	Field     api.Position `json:"field"`
}

func locate(w *api.Workspace, o LocateOptions) (*Location, []api.Diagnostic) {
	item, refusal := itemAt(w, o.Index)
	if refusal != nil {
		return nil, refusal
	}
	field := slices.Clone(o.Field)
	for i, step := range field {
		if index, isNumber := step.(float64); isNumber { // as JSON gives it
			field[i] = int(index)
		}
	}
	return &Location{
		Name:      item.Object.At("metadata", "name"),
		Labels:    item.Object.At(append(inventory.OwnLabels(), o.Key)...),
		PodLabels: item.Object.At(append(item.PodLabels(), o.Key)...),
		Selector:  item.Object.KeyAt(graph.SelectorPath(item)...),
		Field:     item.Object.KeyAt(field...),
	}, nil
}

func itemAt(w *api.Workspace, index int) (inventory.Item, []api.Diagnostic) {
	items, _ := inventory.Read(w) // the operation that gave the index has reported on the input
	if index < 0 || index >= len(items) {
		message := fmt.Sprintf("there is no object with index %d: the input has %d", index, len(items))
		return inventory.Item{}, []api.Diagnostic{{Severity: api.Error, Code: api.CodeBadRequest, Message: message}}
	}
	return items[index], nil
}
