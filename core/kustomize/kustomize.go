// Package kustomize builds Kustomize trees with the real library, and explains what their generators made.
package kustomize

import "github.com/genscope/genscope/core/api"

// Operations returns what this package adds to an [api.Engine].
func Operations() []api.Operation { return nil }
