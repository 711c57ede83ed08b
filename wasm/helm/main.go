//go:build js && wasm

// Command helm is the WebAssembly module for charts. It only answers what the other modules ask.
package main

import (
	"log/slog"

	_ "github.com/genscope/genscope/core/helm"
	"github.com/genscope/genscope/wasm/internal/bridge"
)

func main() {
	slog.SetDefault(slog.New(slog.DiscardHandler)) // Helm logs values, which may be credentials
	bridge.Serve()
}
