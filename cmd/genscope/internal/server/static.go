package server

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"io/fs"
	"net/http"
	"path"
	"strings"
	"time"
)

// NoPage says how to get the playground, in a binary that was built without it.
const NoPage = `This build of genscope has the API but not the playground's page, which go install cannot build.
In a clone of the repository, "make run" builds and serves the page, and "make binary" puts it in .build/genscope.
If you have a built site, serve it with: genscope serve --site DIR
`

// HasPage reports whether site is a built playground.
func HasPage(site fs.FS) bool {
	_, err := readFile(site, "index.html")
	return err == nil
}

// readFile finds no hidden files, such as those of .git.
func readFile(site fs.FS, name string) ([]byte, error) {
	if site == nil || strings.Contains("/"+name, "/.") {
		return nil, fs.ErrNotExist
	}
	return fs.ReadFile(site, name)
}

// static serves the site.
type static struct{ files fs.FS }

func (s static) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	if r.Method != http.MethodGet && r.Method != http.MethodHead {
		w.Header().Set("Allow", "GET, HEAD")
		http.Error(w, "Files are read with GET. The API is at POST /api/v1/OP.", http.StatusMethodNotAllowed)
		return
	}
	name := strings.TrimPrefix(r.URL.Path, "/")
	if strings.HasSuffix(r.URL.Path, "/") {
		name += "index.html"
	}
	switch content, err := readFile(s.files, name); {
	case err == nil:
		serveFile(w, r, name, content)
	case name == "index.html":
		http.Error(w, strings.TrimSpace(NoPage), http.StatusNotFound)
	default:
		http.NotFound(w, r)
	}
}

func serveFile(w http.ResponseWriter, r *http.Request, name string, content []byte) {
	header := w.Header()
	if path.Ext(name) == ".js" { // Windows' registry may say otherwise, and a browser then refuses the script
		header.Set("Content-Type", "text/javascript; charset=utf-8")
	}
	header.Set("Access-Control-Allow-Origin", "*") // a docs site on another origin may embed these files
	header.Set("Cache-Control", "no-cache")
	if strings.HasPrefix(name, "assets/") { // the build puts a hash of the content in these names
		header.Set("Cache-Control", "public, max-age=31536000, immutable")
	}
	header.Set("ETag", fmt.Sprintf(`W/"%x"`, sha256.Sum256(content)))
	http.ServeContent(w, r, name, time.Time{}, bytes.NewReader(content))
}
