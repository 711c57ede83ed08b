// Command genscope shows what Kubernetes generators and selectors will do, and why, before a cluster does it.
package main

import (
	"os"
	"runtime"

	"github.com/genscope/genscope/cmd/genscope/internal/cli"
	"github.com/genscope/genscope/cmd/genscope/internal/shell"
	"github.com/genscope/genscope/cmd/genscope/internal/worker"
	"github.com/genscope/genscope/core/kustomize"
)

func main() {
	kustomize.RefuseNetwork()
	worker.ServeIfAsked(kustomize.WarmUp)
	os.Exit(cli.Run(&shell.Shell{Stdin: os.Stdin, Stdout: os.Stdout, Stderr: os.Stderr, Workers: &worker.Pool{Size: runtime.GOMAXPROCS(0)}}, os.Args[1:]))
}
