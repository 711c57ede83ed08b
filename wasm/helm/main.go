//go:build js && wasm

// Command helm is the WebAssembly module for charts. It only answers what the other modules ask.
package main

import (
	_ "github.com/genscope/genscope/core/helm"
	"github.com/genscope/genscope/wasm/internal/bridge"
)

func main() { bridge.Serve() }
