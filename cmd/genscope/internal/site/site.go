// Package site holds the playground's files, in a binary that was built with them.
package site

import (
	"embed"
	"io/fs"
)

// In the source tree the folder is empty. `make binary` lays the site over it, with go build's -overlay.
//
//go:embed all:packed
var files embed.FS

// Embedded returns the site. After a plain go build or go install there are none.
func Embedded() fs.FS {
	packed, _ := fs.Sub(files, "packed") // fails only for a malformed name
	return packed
}
