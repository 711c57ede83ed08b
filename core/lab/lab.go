// Package lab runs kubectl commands on a small simulated cluster.
package lab

import "github.com/genscope/genscope/core/api"

// Operations returns what this package adds to an [api.Engine].
func Operations() []api.Operation { return nil }
