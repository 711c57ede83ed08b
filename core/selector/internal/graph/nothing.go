package graph

import (
	"fmt"
	"strings"

	"github.com/genscope/genscope/core/api"
)

// CodeSelectsNothing is given for a Service or a policy whose selector matches no Pod in the input.
const CodeSelectsNothing api.Code = "selects-nothing"

func selectsNothing(b *builder, s *scope, c *chooser) *api.Diagnostic {
	if c.controls || len(c.selector) == 0 || len(c.selected) > 0 {
		return nil
	}
	d := &api.Diagnostic{Code: CodeSelectsNothing, Message: fmt.Sprintf("%s selects no Pods in namespace %s", c.Ref, s.name)}
	miss, reasons := b.nearestMiss(s, c)
	// Several namespaces often hold the same application, so a slip in this one is the likelier cause.
	if other, t := b.matchElsewhere(s, c); t != nil && (miss == nil || miss.Ref.Name != t.Ref.Name) {
		d.Hint = fmt.Sprintf("%s matches, but it is in namespace %s, and a selector looks only in its own.", t.Ref, other.name)
		d.Related = []api.Related{b.labelsOf(t)}
		return d
	}
	switch {
	case miss != nil:
		d.Hint = fmt.Sprintf("The nearest miss is %s: %s.", miss.Ref, strings.Join(reasons, "; "))
		d.Related = []api.Related{b.labelsOf(miss)}
		if miss.kind != "Pod" && c.selector.Matches(miss.Labels([]any{"metadata", "labels"})) {
			d.Hint += " Its own labels match, but only those of its Pod template count."
		}
	case len(s.targets) == 0:
		d.Hint = "The input has no Pods or workloads in that namespace."
	default:
		d.Hint = "Compare the selector with the labels of the Pod template."
	}
	return d
}

// nearestMiss gives up once the hints have had their share of work, as matchElsewhere does.
func (b *builder) nearestMiss(s *scope, c *chooser) (nearest *target, reasons []string) {
	work := 0
	for _, r := range c.selector {
		work += (1+len(r.Values))*len(s.targets) + s.labelCount
	}
	if b.hintWork+work > maxHintWork {
		return nil, nil
	}
	b.hintWork += work
	sets := make([]map[string]string, len(s.targets))
	for i, t := range s.targets {
		sets[i] = t.labels
	}
	miss, found := c.selector.NearestMiss(sets)
	if !found {
		return nil, nil
	}
	for _, verdict := range miss.Failed {
		reasons = append(reasons, verdict.Reason)
	}
	return s.targets[miss.Index], reasons
}

func (b *builder) matchElsewhere(home *scope, c *chooser) (*scope, *target) {
	for _, s := range b.scopes {
		if b.hintWork++; b.hintWork > maxHintWork {
			break
		}
		if found := s.find(c.selection, &b.hintWork); s != home && len(found) > 0 {
			return s, s.targets[found[0]]
		}
	}
	return nil, nil
}
