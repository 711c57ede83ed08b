package appset

import "github.com/genscope/genscope/core/api"

func completeOperations() []api.Operation { return nil }
