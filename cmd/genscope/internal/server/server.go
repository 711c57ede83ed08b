// Package server is genscope over HTTP: the playground's files, and POST /api/v1/{op}.
//
// A request is answered from its own files alone, never from the disk. web/edge gives the same routes on Cloudflare.
package server

import (
	"cmp"
	"io/fs"
	"net/http"
	"time"

	"github.com/klauspost/compress/gzhttp"

	"github.com/genscope/genscope/core/api"
)

// DefaultRunning is how many operations run at one time.
const DefaultRunning = 4

// Config says what a handler serves. A zero limit takes the default that docs/api.md gives.
type Config struct {
	Engine *api.Engine
	// Site holds the page's files. Without a page, / says how to get one.
	Site fs.FS

	BodyBytes int64         // of one request
	Running   int           // operations at one time
	Admitted  int           // requests being read, waiting, running or being answered
	Transfer  time.Duration // to send a body, and again to take the response
	Patience  time.Duration // from a request's arrival until its answer is ready
}

func (c Config) withDefaults() Config {
	c.BodyBytes = cmp.Or(c.BodyBytes, 64<<20)
	c.Running = cmp.Or(c.Running, DefaultRunning)
	c.Admitted = cmp.Or(c.Admitted, 1024)
	c.Transfer = cmp.Or(c.Transfer, 30*time.Second)
	c.Patience = cmp.Or(c.Patience, 90*time.Second)
	return c
}

// Nothing forbids framing, since the iframe form of the embed needs it. CodeMirror writes style elements.
const contentSecurityPolicy = "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; worker-src 'self' blob:; " +
	"style-src 'self' 'unsafe-inline'; img-src 'self' data:; object-src 'none'; base-uri 'self'; form-action 'none'"

// New returns the handler of every route.
func New(config Config) http.Handler {
	routes := http.NewServeMux()
	routes.Handle("/api/", newEndpoint(config.withDefaults()))
	routes.Handle("/", static{files: config.Site})
	compressed := gzhttp.GzipHandler(routes)
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Security-Policy", contentSecurityPolicy)
		w.Header().Set("X-Content-Type-Options", "nosniff")
		w.Header().Set("Referrer-Policy", "no-referrer")
		compressed.ServeHTTP(w, r)
	})
}
