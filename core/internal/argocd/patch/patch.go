// Package patch applies a rendered templatePatch to an Application. Argo CD uses Kubernetes' strategic merge patch,
// which would double the size of the browser's module; this is what that comes to on an Application's fields.
package patch

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/genscope/genscope/core/api"
	"github.com/genscope/genscope/core/internal/argocd/schema"
	"github.com/genscope/genscope/core/internal/manifest"
	"github.com/genscope/genscope/internal/spelling"
)

// Patch is a templatePatch after rendering, checked against an Application's types.
type Patch struct {
	Fields  map[string]any
	Unknown []schema.Problem // fields that an Application does not have, which are dropped
}

// Stage says which step failed.
type Stage int

// The stages, in order.
const (
	Reading Stage = iota
	Typing
	Merging
)

// Error is a failure in Argo CD's words.
type Error struct {
	Stage Stage
	Text  string // the rendered patch: as JSON, once it has been read
	Path  []any  // of the field to blame, if there is one
	Err   error
}

func (e *Error) Error() string {
	text := spelling.Shorten(e.Text, 300)
	lead := [...]string{"error while converting template to json", "invalid templatePatch", "error while applying templatePatch template to json"}
	return fmt.Sprintf("%s %q: %v", lead[e.Stage], text, e.Err)
}

func (e *Error) Unwrap() error { return e.Err }

// Parse reads a rendered patch. Every failure is an [*Error].
func Parse(text string, limits api.Limits) (*Patch, error) {
	// Argo CD takes what starts with a brace for JSON, even if it is good YAML.
	if strings.HasPrefix(strings.TrimSpace(text), "{") && !json.Valid([]byte(text)) {
		return nil, &Error{Stage: Typing, Text: text, Err: json.Unmarshal([]byte(text), new(any))}
	}
	value, err := manifest.Decode(text, limits)
	if err != nil {
		return nil, &Error{Stage: Reading, Text: text, Err: err}
	}
	fields, isMap := value.(map[string]any)
	if !isMap && value != nil {
		return nil, failure(Typing, value, nil, fmt.Errorf("json: cannot unmarshal %s into Go value of type v1alpha1.Application", manifest.JSONType(value)))
	}
	patch := &Patch{Fields: fields}
	_, problems := schema.Application.Decode(fields)
	for _, problem := range problems {
		if problem.Fault == schema.WrongType {
			return nil, failure(Typing, value, problem.Path, typeError(problem))
		}
		if key, _ := problem.Path[len(problem.Path)-1].(string); !strings.HasPrefix(key, "$") {
			patch.Unknown = append(patch.Unknown, problem)
		}
	}
	return patch, nil
}

// Apply returns the patched Application, and changes neither it nor the patch. Every failure is an [*Error].
func (p *Patch) Apply(application map[string]any) (map[string]any, error) {
	if len(p.Fields) == 0 {
		return application, nil
	}
	var m merger
	merged, err := m.mergeMap(schema.Application, application, p.Fields)
	if err != nil {
		return nil, failure(Merging, p.Fields, m.path, err)
	}
	typed, _ := schema.Application.Decode(merged)
	patched := maps.Clone(application)
	patched["metadata"], patched["spec"] = typed["metadata"], typed["spec"]
	typed["spec"].(map[string]any)["project"] = manifest.Get(application, "spec", "project")
	return patched, nil
}

func failure(stage Stage, patch any, path []any, err error) error {
	text, _ := json.Marshal(patch) // it came from JSON values
	return &Error{stage, string(text), path, err}
}

// typeError words a problem as encoding/json does, which names struct fields but no map keys or list indexes.
func typeError(problem schema.Problem) error {
	var fields []string
	owner, t := "", schema.Application
	for _, step := range problem.Path {
		if t.Kind == schema.Struct {
			at := slices.IndexFunc(t.Fields, func(field *schema.Field) bool { return strings.EqualFold(field.Name, step.(string)) })
			owner, step = t.Name, t.Fields[at].Name
			fields = append(fields, t.Fields[at].Name)
		}
		t = t.At(step)
	}
	return fmt.Errorf("json: cannot unmarshal %s into Go struct field %s.%s of type %s", manifest.JSONType(problem.Value), owner, strings.Join(fields, "."), goName(t))
}

func goName(t *schema.Type) string {
	switch {
	case t.Kind == schema.List:
		return "[]" + goName(t.Item)
	case t.Kind == schema.Map:
		return "map[string]" + goName(t.Item)
	case t.Name == "ObjectMeta":
		return "v1.ObjectMeta"
	case t.Kind == schema.Struct:
		return "v1alpha1." + t.Name
	}
	return [...]string{schema.String: "string", schema.Bool: "bool", schema.Int: "int64", schema.IntOrString: "int32", schema.Any: "any"}[t.Kind]
}

// Loss is what an Application's list held, and the list that replaces it does not.
type Loss struct {
	Path []any
	Lost []string
}

// Losses returns the lists that the patch replaces, where it seems written to add to them.
func (p *Patch) Losses(application map[string]any) (losses []Loss) {
	var visit func(patch, before map[string]any, path manifest.Path)
	visit = func(patch, before map[string]any, path manifest.Path) {
		if before == nil || patch["$patch"] != nil {
			return
		}
		for _, key := range slices.Sorted(maps.Keys(patch)) {
			switch value := patch[key].(type) {
			case map[string]any:
				visit(value, manifest.Map(before, key), path.Then(key))
			case []any:
				if lost := lostItems(manifest.List(before, key), value); lost != nil {
					losses = append(losses, Loss{path.Then(key), lost})
				}
			}
		}
	}
	visit(manifest.Map(p.Fields, "spec"), manifest.Map(application, "spec"), manifest.Path{"spec"})
	return losses
}

// lostItems takes an empty list, or one that repeats some item whole, to be written in the knowledge that it replaces.
func lostItems(before, after []any) (lost []string) {
	for _, item := range before {
		if len(after) == 0 || slices.ContainsFunc(after, func(other any) bool { return repeats(other, item) }) {
			return nil
		}
		fields := manifest.Map(item)
		switch name := cmp.Or(manifest.Text(item), manifest.Text(item, "name"), manifest.Text(item, "kind")); {
		case fields["chart"] != nil:
			lost = append(lost, "the chart "+manifest.Text(fields["chart"]))
		case fields["path"] != nil:
			lost = append(lost, "the path "+manifest.Text(fields["path"]))
		default:
			lost = append(lost, cmp.Or(name, manifest.Text(fields["repoURL"]), fmt.Sprint("item ", len(lost)+1)))
		}
	}
	return lost
}

// repeats reports whether an item is another again, if perhaps with other values.
func repeats(later, earlier any) bool {
	for key, value := range manifest.Map(earlier) {
		if given := manifest.Get(later, key); given == nil && !schema.IsZero(value) || (key == "name" || key == "kind") && given != value {
			return false
		}
	}
	name, _, _ := strings.Cut(manifest.Text(earlier), "=")
	other, _, _ := strings.Cut(manifest.Text(later), "=")
	return name == other
}
