package source

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"io"
	"reflect"
	"slices"
	"strings"

	kubeyaml "k8s.io/apimachinery/pkg/util/yaml"

	"github.com/genscope/genscope/core/api"
	"github.com/genscope/genscope/core/internal/manifest"
)

// Object is one rendered object, and where it comes from.
type Object struct {
	Fields Fields
	File   string                  `json:",omitempty"` // its manifest, template or kustomization
	Line   int                     `json:",omitempty"` // of its generator
	Was    *Written                `json:",omitempty"` // how File names it, if File is plain YAML
	Stem   string                  `json:",omitempty"` // its name without the suffix, if it has one
	Keys   map[string]api.Position `json:",omitempty"` // where each generated key was last set
	// Patches are the files of the patches that changed it, the last one last.
	Patches []string `json:",omitempty"`
	Random  []string `json:",omitempty"` // the paths of the values that differ on each render
}

// Written names an object within its file.
type Written struct{ Kind, Namespace, Name string }

// WrittenAs returns how an object is named.
func WrittenAs(fields map[string]any) *Written {
	metadata := manifest.Map(fields, "metadata")
	return &Written{manifest.Text(fields, "kind"), manifest.Text(metadata, "namespace"), manifest.Text(metadata, "name")}
}

// ErrNoKind is apimachinery's refusal of a document that is no manifest.
var ErrNoKind = errors.New("Object 'Kind' is missing") //nolint:staticcheck // its words

// Split reads YAML as Argo CD does, with no clean-up, and opens Lists. Beside an error it gives the objects before it.
func Split(text string, limits api.Limits) (objects []map[string]any, err error) {
	documents := kubeyaml.NewYAMLReader(bufio.NewReader(strings.NewReader(text)))
	for count := 0; count < limits.Documents; count++ {
		document, err := documents.Read()
		if errors.Is(err, io.EOF) {
			return objects, nil
		}
		var value any
		if err == nil {
			value, err = manifest.Decode(string(document), limits)
		}
		if err == nil && value != nil {
			objects, err = Open(objects, value)
		}
		if err != nil {
			return objects, err
		}
	}
	return objects, fmt.Errorf("%w: more than %d documents", api.ErrTooMuchInput, limits.Documents)
}

// Open appends an object, or the items of a List.
func Open(objects []map[string]any, value any) ([]map[string]any, error) {
	fields := manifest.Map(value)
	items, hasItems := fields["items"]
	switch list, isList := items.([]any); {
	case manifest.Text(fields, "kind") == "":
		return objects, ErrNoKind
	case isList:
		for _, item := range list {
			if manifest.Map(item) == nil {
				return objects, errors.New("items member is not an object")
			}
			objects = append(objects, manifest.Map(item))
		}
		return objects, nil
	case hasItems && items == nil && fields["spec"] == nil && fields["status"] == nil:
		return objects, nil
	}
	return append(objects, fields), nil
}

// Manifest returns the object with positions in the files that it comes from.
func (o *Object) Manifest(w *api.Workspace) *manifest.Object {
	return manifest.Built(o.Fields, o.File, locator{w, o})
}

type locator struct {
	w *api.Workspace
	*Object
}

// Written implements [manifest.Origin].
func (l locator) Written(path manifest.Path) (*manifest.Object, manifest.Path) {
	value := manifest.Get(map[string]any(l.Fields), path...)
	holds := func(o *manifest.Object) (manifest.Path, bool) {
		if value != nil && reflect.DeepEqual(o.Get(path...), value) {
			return path, true
		}
		for at, leaf := range manifest.Leaves(o.Fields) { // a patch lists only the items that it changes
			if leaf != nil && slices.Equal(at.Keys(), path.Keys()) && reflect.DeepEqual(leaf, value) {
				return slices.Clone(at), true
			}
		}
		return nil, false
	}
	if own := l.own(); own != nil {
		if at, found := holds(own); found {
			return own, at
		}
	}
	for _, file := range slices.Backward(l.Patches) {
		for _, patch := range l.read(file) {
			isForIt := l.Was != nil && patch.Kind() == l.Was.Kind && strings.Contains(WrittenAs(l.Fields).Name, patch.Name())
			if at, found := holds(patch); found && isForIt {
				return patch, at
			}
		}
	}
	return nil, nil
}

// Near implements [manifest.Origin].
func (l locator) Near(path manifest.Path) api.Position {
	at := l.w.Start(l.File)
	keys := path.Keys()
	switch own := l.own(); {
	case len(keys) == 2 && l.Keys[keys[1]].File != "":
		at.File, at.Line = l.Keys[keys[1]].File, l.Keys[keys[1]].Line
	case own != nil && l.Line == 0:
		at.Line = own.At(path...).Line
	default:
		at.Line = cmp.Or(l.Line, l.lineOf(keys))
	}
	return at
}

// lineOf follows keys down a template, which is not YAML yet, as far as they are written there.
func (l locator) lineOf(keys []string) (line int) {
	text, _ := l.w.Tree().Read(l.File) // a file within an archive has no line
	start := max(0, strings.Index(text, "kind: "+manifest.Text(map[string]any(l.Fields), "kind")))
	for _, key := range keys {
		if next := strings.Index(text[start:], key+":"); next >= 0 {
			start += next
		}
	}
	if text == "" {
		return 0
	}
	return strings.Count(text[:start], "\n") + 1
}

func (l locator) own() *manifest.Object {
	if l.Was == nil {
		return nil
	}
	for _, o := range slices.Backward(l.read(l.File)) {
		if *WrittenAs(o.Fields) == *l.Was {
			return o
		}
	}
	return nil
}

func (l locator) read(name string) []*manifest.Object {
	text, err := l.w.Tree().Read(name)
	if err != nil {
		return nil
	}
	return manifest.Read(l.w, api.File{Name: name, Text: text}).Objects
}
