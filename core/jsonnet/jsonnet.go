// Package jsonnet evaluates the Jsonnet files of a directory source. Importing it lets package repo render them.
//
// A program imports only files of its repository. It cannot be interrupted, so one that never ends takes its process
// along, unless the workspace has an [api.Delegate].
package jsonnet

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path"
	"slices"

	"github.com/google/go-jsonnet"

	"github.com/genscope/genscope/core/api"
	"github.com/genscope/genscope/core/internal/manifest"
	"github.com/genscope/genscope/core/internal/source"
)

// CodeFailed is given for a program that fails, or gives no manifests.
const CodeFailed api.Code = "jsonnet-failed"

var _ = api.DefineApart(source.JsonnetOp, evaluate)

func evaluate(w *api.Workspace, o source.Jsonnet) (*source.Output, []api.Diagnostic) {
	fail := func(step string, err error) (*source.Output, []api.Diagnostic) {
		message := fmt.Sprintf("Failed to %s %q: %v", step, path.Base(o.File), err)
		return nil, []api.Diagnostic{{Severity: api.Error, Code: CodeFailed, Position: w.Start(o.File), Message: message}}
	}
	vm := jsonnet.MakeVM()
	vm.SetTraceOut(io.Discard)
	vm.Importer(importer{o.Tree(w), o.Paths, map[string]jsonnet.Contents{}})
	bind(o.TLAs, vm.TLAVar, vm.TLACode)
	bind(o.ExtVars, vm.ExtVar, vm.ExtCode)
	text, err := vm.EvaluateFile(o.File)
	if err != nil {
		return fail("evaluate jsonnet", err)
	}
	value, err := manifest.Decode(text, w.Limits())
	items, isList := value.([]any)
	if !isList {
		items = []any{value}
	}
	var objects []map[string]any
	for i := 0; i < len(items) && err == nil; i++ {
		if items[i] != nil {
			objects, err = source.Open(objects, items[i])
		}
	}
	if err != nil {
		return fail("unmarshal generated json", err)
	}
	output := &source.Output{}
	for _, fields := range objects {
		output.Objects = append(output.Objects, source.Object{Fields: fields, File: o.File})
	}
	return output, nil
}

func bind(variables []source.Variable, text, code func(name, value string)) {
	for _, v := range variables {
		if v.Code {
			code(v.Name, v.Value)
		} else {
			text(v.Name, v.Value)
		}
	}
}

type importer struct {
	tree  api.Tree
	paths []string
	read  map[string]jsonnet.Contents // the library wants the same instance each time
}

func (i importer) Import(from, name string) (jsonnet.Contents, string, error) {
	for _, folder := range slices.Backward(append(slices.Clip(i.paths), path.Dir(from))) {
		at := path.Join(folder, name)
		if path.IsAbs(name) {
			at = name
		}
		text, err := i.tree.Read(at)
		if errors.Is(err, fs.ErrNotExist) {
			continue
		}
		if _, isRead := i.read[at]; !isRead {
			i.read[at] = jsonnet.MakeContents(text)
		}
		return i.read[at], at, err
	}
	return jsonnet.Contents{}, "", fmt.Errorf("couldn't open import %q: no match locally or in the Jsonnet library paths", name)
}
