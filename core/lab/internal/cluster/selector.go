package cluster

import "github.com/genscope/genscope/core/internal/match"

// selector keeps what is asked of a selector again and again.
type selector struct {
	requirements match.Selector
	required     []match.Label
	text         string
	weight       int // the work of one match
}

func newSelector(requirements match.Selector) selector {
	text := requirements.String()
	return selector{requirements, requirements.Required(), text, 1 + len(text)/(4*bytesPerWork)}
}

func workloadSelector(value any) selector {
	requirements, _ := match.FromLabelSelector(value) // checked when the object was admitted
	return newSelector(requirements)
}

func serviceSelector(value any) selector { return newSelector(match.FromMap(match.Labels(value))) }

func (s selector) matches(labels map[string]string) bool { return s.requirements.Matches(labels) }

func (s selector) whyNot(labels map[string]string) string {
	for _, verdict := range s.requirements.Explain(labels) {
		if !verdict.Matched {
			return verdict.Reason
		}
	}
	return ""
}
