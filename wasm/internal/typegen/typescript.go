package main

import (
	"cmp"
	"encoding"
	"encoding/json"
	"fmt"
	"maps"
	"path"
	"reflect"
	"slices"
	"strings"

	"github.com/genscope/genscope/core/api"
)

const header = "// Code generated from the Go types by `make types`. DO NOT EDIT.\n"

// envelope names the types of api.ts. Two are renamed, since the DOM has their names.
var envelope = map[reflect.Type]string{
	reflect.TypeFor[api.Diagnostic](): "Diagnostic",
	reflect.TypeFor[api.Edit]():       "Edit",
	reflect.TypeFor[api.File]():       "SourceFile",
	reflect.TypeFor[api.Fix]():        "Fix",
	reflect.TypeFor[api.Limits]():     "Limits",
	reflect.TypeFor[api.Position]():   "Position",
	reflect.TypeFor[api.Related]():    "Related",
	reflect.TypeFor[api.Request]():    "EngineRequest",
	reflect.TypeFor[api.Role]():       "Role",
	reflect.TypeFor[api.Severity]():   "Severity",
}

// file collects the declarations of one TypeScript file.
type file struct {
	sources      *sources
	isEnvelope   bool
	options      map[reflect.Type]bool // their zero values work, so every field may be left out
	names        map[reflect.Type]string
	declarations map[string]string
	imports      map[string]bool
}

func newFile(s *sources) *file {
	return &file{s, false, map[reflect.Type]bool{}, map[reflect.Type]string{}, map[string]string{}, map[string]bool{}}
}

func envelopeFile(s *sources) string {
	f := newFile(s)
	f.isEnvelope = true
	for t := range envelope {
		f.reference(t)
	}
	return f.text(fmt.Sprintf("export const versions = { genscope: %q, argoCD: %q, kustomize: %q, kubernetes: %q } as const;\n",
		api.Version, api.ArgoCDVersion, api.KustomizeVersion, api.KubernetesVersion))
}

func toolFile(s *sources, operations []api.Operation) string {
	f := newFile(s)
	for _, operation := range operations {
		options, _ := operation.Types()
		f.options[options] = true
	}
	table := "export interface Operations {\n"
	for _, operation := range operations {
		options, result := operation.Types()
		table += fmt.Sprintf("  %q: { options: %s; result: %s };\n", operation.Name(), f.reference(options), f.reference(result))
	}
	return f.text(table + "}\n")
}

func (f *file) text(opening string) string {
	parts := []string{header}
	if len(f.imports) > 0 {
		parts = append(parts, fmt.Sprintf("import type { %s } from \"./api\";\n", strings.Join(slices.Sorted(maps.Keys(f.imports)), ", ")))
	}
	parts = append(parts, opening)
	for _, name := range slices.Sorted(maps.Keys(f.declarations)) {
		parts = append(parts, f.declarations[name])
	}
	return strings.Join(parts, "\n")
}

// reference returns the TypeScript for a use of t, declaring it if it has a name.
func (f *file) reference(t reflect.Type) string {
	if name, shared := envelope[t]; shared && !f.isEnvelope {
		f.imports[name] = true
		return name
	}
	switch {
	case t.Kind() == reflect.Pointer:
		return f.reference(t.Elem())
	case reflect.PointerTo(t).Implements(reflect.TypeFor[json.Marshaler]()):
		return "unknown"
	case t.Implements(reflect.TypeFor[encoding.TextMarshaler]()):
		return "string"
	}
	switch t.Kind() {
	case reflect.Bool:
		return "boolean"
	case reflect.Interface:
		return "unknown"
	case reflect.Map:
		return "Record<string, " + f.reference(t.Elem()) + ">"
	case reflect.Slice, reflect.Array:
		if t.Elem().Kind() == reflect.Uint8 {
			return "string"
		}
		return f.reference(t.Elem()) + "[]"
	case reflect.String:
		values := f.sources.of(t).constants[t.Name()]
		if len(values) == 0 || t == reflect.TypeFor[api.Code]() { // each package adds codes
			return "string"
		}
		return f.declare(t, func(name string) string { return fmt.Sprintf("type %s = %s;", name, strings.Join(values, " | ")) })
	case reflect.Struct:
		return f.structure(t)
	}
	return "number"
}

func (f *file) structure(t reflect.Type) string {
	switch {
	case t.NumField() == 0:
		return "Record<string, never>"
	case t.Name() == "":
		return "{\n" + f.fields(t, false) + "}"
	}
	return f.declare(t, func(name string) string { return fmt.Sprintf("interface %s {\n%s}", name, f.fields(t, f.options[t])) })
}

func (f *file) declare(t reflect.Type, write func(name string) string) string {
	if name, known := f.names[t]; known {
		return name
	}
	name := cmp.Or(envelope[t], capitalize(t.Name()))
	if _, taken := f.declarations[name]; taken || slices.Contains(slices.Collect(maps.Values(envelope)), name) && envelope[t] == "" {
		name = capitalize(path.Base(t.PkgPath())) + name
	}
	f.names[t], f.declarations[name] = name, "" // reserved first, for types that hold themselves
	f.declarations[name] = comment("", f.sources.of(t).comments[t.Name()]) + "export " + write(name) + "\n"
	return name
}

func (f *file) fields(t reflect.Type, allOptional bool) string {
	var text strings.Builder
	for field := range t.Fields() {
		name, flags, _ := strings.Cut(field.Tag.Get("json"), ",")
		switch {
		case field.Anonymous && name == "" && field.Type.Kind() == reflect.Struct:
			text.WriteString(f.fields(field.Type, allOptional))
			continue
		case name == "-" || !field.IsExported():
			continue
		}
		name, value := cmp.Or(name, field.Name), f.reference(field.Type)
		if allOptional || strings.Contains(flags, "omit") {
			name += "?"
		} else if field.Type.Kind() == reflect.Pointer {
			value += " | null"
		}
		text.WriteString(comment("  ", f.sources.of(t).comments[t.Name()+"."+field.Name]))
		fmt.Fprintf(&text, "  %s: %s;\n", name, value)
	}
	return text.String()
}

func comment(margin, text string) string {
	if text == "" {
		return ""
	}
	return margin + "/** " + strings.ReplaceAll(strings.Join(strings.Fields(text), " "), "*/", `*\/`) + " */\n"
}

func capitalize(name string) string { return strings.ToUpper(name[:1]) + name[1:] }
