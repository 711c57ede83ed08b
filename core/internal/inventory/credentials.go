package inventory

import (
	"github.com/genscope/genscope/core/internal/credential"
	"github.com/genscope/genscope/core/internal/manifest"
)

// WithoutCredentials returns a copy of the object in which every Secret, however deep, has lost its values.
func (i Item) WithoutCredentials() map[string]any {
	return manifest.Map(credential.HideSecrets(i.Object.Fields, func(string, any) any { return nil }))
}
