package selector

import (
	"fmt"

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
}

// Location is the answer of [Locate]. For a part that is not written, it has the nearest that is.
type Location struct {
	Name      api.Position `json:"name"`
	Labels    api.Position `json:"labels"`
	PodLabels api.Position `json:"podLabels"`
	Selector  api.Position `json:"selector"`
}

func locate(w *api.Workspace, o LocateOptions) (*Location, []api.Diagnostic) {
	items, _ := inventory.Read(w) // the operation that gave the index has reported on the input
	if o.Index < 0 || o.Index >= len(items) {
		message := fmt.Sprintf("there is no object with index %d: the input has %d", o.Index, len(items))
		return nil, []api.Diagnostic{{Severity: api.Error, Code: api.CodeBadRequest, Message: message}}
	}
	item := items[o.Index]
	return &Location{
		Name:      item.Object.At("metadata", "name"),
		Labels:    item.Object.At(append(inventory.OwnLabels(), o.Key)...),
		PodLabels: item.Object.At(append(item.PodLabels(), o.Key)...),
		Selector:  item.Object.KeyAt(graph.SelectorPath(item)...),
	}, nil
}
