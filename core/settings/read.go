package settings

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"reflect"
	"slices"
	"strings"

	"github.com/genscope/genscope/core/api"
	"github.com/genscope/genscope/core/internal/manifest"
	"github.com/genscope/genscope/core/internal/source"
	"github.com/genscope/genscope/internal/spelling"
)

// CodeInvalid is given for a settings file that cannot be used.
const CodeInvalid api.Code = "invalid-settings"

// FileName is the name of the settings file in a repository's folder.
const FileName = ".genscope.yaml"

// Read returns the file that config names or else the one in dir, which is empty if there is none. Beside an error it gives nil.
func Read(w *api.Workspace, dir, config string) (*File, []api.Diagnostic) {
	name, tree := cmp.Or(config, path.Join(dir, FileName)), w.Tree()
	r := reader{w: w, dir: path.Clean(dir)}
	if config == "" { // a pull request may have written it, so it must not reach the rest of the machine
		r.within = source.Confine(tree, r.dir)
		tree = r.within
	}
	text, err := tree.Read(name)
	if errors.Is(err, fs.ErrNotExist) && config == "" {
		return &File{}, nil
	}
	if err != nil {
		return nil, []api.Diagnostic{{Severity: api.Error, Code: CodeInvalid, Position: w.Start(name), Message: "the settings cannot be read: " + err.Error()}}
	}
	parsed := manifest.Read(w, api.File{Name: name, Text: text})
	if r.diagnostics = slices.Clone(parsed.Diagnostics); len(parsed.Objects) == 0 && len(r.diagnostics) == 0 {
		return &File{}, nil
	}
	if file := r.decode(parsed.Objects); len(r.diagnostics) == 0 {
		return file, nil
	}
	for i := range r.diagnostics {
		r.diagnostics[i].Severity = api.Error // a repeated key too
	}
	return nil, r.diagnostics
}

type reader struct {
	w           *api.Workspace
	dir         string
	within      api.Tree // nil for a file that the user named
	written     *manifest.Object
	diagnostics []api.Diagnostic
}

func (r *reader) refuse(at api.Position, message, hint string) {
	r.diagnostics = append(r.diagnostics, api.Diagnostic{Code: CodeInvalid, Position: at, Message: message, Hint: hint})
}

func (r *reader) decode(documents []*manifest.Object) *File {
	if len(documents) > 1 {
		r.refuse(documents[1].At(), "the settings are one map, and this is another", "List several Argo CDs under instances.")
	}
	if len(r.diagnostics) > 0 {
		return nil
	}
	r.written = documents[0]
	file := &File{Written: r.written.Fields}
	if r.check(r.written.Fields, reflect.TypeFor[File](), nil); len(r.diagnostics) > 0 {
		return nil
	}
	encoded, _ := json.Marshal(r.written.Fields) // it came from JSON
	_ = json.Unmarshal(encoded, file)            // it has been checked
	file.Settings = r.place(file.Settings)
	for i, instance := range file.Instances {
		file.Instances[i].Settings = r.place(instance.Settings, "instances", i)
		switch {
		case slices.ContainsFunc(file.Instances[:i], func(other Instance) bool { return other.Name == instance.Name }):
			r.refuse(r.written.At("instances", i, "name"), "two instances are named "+instance.Name, "Give each its own name.")
		case len(instance.Roots)+len(file.Roots) == 0 && len(file.Instances) > 1:
			r.refuse(r.written.At("instances", i, "name"), "the instance "+instance.Name+" has no roots", "List what is applied to it by hand, as roots: [FOLDER].")
		}
	}
	return file
}

// place makes each path start at the repository's folder.
func (r *reader) place(s Settings, at ...any) Settings {
	return s.WithPaths(func(key, name string) string {
		if !path.IsAbs(name) {
			name = path.Join(r.dir, name)
		}
		if r.within == nil {
			return name
		}
		_, isInside := source.Below(r.dir, name)
		_, unreachable := r.within.Locate(name)
		_, noCheckout := r.w.Tree().Locate(path.Join(name, ".git"))
		if (!isInside || errors.Is(unreachable, source.ErrOutside)) && (key != "repositories" || noCheckout != nil) {
			r.refuse(r.written.At(append(at, key)...), name+" is outside the repository", "Give it with a flag, or in a settings file that you name with --config.")
		}
		return name
	})
}

// keysOf returns a struct's fields by their keys, and the keys that it must have.
func keysOf(t reflect.Type) (fields map[string]reflect.Type, required []string) {
	fields = map[string]reflect.Type{}
	for _, field := range reflect.VisibleFields(t) {
		key, option, _ := strings.Cut(field.Tag.Get("json"), ",")
		if key == "" || key == "-" {
			continue
		}
		if fields[key] = field.Type; option == "" {
			required = append(required, key)
		}
	}
	return fields, required
}

var schemaTypes = map[reflect.Kind]string{
	reflect.String: "string", reflect.Bool: "boolean", reflect.Slice: "array", reflect.Map: "object", reflect.Struct: "object",
}

var typeHints = map[string]string{
	"string": "Write one value, in quotes.", "boolean": "Write true or false.", "array": "Write a list, as [a, b].", "object": "Write keys with values.",
}

func (r *reader) check(value any, t reflect.Type, at manifest.Path) {
	if t.Kind() == reflect.Pointer {
		t = t.Elem()
	}
	if wanted, got := schemaTypes[t.Kind()], manifest.SchemaType(value); got != wanted && value != nil {
		r.refuse(r.written.At(at...), fmt.Sprintf("%s must be of type %s, and is of type %s", at, wanted, got), typeHints[wanted])
		return
	}
	for i, item := range manifest.List(value) {
		r.check(item, t.Elem(), at.Then(i))
	}
	given := manifest.Map(value)
	if t.Kind() != reflect.Struct {
		for _, key := range slices.Sorted(maps.Keys(given)) {
			r.check(given[key], t.Elem(), at.Then(key))
		}
		return
	}
	fields, required := keysOf(t)
	faults := len(r.diagnostics)
	for _, key := range slices.Sorted(maps.Keys(given)) {
		if fields[key] != nil {
			r.check(given[key], fields[key], at.Then(key))
			continue
		}
		known := slices.Sorted(maps.Keys(fields))
		hint := "The keys here are " + strings.Join(known, ", ") + "."
		if nearest, found := spelling.Nearest(key, known); found {
			hint = fmt.Sprintf("Did you mean %q?", nearest)
		}
		r.refuse(r.written.KeyAt(at.Then(key)...), fmt.Sprintf("there is no setting %q", key), hint)
	}
	for _, key := range required {
		if (given[key] == nil || given[key] == "") && len(r.diagnostics) == faults {
			r.refuse(r.written.At(at...), fmt.Sprintf("%s has no %s", at, key), "Add it.")
		}
	}
}
