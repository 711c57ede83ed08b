//go:build js && wasm

// Command selector is the WebAssembly module for selectors, validation, the lab and lessons.
package main

import (
	"github.com/genscope/genscope/core/lab"
	"github.com/genscope/genscope/core/selector"
	"github.com/genscope/genscope/wasm/internal/bridge"
	"github.com/genscope/genscope/wasm/internal/common"
)

func main() {
	bridge.Serve(append(selector.Operations(), selector.Hover), lab.Operations(), common.Operations())
}
