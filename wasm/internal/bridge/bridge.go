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
	Workspace int             `json:"workspace"`
	Op        string          `json:"op"`
	Options   json.RawMessage `json:"options"`
	Limits    api.Limits      `json:"limits"`
	Files     *[]listed       `json:"files"` // nil when the side is as it was
	Before    *[]listed       `json:"before"`
	Asked     *api.Call       `json:"asked"` // in place of Op: another module's pending call
	Answers   []delivery      `json:"answers"`
}

// delivery answers a pending call.
type delivery struct {
	Key    string `json:"key"`
	Before bool   `json:"before"`
	Sent   int    `json:"sent"` // which of the call's contents is the answer, from 1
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
			response := b.run(args[0].String(), args[1])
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

// run returns a response, an answer to an asked call, or the calls that are pending.
func (b bridge) run(encoded string, contents js.Value) []byte {
	var c call
	if err := json.Unmarshal([]byte(encoded), &c); err != nil {
		return api.Response{Diagnostics: []api.Diagnostic{{Severity: api.Error, Code: api.CodeBadRequest, Message: err.Error()}}}.JSON()
	}
	w := b.workspaces[c.Workspace]
	if w == nil {
		w = api.NewWorkspace(c.Limits)
		b.workspaces[c.Workspace] = w
	}
	update(w, c.Files, contents)
	update(w.Before(), c.Before, contents)
	for _, d := range c.Answers {
		var answer api.Answer
		_ = json.Unmarshal(bytesOf(contents.Index(d.Sent-1)), &answer) // a module wrote it
		w.Deliver(api.Pending{Key: d.Key, Call: api.Call{Before: d.Before}}, answer)
	}
	var reply any
	if c.Asked != nil {
		reply, _ = w.Answer(*c.Asked)
	} else if response := b.engine.Run(w, c.Op, c.Options); response.Result != nil || !w.Waiting() {
		return response.JSON()
	}
	if w.Waiting() {
		reply = map[string]any{"pending": w.Pending()}
	}
	encodedReply, _ := json.Marshal(reply) // it holds JSON already
	return encodedReply
}

func bytesOf(source js.Value) []byte {
	content := make([]byte, source.Length())
	js.CopyBytesToGo(content, source)
	return content
}

func update(w *api.Workspace, listing *[]listed, contents js.Value) {
	if listing == nil {
		return
	}
	files := make([]api.File, len(*listing))
	for i, entry := range *listing {
		file, _ := w.File(entry.Name)
		if entry.Sent > 0 {
			content := bytesOf(contents.Index(entry.Sent - 1))
			file.Text = unsafe.String(unsafe.SliceData(content), len(content)) // nothing else holds content
		}
		files[i] = api.File{Name: entry.Name, Role: entry.Role, Text: file.Text}
	}
	w.SetFiles(files)
}
