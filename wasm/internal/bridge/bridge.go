//go:build js && wasm

// Package bridge puts an engine within reach of JavaScript. web/src/engine/module.ts is its other half.
package bridge

import (
	"encoding/json"
	"os"
	"syscall/js"
	"unsafe"

	"github.com/genscope/genscope/core/api"
)

// call is a request whose files are only named, so that their bytes cross without JSON, and unchanged ones not at all.
type call struct {
	Workspace int             `json:"workspace"` // 0 is not kept
	Op        string          `json:"op"`
	Options   json.RawMessage `json:"options"`
	Limits    api.Limits      `json:"limits"`
	Files     *[]listed       `json:"files"` // nil when the side is as it was
	Before    *[]listed       `json:"before"`
}

type listed struct {
	Name string   `json:"name"`
	Role api.Role `json:"role"`
	Sent int      `json:"sent"` // which of the call's contents is this file's, from 1; 0 keeps what the workspace has
}

type bridge struct {
	engine     *api.Engine
	workspaces map[int]*api.Workspace
}

// Serve hands JavaScript the functions run and close, through the global that GENSCOPE_READY names, and never returns.
func Serve(tools ...[]api.Operation) {
	b := bridge{api.NewEngine(tools...), map[int]*api.Workspace{}}
	js.Global().Call(os.Getenv("GENSCOPE_READY"), map[string]any{
		"run": js.FuncOf(func(_ js.Value, args []js.Value) any {
			response := b.run(args[0].String(), args[1]).JSON()
			bytes := js.Global().Get("Uint8Array").New(len(response))
			js.CopyBytesToJS(bytes, response)
			return bytes
		}),
		"close": js.FuncOf(func(_ js.Value, args []js.Value) any {
			delete(b.workspaces, args[0].Int())
			return nil
		}),
	})
	select {}
}

func (b bridge) run(encoded string, contents js.Value) api.Response {
	var c call
	if err := json.Unmarshal([]byte(encoded), &c); err != nil {
		return api.Response{Diagnostics: []api.Diagnostic{{Severity: api.Error, Code: api.CodeBadRequest, Message: err.Error()}}}
	}
	w := b.workspaces[c.Workspace]
	if w == nil {
		w = api.NewWorkspace(c.Limits)
	}
	if c.Workspace != 0 {
		b.workspaces[c.Workspace] = w
	}
	update(w, c.Files, contents)
	update(w.Before(), c.Before, contents)
	return b.engine.Run(w, c.Op, c.Options)
}

func update(w *api.Workspace, listing *[]listed, contents js.Value) {
	if listing == nil {
		return
	}
	files := make([]api.File, len(*listing))
	for i, entry := range *listing {
		file, _ := w.File(entry.Name)
		if entry.Sent > 0 {
			source := contents.Index(entry.Sent - 1)
			content := make([]byte, source.Length())
			js.CopyBytesToGo(content, source)
			file.Text = unsafe.String(unsafe.SliceData(content), len(content)) // nothing else holds content
		}
		files[i] = api.File{Name: entry.Name, Role: entry.Role, Text: file.Text}
	}
	w.SetFiles(files)
}
