//go:build !js

package repo

// A native program gets the tools that sources are rendered with. In a browser they are modules of their own.
import (
	_ "github.com/genscope/genscope/core/helm"
	_ "github.com/genscope/genscope/core/jsonnet"
	_ "github.com/genscope/genscope/core/kustomize"
)
