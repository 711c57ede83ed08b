// Package servecmd is the command line of serve.
package servecmd

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"os"
	"os/signal"
	"syscall"
	"time"

	"github.com/spf13/cobra"

	"github.com/genscope/genscope/cmd/genscope/internal/server"
	"github.com/genscope/genscope/cmd/genscope/internal/shell"
	"github.com/genscope/genscope/cmd/genscope/internal/site"
	"github.com/genscope/genscope/core/api"
	"github.com/genscope/genscope/core/appset"
	"github.com/genscope/genscope/core/edit"
	"github.com/genscope/genscope/core/kustomize"
	"github.com/genscope/genscope/core/lab"
	"github.com/genscope/genscope/core/redact"
	"github.com/genscope/genscope/core/repo"
	"github.com/genscope/genscope/core/selector"
)

// CodeCannotServe is given when the address cannot be listened on, or the site is not one.
const CodeCannotServe api.Code = "cannot-serve"

// Engine returns an engine with every operation.
func Engine() *api.Engine {
	return api.NewEngine(appset.Operations(), repo.Operations(), kustomize.Operations(), selector.Operations(), lab.Operations(), redact.Operations(), edit.Operations())
}

// Commands returns what this package adds to genscope.
func Commands(sh *shell.Shell) []*cobra.Command {
	var address, folder string
	command := &cobra.Command{
		Use:   "serve",
		Short: "Serve the playground and the HTTP API",
		Long: `Serve the playground, and every operation as POST /api/v1/OP. It prints its URL and runs until interrupted.

The page computes in the browser and sends nothing back. The API reads only the files in a request,
never this machine's disk. It has no authentication, and listens on loopback unless --addr says otherwise.`,
		Example: `  genscope serve
  genscope serve --addr 127.0.0.1:0    # any free port
  genscope serve --addr :8080          # every interface`,
		Args:              cobra.NoArgs,
		ValidArgsFunction: cobra.NoFileCompletions,
		RunE: func(command *cobra.Command, _ []string) error {
			if _, _, err := net.SplitHostPort(address); err != nil {
				return fmt.Errorf("--addr must be HOST:PORT, such as 127.0.0.1:8080: %w", err)
			}
			interrupted, stop := signal.NotifyContext(command.Context(), os.Interrupt, syscall.SIGTERM)
			defer stop()
			return serve(interrupted, sh, address, folder)
		},
	}
	command.Flags().StringVar(&address, "addr", "127.0.0.1:8080", "the `host:port` to listen on; port 0 takes a free one")
	command.Flags().StringVar(&folder, "site", "", "serve the built site in this `folder`, not the one in the binary")
	_ = command.MarkFlagDirname("site") // fails only for a flag that does not exist
	return []*cobra.Command{command}
}

func serve(interrupted context.Context, sh *shell.Shell, address, folder string) error {
	files := site.Embedded()
	if folder != "" {
		if files = os.DirFS(folder); !server.HasPage(files) {
			return sh.Fail(CodeCannotServe, "there is no index.html in "+folder, `"make site" builds the site into .build/site.`)
		}
	}
	listener, err := net.Listen("tcp", address)
	if err != nil {
		return sh.Fail(CodeCannotServe, err.Error(), "Choose another address with --addr; 127.0.0.1:0 takes any free port.")
	}
	engine := Engine()
	if sh.Workers != nil {
		sh.Workers.Size = max(sh.Workers.Size, server.DefaultRunning) // so that no request waits for another's build
		engine.Delegate = sh.Workers.Delegate
	}
	web := &http.Server{
		Handler:           server.New(server.Config{Engine: engine, Site: files}),
		ReadHeaderTimeout: 10 * time.Second,
		ReadTimeout:       time.Minute,
		WriteTimeout:      5 * time.Minute, // a module over a slow line; the API sets closer deadlines of its own
		IdleTimeout:       time.Minute,
		MaxHeaderBytes:    64 << 10,
	}
	defer func() { _ = web.Close() }() // ends what Shutdown has not
	failed := make(chan error, 1)
	go func() { failed <- web.Serve(listener) }()

	if !server.HasPage(files) {
		_, _ = fmt.Fprint(sh.Stderr, server.NoPage)
	}
	if err := sh.Print("Serving on " + browsable(listener.Addr().(*net.TCPAddr)) + "\n"); err != nil {
		return err
	}
	select {
	case err := <-failed:
		return sh.Fail(CodeCannotServe, err.Error(), "")
	case <-interrupted.Done():
	}
	grace, cancel := context.WithTimeout(context.Background(), 3*time.Second)
	defer cancel()
	if err := web.Shutdown(grace); err != nil && !errors.Is(err, context.DeadlineExceeded) {
		return sh.Fail(CodeCannotServe, err.Error(), "")
	}
	return nil
}

// browsable returns a URL for an address. Browsers do not open 0.0.0.0 or [::].
func browsable(address *net.TCPAddr) string {
	if address.IP.IsUnspecified() {
		return fmt.Sprintf("http://localhost:%d/ (and on every other interface)", address.Port)
	}
	return "http://" + address.String() + "/"
}
