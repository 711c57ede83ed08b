package api

import "unicode/utf8"

// Role says how a file came to be in a request, which decides how strictly it is read.
type Role string

const (
	// RoleInput is a file that the user named or pasted. Whatever is wrong with it is reported.
	RoleInput Role = ""
	// RoleFound is a file met in a folder. It is read only if it looks like a manifest that the operation needs.
	RoleFound Role = "found"
	// RoleAsset is read only when something refers to it, such as a git generator or a kustomization.
	RoleAsset Role = "asset"
)

// File is one named input. Its content is Text or, when that is not UTF-8, Base64.
type File struct {
	Name   string `json:"name"` // a path with forward slashes
	Text   string `json:"text,omitempty" conceal:"never"`
	Base64 []byte `json:"base64,omitempty"`
	Role   Role   `json:"role,omitempty"`
}

// NewFile returns an input whose content survives a trip through JSON.
func NewFile(name string, content []byte) File {
	if utf8.Valid(content) {
		return File{Name: name, Text: string(content)}
	}
	return File{Name: name, Base64: content}
}

// Content returns the file's bytes, whichever field holds them.
func (f File) Content() string {
	if len(f.Base64) > 0 {
		return string(f.Base64)
	}
	return f.Text
}
