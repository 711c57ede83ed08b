// Package selector evaluates, explains and validates Kubernetes label selectors.
package selector

import "github.com/genscope/genscope/core/api"

// Operations returns what this package adds to an [api.Engine].
func Operations() []api.Operation { return nil }
