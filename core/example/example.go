// Package example makes examples of a documentation page's code blocks: it names each block, and groups it with the
// others that it needs. The embed and genscope docs both go by it.
package example

import (
	"slices"

	"github.com/genscope/genscope/core/api"
	"github.com/genscope/genscope/core/paste"
)

// CodeNoExample is given when a block is to be run or compared, and belongs to no example.
const CodeNoExample api.Code = "no-example"

// Open returns the example of one block, with stand-ins for what the page does not show.
var Open = api.Define("example", open)

// Operations returns what this package adds to an [api.Engine]. They serve the embed alone.
func Operations() []api.Operation { return []api.Operation{Open} }

// Page is the code blocks of one page, in order.
type Page struct {
	Blocks []Block `json:"blocks"`
	Site   Shared  `json:"site,omitzero"`
}

// Block is one code block.
type Block struct {
	Text     string `json:"text"`
	Language string `json:"language,omitempty"`
	Title    string `json:"title,omitempty"`
	Marks    string `json:"marks,omitempty"`   // the words after "genscope:" in a comment above it
	Section  int    `json:"section,omitempty"` // how many headings come before it
}

// Shared is what the examples of a site have in common.
type Shared struct {
	Fleet      string `json:"fleet,omitempty"`      // cluster Secrets, and any fixtures
	Repository string `json:"repository,omitempty"` // a list of paths, or the output of tree
	Template   string `json:"template,omitempty"`   // for generators that are shown without one
}

// Example is all that one block needs to run.
type Example struct {
	Tool       paste.View `json:"tool"`
	Files      []File     `json:"files"`                // the block's own is the first
	Dir        string     `json:"dir,omitempty"`        // the folder to build
	Repository string     `json:"repository,omitempty"` // the folder that git generators read
	Selector   string     `json:"selector,omitempty"`
	Tabs       []string   `json:"tabs,omitempty"` // those of the result that the author chose

	mayLackFiles bool // it is wrong on purpose, perhaps in that way
}

// File is one file of an [Example], and where it comes from.
type File struct {
	File     api.File `json:"file"`
	Block    int      `json:"block"`          // its index in the page, or one of the values below
	Line     int      `json:"line,omitempty"` // how many lines of the block come before it
	Hidden   bool     `json:"hidden,omitempty"`
	ReadOnly bool     `json:"readOnly,omitempty"`
}

// The values of [File.Block] for a file that is in no block.
const (
	StandIn = -1 - iota
	SiteFleet
	SiteRepository
	SiteTemplate
)

// Inputs returns the files as a request takes them.
func (e *Example) Inputs() []api.File {
	files := make([]api.File, len(e.Files))
	for i, file := range e.Files {
		files[i] = file.File
	}
	return files
}

// Holds says whether a block gave the example a file.
func (e *Example) Holds(block int) bool {
	return slices.ContainsFunc(e.Files, func(file File) bool { return file.Block == block })
}

func (e *Example) find(name string) *File {
	if at := slices.IndexFunc(e.Files, func(file File) bool { return file.File.Name == name }); at >= 0 {
		return &e.Files[at]
	}
	return nil
}

// OpenOptions are those of [Open].
type OpenOptions struct {
	Page
	Block int `json:"block"`
}

func open(w *api.Workspace, o OpenOptions) (*Example, []api.Diagnostic) {
	examples := Read(w, o.Page).Examples
	at := slices.IndexFunc(examples, func(e *Example) bool { return e.Files[0].Block == o.Block })
	if at < 0 {
		at = slices.IndexFunc(examples, func(e *Example) bool { return e.Holds(o.Block) })
	}
	if at < 0 {
		return nil, []api.Diagnostic{{
			Severity: api.Error, Code: CodeNoExample, Message: "this block holds nothing that genscope runs",
			Hint: "It runs an ApplicationSet or a part of one, a kustomization, and Kubernetes objects.",
		}}
	}
	examples[at].AddStandIns(w)
	return examples[at], nil
}
