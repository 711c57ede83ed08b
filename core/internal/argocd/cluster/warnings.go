package cluster

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/genscope/genscope/core/api"
	"github.com/genscope/genscope/internal/spelling"
)

// The codes of Secrets that do not give the clusters that were meant.
const (
	CodeMissingClusterLabel  api.Code = "missing-cluster-label"
	CodeSecretElsewhere      api.Code = "secret-in-other-namespace"
	CodeNotASecret           api.Code = "not-a-secret"
	CodeRepeatedSecret       api.Code = "repeated-secret"
	CodeDuplicateClusterName api.Code = "duplicate-cluster-name"
	CodeDecodedData          api.Code = "decoded-data"
	CodeUnknownClusterValue  api.Code = "unknown-cluster-value"
)

func (r *reader) ignoreUnlabelled(c *Cluster) {
	secretType, isTyped := c.Labels[TypeLabel]
	reason := "it has no label " + TypeLabel + ": " + TypeCluster
	if isTyped {
		reason = fmt.Sprintf("its label %s is %q, not %q", TypeLabel, secretType, TypeCluster)
	}
	isOfOtherUse := slices.Contains([]string{"repository", "repo-creds", "repository-write", "repo-write-creds", "scm-creds"}, secretType)
	if c.Namespace != "" && c.Namespace != r.Namespace && !isTyped {
		return // nothing ties it to Argo CD
	}
	r.Ignored = append(r.Ignored, c.ignored(reason))
	if isOfOtherUse {
		return
	}
	r.add(CodeMissingClusterLabel, func() api.Diagnostic {
		d := api.Diagnostic{
			Position: c.LabelAt(TypeLabel),
			Message:  fmt.Sprintf("Argo CD ignores the Secret %s: %s", cmp.Or(c.Secret, c.Title()), reason),
			Hint:     "If it is a cluster, give it the label " + TypeLabel + ": " + TypeCluster + ".",
		}
		if _, misplaced := c.Annotations[TypeLabel]; misplaced {
			d.Hint = "It has that as an annotation. Move it to the labels."
		}
		return d
	})
}

func (r *reader) ignoreElsewhere(c *Cluster) {
	reason := fmt.Sprintf("it is in the namespace %s, and Argo CD reads only its own, %s", c.Namespace, r.Namespace)
	r.Ignored = append(r.Ignored, c.ignored(reason))
	r.add(CodeSecretElsewhere, func() api.Diagnostic {
		return api.Diagnostic{
			Position: c.Object.At("metadata", "namespace"),
			Message:  fmt.Sprintf("Argo CD ignores the Secret %s: %s", cmp.Or(c.Secret, c.Title()), reason),
			Hint:     fmt.Sprintf("Move it to %s, or state that Argo CD runs in %s (--argocd-namespace).", r.Namespace, c.Namespace),
		}
	})
}

func (r *reader) ignoreOtherKind(c *Cluster) {
	r.Ignored = append(r.Ignored, c)
	r.add(CodeNotASecret, func() api.Diagnostic {
		return api.Diagnostic{
			Position: c.Object.At("kind"),
			Message:  fmt.Sprintf("%s is no cluster: %s", cmp.Or(c.Secret, c.Title()), c.Ignored),
			Hint:     "Write kind: Secret.",
		}
	})
}

// replace returns which of two manifests of one Secret counts: the later, as when they are applied in order.
func (r *reader) replace(earlier, later *Cluster) *Cluster {
	if later.Name == "" && later.Server == "" {
		earlier, later = later, earlier // a patch, which only Kustomize can apply
	}
	if earlier.Equal(later) {
		return later
	}
	r.Ignored = append(r.Ignored, earlier.ignored("another manifest of the Secret "+later.Secret+" replaces it"))
	r.add(CodeRepeatedSecret, func() api.Diagnostic {
		return api.Diagnostic{
			Position: later.Object.At("metadata", "name"),
			Message:  fmt.Sprintf("the Secret %s is given twice, and only this one counts", later.Secret),
			Hint:     "If they are two clusters, give each Secret a metadata.name of its own. If one is a Kustomize patch, build first (-k).",
			Related:  []api.Related{{Message: "the one that is replaced", Position: earlier.Object.At("metadata", "name")}},
		}
	})
	return later
}

func (r *reader) warnOfSharedNames() {
	for i := 1; i < len(r.Clusters); i++ {
		first, second := r.Clusters[i-1], r.Clusters[i]
		if first.Name != second.Name {
			continue
		}
		r.add(CodeDuplicateClusterName, func() api.Diagnostic {
			return api.Diagnostic{
				Position: second.At(),
				Message: fmt.Sprintf("%s and %s both have the cluster name %q",
					cmp.Or(first.Secret, first.Server), cmp.Or(second.Secret, second.Server), second.Name),
				Hint: "Where a selector matches both, Argo CD drops one in silence, and which one can change. " +
					"Give each cluster a name of its own.",
				Related: []api.Related{{Message: "the other cluster of that name", Position: first.At()}},
			}
		})
	}
}

func (r *reader) noteAssumptions() {
	var decoded []*Cluster
	for _, c := range r.Clusters {
		if c.holdsDecoded {
			decoded = append(decoded, c)
		}
		if len(c.Unknown) == 0 {
			continue
		}
		r.add(CodeUnknownClusterValue, func() api.Diagnostic {
			return api.Diagnostic{
				Severity: api.Note, Position: c.At(),
				Message: fmt.Sprintf("the %s %s does not show the cluster's %s, so \"unknown\" stands in", c.Source, c.Secret, spelling.List(c.Unknown)),
				Hint:    "For the real values, give the output of: argocd cluster list -o yaml",
			}
		})
	}
	if len(decoded) == 0 {
		return
	}
	titles := make([]string, len(decoded))
	for i, c := range decoded {
		titles[i] = strings.TrimSpace(c.Title())
	}
	r.diagnostics = append(r.diagnostics, api.Diagnostic{
		Severity: api.Note, Code: CodeDecodedData, Position: decoded[0].Object.KeyAt("data"),
		Message: fmt.Sprintf("the data of %s is not base64, and is read as plain text", spelling.List(titles)),
		Hint:    "To apply such a Secret, write stringData in place of data.",
	})
}
