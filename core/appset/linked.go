//go:build !js

package appset

// A native program gets the tools that sources are rendered with. In a browser they are modules of their own.
import _ "github.com/genscope/genscope/core/kustomize"
