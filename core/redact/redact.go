// Package redact takes the credentials out of files, so that they can be stored or shared.
package redact

import "github.com/genscope/genscope/core/api"

// Files replaces each credential, on both sides of a workspace, with a placeholder. Every line keeps its number, valid
// files stay valid, and redacting the result again changes nothing.
var Files = api.Define("redact", redactFiles)

// Operations returns what this package adds to an [api.Engine].
func Operations() []api.Operation { return []api.Operation{Files} }

// Options has no fields yet.
type Options struct{}

// Result holds the files that had credentials. All others are safe as they are.
type Result struct {
	Files     []api.File `json:"files"`  // each replaces the file of its name
	Before    []api.File `json:"before"` // the same, on the earlier side of a comparison
	Omissions []Omission `json:"omissions"`
	// SuffixesDiffer says that an input of a Kustomize generator changed, and so will the hash in the generated name.
	SuffixesDiffer bool `json:"suffixesDiffer"`
}

// Omission is one value that was left out.
type Omission struct {
	api.Position
	What string `json:"what"` // such as "a Secret's value"; never any of the user's text
}
