// Package common lists the operations that each tool's module has, so that the page loads no module for them alone.
package common

import (
	"slices"

	"github.com/genscope/genscope/core/api"
	"github.com/genscope/genscope/core/edit"
	"github.com/genscope/genscope/core/example"
	"github.com/genscope/genscope/core/glossary"
	"github.com/genscope/genscope/core/paste"
	"github.com/genscope/genscope/core/redact"
)

// Operations returns them.
func Operations() []api.Operation {
	return slices.Concat(redact.Operations(), edit.Operations(), paste.Operations(), example.Operations(), glossary.Operations())
}
