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
	"github.com/genscope/genscope/core/internal/match"
)

// The codes of reading objects.
const (
	CodeNoKind       api.Code = "no-kind"
	CodeLabelNotText api.Code = "label-not-text"
)

// Ref names an object.
type Ref struct {
	Index     int // among the objects of the input
	Kind      string
	Name      string
	Namespace string // as written
}

// String returns "Deployment web".
func (r Ref) String() string { return strings.TrimSpace(r.Kind + " " + r.Name) }

// Item is an object of the input.
type Item struct {
	Ref    Ref
	Object *manifest.Object
	Kind   string // its kind if that is one of Kubernetes' own, or ""

	namespace string
}

// Of returns an item for each object. namespace is where those that name none are put; "" means "default".
func Of(objects []*manifest.Object, namespace string) []Item {
	items := make([]Item, len(objects))
	for i, object := range objects {
		item := &items[i]
		item.Ref = Ref{Index: i, Kind: object.Kind(), Name: object.Name(), Namespace: object.Namespace()}
		item.Object, item.namespace = object, cmp.Or(item.Ref.Namespace, namespace, "default")
		if k := kinds.Of(object.Fields); k != nil {
			if item.Kind = k.Name; k.Scope == kinds.ClusterScoped {
				item.namespace = ""
			}
		}
	}
	return items
}

// Namespaces returns the labels of the Namespaces among items.
func Namespaces(items []Item) match.Namespaces {
	known := match.Namespaces{}
	for _, item := range items {
		if item.Kind == "Namespace" {
			known.Put(item.Ref.Name, item.Labels(OwnLabels()))
		}
	}
	return known
}

// Read returns the objects in input order. Kustomizations, and YAML that is no Kubernetes object, are left out.
func Read(w *api.Workspace) ([]Item, []api.Diagnostic) {
	objects, diagnostics := manifest.ReadAll(w, "kind")
	kept := make([]*manifest.Object, 0, len(objects))
	for _, object := range objects {
		switch kind := object.Kind(); {
		case kind == "Kustomization" && object.Get("spec") == nil, strings.HasPrefix(object.APIVersion(), "kustomize.config.k8s.io/"):
		case kind != "" || object.Map("metadata") != nil:
			kept = append(kept, object)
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
	return Of(kept, ""), diagnostics
}

// Namespace returns where the object is put, or "" if its kind has no namespace.
func (i Item) Namespace() string { return i.namespace }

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
