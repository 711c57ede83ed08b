// Package api is the envelope that every genscope tool shares: files go into a [Workspace], an [Op] runs on it, and a
// result comes back with its [Diagnostic] list. An [Engine] does the same by name, for shells that speak JSON.
//
// It links no tool, so a WebAssembly module pays only for the operations that it registers.
package api
