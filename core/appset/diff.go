package appset

import "github.com/genscope/genscope/core/api"

func diffOperations() []api.Operation { return nil }
