//go:build js && wasm

// Command kustomize is the WebAssembly module for Kustomize.
package main

import (
	"github.com/genscope/genscope/core/kustomize"
	"github.com/genscope/genscope/wasm/internal/bridge"
	"github.com/genscope/genscope/wasm/internal/common"
)

func main() {
	kustomize.RefuseNetwork()
	bridge.Serve(kustomize.Operations(), common.Operations())
}
