//go:build js && wasm

// Command appset is the WebAssembly module for ApplicationSets.
package main

import (
	"github.com/genscope/genscope/core/appset"
	"github.com/genscope/genscope/wasm/internal/bridge"
	"github.com/genscope/genscope/wasm/internal/common"
)

func main() {
	bridge.Serve(appset.Operations(), common.Operations())
}
