package paste

import "github.com/genscope/genscope/core/api"

// Kind is the main thing that a file holds.
type Kind int

// The kinds.
const (
	Unknown Kind = iota
	ApplicationSet
	Kustomization
	Fleet
	Objects
)

// KindOf says what a file mainly holds, by its words if it does not parse.
func KindOf(w *api.Workspace, file api.File) Kind {
	switch t := tallyOf(w, file); {
	case t.ApplicationSets > 0:
		return ApplicationSet
	case t.Kustomizations > 0:
		return Kustomization
	case t.Clusters > 0:
		return Fleet
	case t.Applications+t.Objects+t.fixtures > 0:
		return Objects
	}
	return Unknown
}
