package main

import (
	"bufio"
	"encoding/json"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/genscope/genscope/cmd/genscope/internal/servecmd"
	"github.com/genscope/genscope/core/api"
)

type relay = func(op string, w *api.Workspace, options any) []byte

// modules are the built WebAssembly modules, running in Node.
type modules struct {
	requests  io.Writer
	responses *bufio.Reader
}

func startModules(t *testing.T) *modules {
	if testing.Short() {
		t.Skip("the modules need make and Node")
	}
	if output, err := exec.Command("make", "-C", root, "modules").CombinedOutput(); err != nil {
		t.Fatalf("make modules: %v\n%s", err, output)
	}
	node := exec.Command("node", "testdata/relay.mjs", filepath.Join(root, ".build/wasm"))
	node.Stderr = os.Stderr
	stdin, stdout := must(node.StdinPipe()), must(node.StdoutPipe())
	if err := node.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		_ = stdin.Close()
		if err := node.Wait(); err != nil {
			t.Error(err)
		}
	})
	return &modules{stdin, bufio.NewReader(stdout)}
}

// ask returns a module's response, having checked that the native engine gives the same bytes.
func (m *modules) ask(t *testing.T, request api.Request) []byte {
	t.Helper()
	must(m.requests.Write(append(must(json.Marshal(request)), '\n')))
	response := must(m.responses.ReadBytes('\n'))
	if diff := cmp.Diff(string(servecmd.Engine().Handle(request, api.Limits{}).JSON()), string(response)); diff != "" {
		t.Errorf("%s (-native +wasm):\n%s", request.Op, diff)
	}
	return response
}

// relay answers a command's operations in WebAssembly. There is no disk there, so the current folder goes along.
func (m *modules) relay(t *testing.T) relay {
	return func(op string, w *api.Workspace, options any) []byte {
		return m.ask(t, api.Request{
			Op: op, Options: must(json.Marshal(options)), Files: withAssets(t, w.Files()), Before: withAssets(t, w.Before().Files()),
		})
	}
}

func withAssets(t *testing.T, given []api.File) []api.File {
	var files []api.File
	add := func(name string, content []byte, role api.Role) {
		file := api.NewFile(name, content)
		file.Role = role
		files = append(files, file)
	}
	for _, file := range given {
		add(file.Name, []byte(file.Content()), file.Role)
	}
	err := fs.WalkDir(os.DirFS("."), ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() && !slices.ContainsFunc(given, func(file api.File) bool { return file.Name == name }) {
			add(name, must(os.ReadFile(name)), api.RoleAsset)
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return files
}
