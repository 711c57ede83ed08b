package server

import (
	"bytes"
	"cmp"
	"compress/gzip"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net/http"
	"path"
	"strings"
	"sync"
	"time"
)

// NoPage says how to get the playground, in a binary that was built without it.
const NoPage = `This build of genscope has the API but not the playground's page, which go install cannot build.
In a clone of the repository, "make run" builds and serves the page, and "make binary" puts it in .build/genscope.
If you have a built site, serve it with: genscope serve --site DIR
`

// The system's own table differs between machines, and a browser refuses a script or a module of the wrong type.
var contentTypes = map[string]string{
	".css":         "text/css; charset=utf-8",
	".gz":          "application/gzip",
	".html":        "text/html; charset=utf-8",
	".ico":         "image/x-icon",
	".js":          "text/javascript; charset=utf-8",
	".json":        "application/json",
	".png":         "image/png",
	".svg":         "image/svg+xml",
	".wasm":        "application/wasm",
	".webmanifest": "application/manifest+json",
	".woff2":       "font/woff2",
}

// HasPage reports whether site is a built playground.
func HasPage(site fs.FS) bool {
	_, _, err := find(site, "index.html")
	return err == nil
}

// static serves the site. It keeps each file that has been asked for, compressed.
type static struct {
	files fs.FS
	kept  sync.Map // name → *keptFile
}

type keptFile struct {
	modified time.Time
	load     func() (gzipped, error)
}

type gzipped struct {
	content []byte
	hash    [sha256.Size]byte
}

func (s *static) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	if r.Method != http.MethodGet && r.Method != http.MethodHead {
		w.Header().Set("Allow", "GET, HEAD")
		http.Error(w, "Files are read with GET. The API is at POST /api/v1/OP.", http.StatusMethodNotAllowed)
		return
	}
	name := strings.TrimPrefix(r.URL.Path, "/")
	if strings.HasSuffix(r.URL.Path, "/") {
		name += "index.html"
	}
	switch file, err := s.open(name); {
	case err == nil:
		serveFile(w, r, name, file)
	case name == "index.html":
		http.Error(w, strings.TrimSpace(NoPage), http.StatusNotFound)
	default:
		http.NotFound(w, r)
	}
}

func (s *static) open(name string) (gzipped, error) {
	stored, info, err := find(s.files, name)
	if err != nil {
		return gzipped{}, err
	}
	if kept, ok := s.kept.Load(name); ok && kept.(*keptFile).modified.Equal(info.ModTime()) {
		return kept.(*keptFile).load()
	}
	load := sync.OnceValues(func() (gzipped, error) {
		content, err := fs.ReadFile(s.files, stored)
		if err == nil && stored == name {
			content, err = compress(content)
		}
		return gzipped{content, sha256.Sum256(content)}, err
	})
	s.kept.Store(name, &keptFile{info.ModTime(), load})
	return load()
}

// find returns the name under which a file is stored. Folders and hidden files, such as those of .git, are not found.
func find(site fs.FS, name string) (string, fs.FileInfo, error) {
	if site != nil && !strings.Contains("/"+name, "/.") {
		for _, stored := range []string{name, name + ".gz"} {
			if info, err := fs.Stat(site, stored); err == nil && info.Mode().IsRegular() {
				return stored, info, nil
			}
		}
	}
	return "", nil, fs.ErrNotExist
}

func compress(content []byte) ([]byte, error) {
	var compressed bytes.Buffer
	compressor := gzip.NewWriter(&compressed)
	_, err := compressor.Write(content)
	err = errors.Join(err, compressor.Close())
	return compressed.Bytes(), err
}

func serveFile(w http.ResponseWriter, r *http.Request, name string, file gzipped) {
	header := w.Header()
	header.Set("Content-Type", cmp.Or(contentTypes[path.Ext(name)], "text/plain; charset=utf-8"))
	header.Set("Access-Control-Allow-Origin", "*") // a docs site on another origin may embed these files
	header.Set("Cache-Control", "no-cache")
	if strings.HasPrefix(name, "assets/") { // the build puts a hash of the content in these names
		header.Set("Cache-Control", "public, max-age=31536000, immutable")
	}
	tag := fmt.Sprintf(`W/"%x"`, file.hash[:12])
	header.Set("ETag", tag)
	// From here a failure means that the client has gone.
	switch {
	case strings.Contains(r.Header.Get("If-None-Match"), tag):
		w.WriteHeader(http.StatusNotModified)
	case acceptsGzip(r):
		header.Set("Content-Encoding", "gzip")
		header.Set("Content-Length", fmt.Sprint(len(file.content)))
		_, _ = w.Write(file.content)
	default:
		plain, err := gzip.NewReader(bytes.NewReader(file.content))
		if err != nil {
			http.Error(w, name+".gz is damaged", http.StatusInternalServerError)
			return
		}
		_, _ = io.Copy(w, plain)
	}
}
