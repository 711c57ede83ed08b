// Package model holds the options, results and codes of the Kustomize operations.
package model

import "github.com/genscope/genscope/core/api"

// Options says what to build.
type Options struct {
	// Dir is the folder that holds the kustomization. The default is the top of the tree.
	Dir string `json:"dir,omitempty"`
	// ShowSecrets puts the values of Secrets in the result. Without it they are masked, and YAML cannot be applied.
	ShowSecrets bool `json:"showSecrets,omitempty"`
	// SkipExternal builds without the remote files, Helm charts and plugins that Rendered does not stand in for.
	SkipExternal bool `json:"skipExternal,omitempty"`
	// Rendered maps the ID of an [External] to the file that holds its output.
	Rendered map[string]string `json:"rendered,omitempty"`
}

// ShowsSecrets tells the engine to mask nothing in the result.
func (o Options) ShowsSecrets() bool { return o.ShowSecrets }

// Result is a built tree.
type Result struct {
	YAML       string     `json:"yaml" conceal:"never"` // with ShowSecrets, the bytes of kustomize build
	Incomplete bool       `json:"incomplete"`           // an External was left out
	Externals  []External `json:"externals"`
}

// ExternalKind says what an [External] would need.
type ExternalKind string

// The kinds of [External].
const (
	ExternalRemote ExternalKind = "remote"
	ExternalHelm   ExternalKind = "helm"
	ExternalPlugin ExternalKind = "plugin"
)

// External is a part of a tree that would have to be fetched or executed, which genscope never does.
type External struct {
	ID         string       `json:"id"` // the address, the chart's release or name, or the plugin's Kind/name
	Kind       ExternalKind `json:"kind"`
	Suppliable bool         `json:"suppliable"` // a file can stand in for it; not so for what transforms other objects
	Supplied   bool         `json:"supplied"`
	At         api.Position `json:"at"`
}
