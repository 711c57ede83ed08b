package appset

import "github.com/genscope/genscope/core/api"

func clusterOperations() []api.Operation { return nil }
