package compare

import (
	"fmt"
	"slices"
	"strings"

	"github.com/genscope/genscope/core/api"
	"github.com/genscope/genscope/core/kustomize/internal/model"
)

// changedAt returns the changes at or below a path.
func (p *pair) changedAt(path string) []model.FieldChange {
	return slices.DeleteFunc(slices.Clone(p.Fields), func(change model.FieldChange) bool {
		rest, below := strings.CutPrefix(change.Path, path)
		return !below || rest != "" && rest[0] != '.' && rest[0] != '['
	})
}

func (c *comparison) warn(code api.Code, at api.Position, message, hint string) {
	c.diagnostics = append(c.diagnostics, api.Diagnostic{Severity: api.Warning, Code: code, Position: at, Message: message, Hint: hint})
}

func (c *comparison) refuse(p *pair, code api.Code, at api.Position, reason, hint string) {
	p.Refused = reason
	c.warn(code, at, fmt.Sprintf("the API server will refuse the change to %s: %s", p.Object, reason), hint)
}

// checkImmutable is for an object that keeps its name.
func (c *comparison) checkImmutable(p *pair) {
	if !p.before.IsConfig() || !p.after.IsConfig() {
		return
	}
	const hint = "Let it have a suffix, so that a change makes a new object, or delete it before applying."
	switch before, after := p.before.Now(), p.after.Now(); {
	case p.Kind == "Secret" && before.SecretType() != after.SecretType():
		c.refuse(p, model.CodeImmutableChange, c.after.At(p.after), "type: field is immutable", hint)
	case before.Immutable && len(p.Keys) > 0:
		c.refuse(p, model.CodeImmutableChange, c.after.At(p.after), "data: Forbidden: field is immutable when `immutable` is set", hint)
	case before.Immutable && !after.Immutable:
		c.refuse(p, model.CodeImmutableChange, c.after.At(p.after), "immutable: Forbidden: field is immutable when `immutable` is set", hint)
	}
}

var fixedSelectors = []string{"Deployment", "ReplicaSet", "DaemonSet", "StatefulSet", "Job"}

func (c *comparison) checkSelector(p *pair) {
	changes := p.changedAt("spec.selector")
	if len(changes) == 0 {
		return
	}
	label := strings.TrimPrefix(strings.TrimPrefix(changes[0].Path, "spec.selector."), "matchLabels.")
	at, byLabels := c.after.labelAt(label)
	if !byLabels {
		at, byLabels = c.before.labelAt(label)
	}
	hint := "Keep the selector, or delete the object before applying."
	if byLabels {
		hint = "commonLabels, and labels with includeSelectors, go into selectors too. Put " + label + " under labels, without includeSelectors."
	} else if at = c.after.At(p.after); p.after.Source != nil {
		at = p.after.Source.At("spec", "selector")
	}
	switch group := p.after.GetGvk().Group; {
	case slices.Contains(fixedSelectors, p.Kind) && (group == "apps" || group == "batch"):
		c.refuse(p, model.CodeSelectorChange, at, "spec.selector: field is immutable", hint)
	case p.Kind == "Service" && group == "" && byLabels:
		c.warn(model.CodeSelectorChange, at, fmt.Sprintf("the selector of %s changes, and it will find only Pods with the new labels", p.Object), hint)
	}
}

// labelAt finds the outermost layer that puts a label into selectors.
func (s side) labelAt(label string) (api.Position, bool) {
	for _, layer := range slices.Backward(s.Plan.Layers) {
		if _, found := layer.Spec.CommonLabels[label]; found { //nolint:staticcheck // still built
			return s.Plan.At(layer, "commonLabels", label), true
		}
		for i, labels := range layer.Spec.Labels {
			if _, found := labels.Pairs[label]; found && labels.IncludeSelectors {
				return s.Plan.At(layer, "labels", i, "pairs", label), true
			}
		}
	}
	return api.Position{}, false
}
