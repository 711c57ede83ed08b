package server

import (
	"bufio"
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/genscope/genscope/core/api"
)

type echoOptions struct {
	Read  string `json:"read"`
	Times int    `json:"times"`
}

// echo returns a file's content.
var echo = api.Define("echo", func(w *api.Workspace, o echoOptions) (*string, []api.Diagnostic) {
	content, err := w.Tree().Read(o.Read)
	if err != nil {
		return nil, []api.Diagnostic{{Severity: api.Error, Code: "missing", Message: "no such file"}}
	}
	content = strings.Repeat(content, o.Times)
	return &content, nil
})

func echoRequest(text string, times int) string {
	return fmt.Sprintf(`{"files": [{"name": "a", "text": %q}], "options": {"read": "a", "times": %d}}`, text, times)
}

func start(t *testing.T, config Config, more ...api.Operation) *httptest.Server {
	t.Helper()
	config.Engine = api.NewEngine([]api.Operation{echo}, more)
	running := httptest.NewServer(New(config))
	t.Cleanup(running.Close)
	return running
}

func call(t *testing.T, to *httptest.Server, method, path string, body io.Reader, header ...string) (*http.Response, string) {
	t.Helper()
	request, err := http.NewRequest(method, to.URL+path, body)
	if err != nil {
		t.Fatal(err)
	}
	for i := 0; i < len(header); i += 2 {
		request.Header.Set(header[i], header[i+1])
	}
	response, err := to.Client().Do(request)
	if err != nil {
		t.Error(err)
		return &http.Response{}, ""
	}
	defer func() { _ = response.Body.Close() }()
	text, err := io.ReadAll(response.Body)
	if err != nil {
		t.Error(err)
	}
	return response, string(text)
}

func post(t *testing.T, to *httptest.Server, op, body string) (int, string) {
	t.Helper()
	response, text := call(t, to, http.MethodPost, apiPrefix+op, strings.NewReader(body))
	return response.StatusCode, text
}

func TestAnswerIsTheEnginesOwnBytes(t *testing.T) {
	running := start(t, Config{})
	for _, times := range []int{1, smallBytes} { // the second is compressed on its way
		want := api.Response{Result: strings.Repeat("<é>", times)}.JSON()
		if status, got := post(t, running, "echo", echoRequest("<é>", times)); status != http.StatusOK || got != string(want) {
			t.Errorf("%d times: got %d %.80s", times, status, got)
		}
	}
}

func TestRefusalsAreJSON(t *testing.T) {
	broken := api.Define("broken", func(*api.Workspace, struct{}) (*string, []api.Diagnostic) { panic("oops") })
	running := start(t, Config{BodyBytes: 5 << 20}, broken)
	text := strings.NewReader
	running.Client().Transport.(*http.Transport).ExpectContinueTimeout = time.Minute
	for name, c := range map[string]struct {
		method, path string
		body         io.Reader
		header       []string
		status       int
		message      string
	}{
		"unknown operation":  {path: "/api/v1/ecco", status: 404, message: `there is no operation "ecco"`},
		"unknown version":    {path: "/api/v2/echo", status: 404, message: "no such route"},
		"GET":                {method: "GET", status: 405, message: "must be POST"},
		"another origin":     {header: []string{"Sec-Fetch-Site", "cross-site"}, status: 403, message: "another origin"},
		"no body":            {status: 400, message: "not a JSON object"},
		"YAML":               {body: text("kind: Secret"), status: 400, message: "not a JSON object"},
		"cut short":          {body: text(`{"files": []`), status: 400, message: "unexpected"},
		"two objects":        {body: text(`{}{}`), status: 400, message: "text after"},
		"unknown field":      {body: text(`{"file": []}`), status: 400, message: `unknown field "file"`},
		"unknown file field": {body: text(`{"files": [{"name": "a", "content": ""}]}`), status: 400, message: `unknown field "content"`},
		"files as a map":     {body: text(`{"files": {"a": "b"}}`), status: 400, message: "must be arrays"},
		"nameless file":      {body: text(`{"before": [{"text": "a"}]}`), status: 400, message: "file 1 has no name"},
		"unknown role":       {body: text(`{"files": [{"name": "a", "role": "b"}]}`), status: 400, message: "a role other than"},
		"another op":         {body: text(`{"op": "broken"}`), status: 400, message: "the URL's is"},
		"unknown option":     {body: text(`{"options": {"raed": ""}}`), status: 400, message: `unknown field "raed"`},
		"large body":         {body: text(strings.Repeat(" ", 5<<20+1)), header: []string{"Expect", "100-continue"}, status: 413, message: "more than 5242880 bytes"},
		"large chunked body": {body: io.MultiReader(text(strings.Repeat(" ", 5<<20+1))), status: 413, message: "more than 5242880 bytes"},
		"many files":         {body: text(`{"files": [` + strings.Repeat(`{"name":"a"},`, 50_001) + `]}`), status: 413, message: "more than 50000 files"},
		"large options":      {body: text(`{"options": "` + strings.Repeat("a", maxOptionBytes) + `"}`), status: 413, message: "the options have"},
		"panic":              {path: "/api/v1/broken", body: text(`{}`), status: 500, message: "oops"},
	} {
		t.Run(name, func(t *testing.T) {
			response, body := call(t, running, cmp.Or(c.method, "POST"), cmp.Or(c.path, "/api/v1/echo"), c.body, c.header...)
			var got api.Response
			if err := json.Unmarshal([]byte(body), &got); err != nil || len(got.Diagnostics) != 1 {
				t.Fatalf("got %d %s (%v)", response.StatusCode, body, err)
			}
			if response.StatusCode != c.status || !strings.Contains(got.Diagnostics[0].Message, c.message) {
				t.Errorf("got %d %s, want %d %s", response.StatusCode, body, c.status, c.message)
			}
		})
	}
}

func TestRequestCannotReadTheDisk(t *testing.T) {
	name := filepath.Join(t.TempDir(), "private")
	if err := os.WriteFile(name, []byte("content"), 0o600); err != nil {
		t.Fatal(err)
	}
	_, got := post(t, start(t, Config{}), "echo", fmt.Sprintf(`{"options": {"read": %q, "times": 1}}`, name))
	if !strings.Contains(got, "no such file") {
		t.Errorf("got %s", got)
	}
}

// stall announces a body, and sends only a part of it.
func stall(t *testing.T, to *httptest.Server, announced, sent int) net.Conn {
	t.Helper()
	connection, err := net.Dial("tcp", to.Listener.Addr().String())
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = connection.Close() })
	head := fmt.Sprintf("POST /api/v1/echo HTTP/1.1\r\nHost: test\r\nContent-Length: %d\r\n\r\n", announced)
	if _, err := io.WriteString(connection, head+strings.Repeat(" ", sent)); err != nil {
		t.Fatal(err)
	}
	return connection
}

func TestStalledBodyTimesOut(t *testing.T) {
	response, err := http.ReadResponse(bufio.NewReader(stall(t, start(t, Config{Transfer: 50 * time.Millisecond}), 100, 1)), nil)
	if err != nil || response.StatusCode != http.StatusRequestTimeout {
		t.Fatalf("got %v, %v", response, err)
	}
}

func TestStalledBodyHoldsUpNobody(t *testing.T) {
	running := start(t, Config{BodyBytes: 1 << 20, Running: 1, Transfer: time.Hour})
	stall(t, running, 1<<20, 2*smallBytes)
	stall(t, running, 1<<20, 2*smallBytes)
	for _, size := range []int{1, 2 * smallBytes} {
		if status, body := post(t, running, "echo", echoRequest(strings.Repeat("a", size), 1)); status != http.StatusOK {
			t.Errorf("%d bytes: got %d %s", size, status, body)
		}
	}
}

// blocking returns an operation that tells when it has begun, and ends when released is closed.
func blocking(begun chan<- struct{}, released <-chan struct{}) api.Operation {
	return api.Define("block", func(*api.Workspace, struct{}) (*string, []api.Diagnostic) {
		begun <- struct{}{}
		<-released
		return new(string), nil
	})
}

func TestFullServerRefusesAndRecovers(t *testing.T) {
	begun, released := make(chan struct{}), make(chan struct{})
	running := start(t, Config{Admitted: 1}, blocking(begun, released))
	var first sync.WaitGroup
	first.Go(func() { post(t, running, "block", "{}") })
	<-begun
	response, body := call(t, running, "POST", "/api/v1/echo", strings.NewReader("{}"))
	if response.StatusCode != http.StatusServiceUnavailable || response.Header.Get("Retry-After") == "" {
		t.Errorf("got %d %s", response.StatusCode, body)
	}
	close(released)
	first.Wait()
	if status, body := post(t, running, "echo", echoRequest("a", 1)); status != http.StatusOK {
		t.Errorf("afterwards: got %d %s", status, body)
	}
}

func TestSlowOperationIsGivenUpButKeepsItsTurn(t *testing.T) {
	begun, released := make(chan struct{}, 2), make(chan struct{})
	defer close(released)
	running := start(t, Config{Running: 1, Patience: 200 * time.Millisecond}, blocking(begun, released))
	for range 2 {
		if status, body := post(t, running, "block", "{}"); status != http.StatusServiceUnavailable {
			t.Errorf("got %d %s", status, body)
		}
	}
	if len(begun) > 1 {
		t.Error("a second operation began while the first still ran")
	}
}

func TestRunningIsBounded(t *testing.T) {
	var now atomic.Int32
	count := api.Define("count", func(*api.Workspace, struct{}) (*int32, []api.Diagnostic) {
		defer now.Add(-1)
		together := now.Add(1)
		time.Sleep(time.Millisecond)
		return &together, nil
	})
	running := start(t, Config{Running: 2}, count)
	var clients sync.WaitGroup
	for range 50 {
		clients.Go(func() {
			if _, body := post(t, running, "count", "{}"); !strings.HasPrefix(body, `{"result":1,`) && !strings.HasPrefix(body, `{"result":2,`) {
				t.Errorf("got %s", body)
			}
		})
	}
	clients.Wait()
}

func FuzzDecodeRequest(f *testing.F) {
	f.Add(echoRequest("a", 1))
	f.Add(`{"op": "echo", "files": null, "before": [{"name": "a", "base64": "/w==", "role": "asset"}]}`)
	f.Fuzz(func(t *testing.T, body string) {
		if _, err := decodeRequest("echo", []byte(body)); err == nil && !json.Valid([]byte(body)) {
			t.Errorf("accepted %q", body)
		}
	})
}
