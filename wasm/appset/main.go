//go:build js && wasm

// Command appset is the WebAssembly module for ApplicationSets and whole repositories.
package main

import (
	"github.com/genscope/genscope/core/appset"
	"github.com/genscope/genscope/core/repo"
	"github.com/genscope/genscope/wasm/internal/bridge"
	"github.com/genscope/genscope/wasm/internal/common"
)

func main() {
	bridge.Serve(append(appset.Operations(), appset.Hover), repo.Operations(), common.Operations())
}
