package failure

import (
	"github.com/genscope/genscope/core/api"
	"github.com/genscope/genscope/core/kustomize/internal/library"
	"github.com/genscope/genscope/core/kustomize/internal/mask"
	"github.com/genscope/genscope/core/kustomize/internal/model"
)

func diagnose(b *library.Build) api.Diagnostic {
	return api.Diagnostic{Severity: api.Error, Code: model.CodeBuildFailed, Message: mask.Message(b, b.Err.Error())}
}
