//go:build js && wasm

// Command kustomize is the WebAssembly module for Kustomize.
package main

import (
	"github.com/genscope/genscope/core/kustomize"
	"github.com/genscope/genscope/core/redact"
	"github.com/genscope/genscope/wasm/internal/bridge"
)

func main() {
	kustomize.RefuseNetwork()
	bridge.Serve(kustomize.Operations(), redact.Operations())
}
