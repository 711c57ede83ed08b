// Package inventory lists the Kubernetes objects of a workspace, and the Pods that they would make.
package inventory

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/genscope/genscope/core/api"
	"github.com/genscope/genscope/core/internal/kinds"
	"github.com/genscope/genscope/core/internal/manifest"
)

// The codes of reading objects.
const (
	CodeNoKind       api.Code = "no-kind"
	CodeLabelNotText api.Code = "label-not-text"
)

// Ref names an object.
type Ref struct {
	Index     int    `json:"index"` // among the objects of the input
	Kind      string `json:"kind"`
	Name      string `json:"name"`
	Namespace string `json:"namespace,omitempty"` // as written
}

// String returns "Deployment web".
func (r Ref) String() string { return strings.TrimSpace(r.Kind + " " + r.Name) }

// Item is an object of the input.
type Item struct {
	Ref    Ref
	Object *manifest.Object
}

// Read returns the objects in input order. Kustomizations, and YAML that is no Kubernetes object, are left out.
func Read(w *api.Workspace) ([]Item, []api.Diagnostic) {
	objects, diagnostics := manifest.ReadAll(w, "kind")
	items := make([]Item, 0, len(objects))
	for _, object := range objects {
		switch kind := object.Kind(); {
		case kind == "Kustomization" && object.Get("spec") == nil, strings.HasPrefix(object.APIVersion(), "kustomize.config.k8s.io/"):
		case kind != "" || object.Map("metadata") != nil:
			ref := Ref{Index: len(items), Kind: kind, Name: object.Name(), Namespace: object.Namespace()}
			items = append(items, Item{ref, object})
		default:
			if file, _ := w.File(object.File()); file.Role == api.RoleInput {
				diagnostics = append(diagnostics, api.Diagnostic{
					Severity: api.Warning, Code: CodeNoKind, Position: object.At(),
					Message: "this has neither kind nor metadata, so it is passed over",
					Hint:    "An object has kind and metadata, with its labels under metadata.labels.",
				})
			}
		}
	}
	return items, diagnostics
}

// Namespace returns where kubectl would put the object: "default" if it names none, and "" if its kind has none.
func (i Item) Namespace() string {
	if k := kinds.Of(i.Object.Fields); k != nil && k.Scope == kinds.ClusterScoped {
		return ""
	}
	return cmp.Or(i.Ref.Namespace, "default")
}

// LabelsNotText warns of the first label at a path that YAML did not read as text.
func (i Item) LabelsNotText(path []any) []api.Diagnostic {
	var wrong []string
	for key, value := range i.Object.Map(path...) {
		if _, isText := value.(string); !isText && value != nil {
			wrong = append(wrong, key)
		}
	}
	if len(wrong) == 0 {
		return nil
	}
	key := slices.Min(wrong)
	return []api.Diagnostic{{
		Severity: api.Warning, Code: CodeLabelNotText, Position: i.Object.At(append(slices.Clone(path), key)...),
		Message: fmt.Sprintf("YAML does not read the label %s as text, so the API server would refuse this object", key),
		Hint:    "Put the value in quotes.",
	}}
}
