package scheduling

import (
	"fmt"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/selection"

	"github.com/genscope/genscope/core/internal/manifest"
	"github.com/genscope/genscope/core/internal/match"
)

// NameField is the one field that matchFields can ask about.
const NameField = "metadata.name"

// NodeTerm is one item of nodeSelectorTerms. All its requirements must hold, and with none it matches no Node.
type NodeTerm struct {
	Labels, Fields match.Selector
	Fault          *match.Error // why it cannot be used, and so matches no Node
}

// NodeTerms match a Node if any one of them does.
type NodeTerms []NodeTerm

var nodeOperators = map[string]struct {
	ours   match.Operator
	theirs selection.Operator
}{
	"In": {match.In, selection.In}, "NotIn": {match.NotIn, selection.NotIn},
	"Exists": {match.Exists, selection.Exists}, "DoesNotExist": {match.DoesNotExist, selection.DoesNotExist},
	"Gt": {match.GreaterThan, selection.GreaterThan}, "Lt": {match.LessThan, selection.LessThan},
}

// ReadNodeTerms reads the list under nodeSelectorTerms. It never returns nil.
func ReadNodeTerms(list any) NodeTerms {
	terms := NodeTerms{}
	for _, item := range manifest.List(list) {
		terms = append(terms, readNodeTerm(item))
	}
	return terms
}

func readNodeTerm(value any) (term NodeTerm) {
	if term.Labels, term.Fault = readNodeRequirements(value, "matchExpressions"); term.Fault == nil {
		term.Fields, term.Fault = readNodeRequirements(value, "matchFields")
	}
	return term
}

func readNodeRequirements(term any, list string) (selector match.Selector, fault *match.Error) {
	written, fault := match.Decode(map[string]any{"matchExpressions": manifest.Get(term, list)})
	if fault != nil {
		fault.Field[0] = list
		return nil, fault
	}
	for i, e := range written.MatchExpressions {
		if fault := checkNodeRequirement(e, list == "matchFields"); fault != nil {
			fault.Field = []any{list, i}
			return nil, fault
		}
		r := match.NewRequirement(e.Key, nodeOperators[e.Operator].ours, e.Values...)
		r.Field = []any{list, i}
		selector = append(selector, r)
	}
	return selector, nil
}

func checkNodeRequirement(e match.Expression, isField bool) *match.Error {
	operator, known := nodeOperators[e.Operator]
	switch {
	case !known:
		return &match.Error{
			Message: fmt.Sprintf("%q is not a valid node selector operator", e.Operator),
			Hint:    "The operators are In, NotIn, Exists, DoesNotExist, Gt and Lt.",
		}
	case isField && (e.Key != NameField || len(e.Values) != 1 || e.Operator != "In" && e.Operator != "NotIn"):
		return &match.Error{Message: "matchFields takes only metadata.name, with In or NotIn and one value"}
	case isField:
		return nil
	}
	// One value at a time: apimachinery's message for many bad values takes quadratic time to write.
	batches := [][]string{e.Values}
	if len(e.Values) > 1 && (operator.ours == match.In || operator.ours == match.NotIn) {
		batches = slices.Collect(slices.Chunk(e.Values, 1))
	}
	for _, values := range batches {
		if _, err := labels.NewRequirement(e.Key, operator.theirs, values[:min(len(values), 2)]); err != nil {
			return &match.Error{
				Message: match.InServerWords(err.Error()),
				Hint:    "In and NotIn take one value or more, Exists and DoesNotExist none, and Gt and Lt one whole number in quotes.",
			}
		}
	}
	return nil
}

// Explain says whether the term matches a Node, and why.
func (t NodeTerm) Explain(name string, labels map[string]string) (matched bool, reason string) {
	switch {
	case t.Fault != nil:
		return false, "it is invalid: " + t.Fault.Message
	case len(t.Labels)+len(t.Fields) == 0:
		return false, "it is empty, and an empty term matches no Node"
	}
	var met, failed []string
	for _, verdict := range append(t.Labels.Explain(labels), t.Fields.Explain(map[string]string{NameField: name})...) {
		if verdict.Matched {
			met = append(met, verdict.Reason)
		} else {
			failed = append(failed, verdict.Reason)
		}
	}
	if len(failed) > 0 {
		return false, strings.Join(failed, ", and ")
	}
	return true, strings.Join(met, ", and ")
}

// Explain says whether any term matches a Node, and why.
func (terms NodeTerms) Explain(name string, labels map[string]string) (matched bool, reason string) {
	if len(terms) == 0 {
		return false, "nodeSelectorTerms is empty, and so matches no Node"
	}
	reasons := make([]string, len(terms))
	for i, term := range terms {
		if matched, reasons[i] = term.Explain(name, labels); len(terms) > 1 {
			reasons[i] = fmt.Sprintf("term %d: %s", i+1, reasons[i])
		}
		if matched {
			return true, reasons[i]
		}
	}
	return false, strings.Join(reasons, "; ")
}

// String writes the terms as -l strings, with "or" between them.
func (terms NodeTerms) String() string {
	var usable []string
	for _, term := range terms {
		if term.Fault == nil && len(term.Labels)+len(term.Fields) > 0 {
			usable = append(usable, slices.Concat(term.Labels, term.Fields).String())
		}
	}
	if len(usable) == 0 {
		return "no term that can match: no Nodes"
	}
	return "Nodes with " + strings.Join(usable, ", or with ")
}

type preferredNodeTerm struct {
	NodeTerm
	weight int
}

func (p *Pod) readNodeAffinity(affinity any) {
	if required := manifest.Get(affinity, requiredField); required != nil {
		p.NodeTerms = ReadNodeTerms(manifest.Get(required, "nodeSelectorTerms"))
	}
	for _, item := range manifest.List(affinity, preferredField) {
		term := readNodeTerm(manifest.Get(item, "preference"))
		p.preferredNodes = append(p.preferredNodes, preferredNodeTerm{term, whole(item, "weight")})
	}
}

func (p *Pod) checkLabels(node *Node) (checks []Check) {
	const refusal = "node(s) didn't match Pod's node affinity/selector"
	if len(p.NodeSelector) > 0 {
		check := Check{Rule: NodeSelector, Field: manifest.Path{"nodeSelector"}, refusal: refusal}
		check.Passed, check.Reason = NodeTerm{Labels: p.NodeSelector}.Explain(node.Name, node.Labels)
		checks = append(checks, check)
	}
	if p.NodeTerms != nil {
		check := Check{Rule: NodeAffinity, Field: manifest.Path{"affinity", "nodeAffinity", requiredField}, refusal: refusal}
		check.Passed, check.Reason = p.NodeTerms.Explain(node.Name, node.Labels)
		checks = append(checks, check)
	}
	for i, term := range p.preferredNodes {
		check := Check{Rule: NodeAffinity, Preferred: true, Field: manifest.Path{"affinity", "nodeAffinity", preferredField, i}}
		if check.Passed, check.Reason = term.Explain(node.Name, node.Labels); check.Passed {
			check.score = term.weight
		}
		check.Reason += fmt.Sprintf(" (weight %d)", term.weight)
		checks = append(checks, check)
	}
	return checks
}

// namedNodes returns the only Nodes that the scheduler looks at, when every term asks for one by name.
func (p *Pod) namedNodes() (names map[string]bool, narrowed bool) {
	names = map[string]bool{}
	for _, term := range p.NodeTerms {
		var wanted []string
		for _, r := range term.Fields {
			if r.Operator == match.In {
				wanted = append(wanted, r.Values[0])
			}
		}
		switch wanted = slices.Compact(wanted); len(wanted) {
		case 0:
			return nil, false
		case 1:
			names[wanted[0]] = true
		}
	}
	return names, len(p.NodeTerms) > 0
}
