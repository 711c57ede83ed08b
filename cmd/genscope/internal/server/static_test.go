package server

import (
	"net/http"
	"strings"
	"testing"
	"testing/fstest"
	"time"
)

func testSite() fstest.MapFS {
	return fstest.MapFS{
		"index.html":        {Data: []byte("page")},
		"embed.js":          {Data: []byte(strings.Repeat("loader", 999))},
		"assets/a-123.wasm": {Data: []byte("module")},
		".git/config":       {Data: []byte("hidden")},
	}
}

func TestFilesHaveTheirTypeAndCaching(t *testing.T) {
	running := start(t, Config{Site: testSite()})
	for path, want := range map[string][3]string{
		"/":                  {"page", "text/html; charset=utf-8", "no-cache"},
		"/embed.js":          {strings.Repeat("loader", 999), "text/javascript; charset=utf-8", "no-cache"},
		"/assets/a-123.wasm": {"module", "application/wasm", "public, max-age=31536000, immutable"},
	} {
		// Go's client asks for gzip and undoes it, unless a request names an encoding itself.
		for _, header := range [][]string{nil, {"Accept-Encoding", "identity"}, {"Accept-Encoding", "br, gzip;q=0"}} {
			response, body := call(t, running, "GET", path, nil, header...)
			if got := [3]string{body, response.Header.Get("Content-Type"), response.Header.Get("Cache-Control")}; got != want {
				t.Errorf("%s %v: got %q, want %q", path, header, got, want)
			}
			if response.Uncompressed != (header == nil && path == "/embed.js") {
				t.Errorf("%s %v: compressed is %v", path, header, response.Uncompressed)
			}
			if policy := response.Header.Get("Content-Security-Policy"); !strings.Contains(policy, "default-src 'self'") {
				t.Errorf("%s: the policy is %q", path, policy)
			}
		}
	}
}

func TestFileIsSentAgainOnlyWhenItChanges(t *testing.T) {
	files := testSite()
	running := start(t, Config{Site: files})
	first, _ := call(t, running, "GET", "/", nil)
	if again, _ := call(t, running, "GET", "/", nil, "If-None-Match", first.Header.Get("ETag")); again.StatusCode != http.StatusNotModified {
		t.Errorf("unchanged: got %d", again.StatusCode)
	}
	files["index.html"] = &fstest.MapFile{Data: []byte("rebuilt"), ModTime: time.Unix(1, 0)}
	if _, body := call(t, running, "GET", "/", nil, "If-None-Match", first.Header.Get("ETag")); body != "rebuilt" {
		t.Errorf("changed: got %q", body)
	}
}

func TestOnlyTheSitesFilesAreFound(t *testing.T) {
	running := start(t, Config{Site: testSite()})
	for _, path := range []string{"/missing", "/assets", "/assets/", "/.git/config", "/assets/%2e%2e/index.html"} {
		if response, body := call(t, running, "GET", path, nil); response.StatusCode != http.StatusNotFound {
			t.Errorf("%s: got %d %s", path, response.StatusCode, body)
		}
	}
}

func TestWithoutASiteTheRootSaysHowToGetIt(t *testing.T) {
	if _, body := call(t, start(t, Config{}), "GET", "/", nil); body != NoPage {
		t.Errorf("got %q", body)
	}
}
