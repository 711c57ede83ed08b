// Package redact takes the credentials out of files, so that they can be stored or shared.
package redact

import "github.com/genscope/genscope/core/api"

// Operations returns what this package adds to an [api.Engine].
func Operations() []api.Operation { return nil }
