// Package redact takes the credentials out of files, so that they can be stored or shared.
package redact

import "github.com/genscope/genscope/core/api"

// Files replaces each credential, on both sides of a workspace, with a placeholder. Every line keeps its number, valid
// files stay valid, and redacting the result again changes nothing.
var Files = api.Define("redact", redactFiles)

// Operations returns what this package adds to an [api.Engine].
func Operations() []api.Operation { return []api.Operation{Files} }

// Options say what the user has decided, and what earlier versions of the files showed.
type Options struct {
	Keep []string `json:"keep,omitempty"` // the IDs of the omissions to put back
	// SecretFiles are those of an earlier result, under their present names. Such a file stays a Secret's source when
	// it is moved, or no longer listed.
	SecretFiles map[string]SecretUse `json:"secretFiles,omitempty"`
}

// SecretUse says how a kustomization makes a Secret of a file.
type SecretUse string

// The values of [SecretUse].
const (
	UsePatch      SecretUse = "patch"
	UseClusterEnv SecretUse = "cluster-env"
	UseEnv        SecretUse = "env"
	UseContent    SecretUse = "content"
)

// Result holds the files that had credentials. All others are safe as they are.
type Result struct {
	Files       []api.File           `json:"files"`  // each replaces the file of its name
	Before      []api.File           `json:"before"` // the same, on the earlier side of a comparison
	Omissions   []Omission           `json:"omissions"`
	SecretFiles map[string]SecretUse `json:"secretFiles" conceal:"never"`
	// SuffixesDiffer says that an input of a Kustomize generator changed, and so will the hash in the generated name.
	SuffixesDiffer bool `json:"suffixesDiffer"`
}

// Omission is one value that was left out. It lasts up to EndLine and EndColumn.
type Omission struct {
	api.Position
	EndLine int    `json:"endLine"`
	ID      string `json:"id"`             // stays the same while other lines are edited
	What    string `json:"what"`           // such as "a Secret's value"
	Key     string `json:"key,omitempty"`  // what the value is called
	Kept    bool   `json:"kept,omitempty"` // it was put back
}
