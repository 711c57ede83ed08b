//go:build !js

package lab

// A native program gets the tools that the lab asks for. In a browser they are modules of their own.
import (
	_ "github.com/genscope/genscope/core/appset"
	_ "github.com/genscope/genscope/core/kustomize"
)
