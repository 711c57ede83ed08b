// Package appset expands Argo CD ApplicationSets as the controller does, and explains the result.
package appset

import (
	"slices"

	"github.com/genscope/genscope/core/api"
)

// Operations returns what this package adds to an [api.Engine].
func Operations() []api.Operation {
	return slices.Concat(clusterOperations(), diffOperations(), completeOperations())
}
