package lint

import (
	"github.com/genscope/genscope/core/api"
	"github.com/genscope/genscope/core/kustomize/internal/model"
)

func brokenReferences(s subject) (diagnostics []api.Diagnostic) {
	for _, r := range s.references {
		if r.Works() || r.Outcome == model.OutcomePlainText {
			continue
		}
		d := warn(model.CodeNotRewritten, r.At, r.Cause+"\n"+r.Fix, "%s still refers to %s, and not to a generated name", r.From, r.Built)
		if r.Outcome == model.OutcomeSimilarName {
			d.Severity = api.Note // the object may well exist in the cluster
		}
		d.Related, d.Snippet = r.Related, r.Snippet
		diagnostics = append(diagnostics, d)
	}
	return diagnostics
}
