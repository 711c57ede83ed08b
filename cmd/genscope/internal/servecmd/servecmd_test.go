package servecmd

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/genscope/genscope/cmd/genscope/internal/server"
	"github.com/genscope/genscope/cmd/genscope/internal/shell"
	"github.com/genscope/genscope/core/api"
)

func applicationSet(name string) api.Request {
	return api.Request{Op: "appset", Files: []api.File{{Name: "appset.yaml", Text: fmt.Sprintf(`
apiVersion: argoproj.io/v1alpha1
kind: ApplicationSet
metadata: {name: shop}
spec:
  goTemplate: true
  generators: [clusters: {}]
  template:
    metadata: {name: %q}
    spec: {project: default, source: {repoURL: "https://example.com/a.git", path: a}, destination: {server: "{{.server}}"}}
`, name)}}}
}

func requestOf(client int) api.Request {
	switch client % 3 {
	case 0:
		return applicationSet(fmt.Sprintf("{{.name}}-%d", client))
	case 1:
		text := fmt.Sprintf("configMapGenerator: [{name: a, literals: [CLIENT=%d]}]", client)
		return api.Request{Op: "kustomize", Files: []api.File{{Name: "kustomization.yaml", Text: text}}}
	}
	return api.Request{Op: "select", Options: fmt.Appendf(nil, `{"selector": "client=%d"}`, client)}
}

func post(t *testing.T, client *http.Client, origin string, request api.Request) string {
	body, _ := json.Marshal(request)
	response, err := client.Post(origin+"/api/v1/"+request.Op, "application/json", bytes.NewReader(body))
	if err != nil {
		t.Error(err)
		return ""
	}
	defer func() { _ = response.Body.Close() }()
	answer, _ := io.ReadAll(response.Body) // one that is cut short differs from what is wanted
	return string(answer)
}

func TestTwoHundredClientsGetTheAnswersThatEachGetsAlone(t *testing.T) {
	running := httptest.NewServer(server.New(server.Config{Engine: Engine()}))
	defer running.Close()
	var clients sync.WaitGroup
	together := make(chan struct{})
	clients.Go(func() {
		<-together
		for _, bad := range []api.Request{
			applicationSet(`{{range 1000000000000}}{{end}}`),
			applicationSet(`{{repeat 2000000000 "a"}}`),
			{Op: "validate", Files: []api.File{{Name: "deep.yaml", Text: strings.Repeat("[", 100_000)}}},
			{Op: "kustomize", Files: []api.File{{Name: "kustomization.yaml", Text: "resources: [.]"}}},
		} {
			if answer := post(t, running.Client(), running.URL, bad); !strings.Contains(answer, `"severity":"error"`) {
				t.Errorf("the bad client got %.300s", answer)
			}
		}
	})
	for client := range 200 {
		alone := Engine().Handle(requestOf(client), api.Limits{})
		if api.HasErrors(alone.Diagnostics) {
			t.Error(alone.Diagnostics)
		}
		clients.Go(func() {
			<-together
			if got, want := post(t, running.Client(), running.URL, requestOf(client)), string(alone.JSON()); got != want {
				t.Errorf("client %d got %s, want %s", client, got, want)
			}
		})
	}
	close(together)
	clients.Wait()
}

func TestKustomizeCannotReachTheServersDisk(t *testing.T) {
	folder := t.TempDir()
	if err := os.WriteFile(filepath.Join(folder, "kustomization.yaml"), []byte("configMapGenerator: [name: private]"), 0o600); err != nil {
		t.Fatal(err)
	}
	running := httptest.NewServer(server.New(server.Config{Engine: Engine()}))
	defer running.Close()
	answer := post(t, running.Client(), running.URL, api.Request{Op: "kustomize", Options: fmt.Appendf(nil, `{"dir": %q}`, folder)})
	if !strings.HasPrefix(answer, `{"result":null`) {
		t.Errorf("got %s", answer)
	}
}

func TestServePrintsItsURLAndEndsWhenInterrupted(t *testing.T) {
	printed, stdout := io.Pipe()
	interrupted, interrupt := context.WithCancel(t.Context())
	defer interrupt()
	var stderr strings.Builder
	ended := make(chan error)
	go func() { ended <- serve(interrupted, &shell.Shell{Stdout: stdout, Stderr: &stderr}, "127.0.0.1:0", "") }()
	line, _ := bufio.NewReader(printed).ReadString('\n')
	origin := strings.TrimSuffix(strings.TrimPrefix(line, "Serving on "), "/\n")
	if answer := post(t, &http.Client{}, origin, requestOf(0)); !strings.Contains(answer, "in-cluster-0") {
		t.Errorf("%s answered %s", origin, answer)
	}
	var refusal strings.Builder
	if serve(interrupted, &shell.Shell{Stderr: &refusal}, strings.TrimPrefix(origin, "http://"), "") == nil || !strings.Contains(refusal.String(), "--addr") {
		t.Errorf("on a port that is taken: %s", &refusal)
	}
	interrupt()
	if err := <-ended; err != nil || stderr.String() != server.NoPage {
		t.Errorf("it ended with %v, and said %q", err, &stderr)
	}
}

func TestManualListsEveryOperation(t *testing.T) {
	manual, err := os.ReadFile("../../../../docs/api.md")
	if err != nil {
		t.Fatal(err)
	}
	for _, operation := range Engine().Operations() {
		if !bytes.Contains(manual, []byte("\n| `"+operation.Name()+"` |")) {
			t.Errorf("docs/api.md has no row for %s", operation.Name())
		}
	}
}
