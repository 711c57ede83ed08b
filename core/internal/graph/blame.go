package graph

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/genscope/genscope/core/api"
	"github.com/genscope/genscope/core/internal/inventory"
	"github.com/genscope/genscope/core/internal/match"
	"github.com/genscope/genscope/internal/spelling"
)

// suspect is a subject that a selector does not match, and may have been meant to.
type suspect struct {
	*Subject
	evidence, strongest int  // the sum of the signs, and the greatest
	served              bool // another selector of the same kind has it
	failed              int  // requirements
}

// What speaks for a suspect. One strong sign, or two weak ones, makes it likely.
const (
	faint  = 1
	weak   = 2
	strong = 3
	direct = 4

	likely = strong
)

func (s *suspect) note(sign int) { s.evidence, s.strongest = s.evidence+sign, max(s.strongest, sign) }

func (s suspect) rank() int {
	if s.served {
		return s.evidence - s.failed - strong
	}
	return s.evidence - s.failed
}

// suspects weighs one subject of each workload in a scope, and returns them with the likeliest first. It returns false
// once the hints have had their share of work.
func (b *builder) suspects(link *Link, target Target, selector match.Selector, s scope) (all []suspect, searched bool) {
	pools := b.within(target, s, &b.hintWork)
	for _, p := range pools {
		for _, r := range selector {
			b.hintWork += (1+len(r.Values))*len(p.subjects) + len(p.byLabel)
		}
	}
	if b.hintWork > maxHintWork {
		return nil, false
	}
	for _, p := range pools {
		for _, subject := range p.subjects {
			if (subject.Pods == nil || subject.Pods.Leads) && !selector.Matches(subject.Labels) && (link.accepts == nil || link.accepts(subject)) {
				all = append(all, weigh(link, selector, subject, p))
			}
		}
	}
	slices.SortStableFunc(all, func(a, b suspect) int { return b.rank() - a.rank() })
	return all, true
}

func weigh(link *Link, selector match.Selector, subject *Subject, among *pool) suspect {
	s, name := suspect{Subject: subject}, subject.Ref.Name
	if subject.Pods != nil {
		name = subject.Pods.Workload.Name
	}
	// A Service is named after its workload. A policy is not named after its peers, nor a workload after its neighbours.
	if link.Part == "" || link.rule.only {
		s.note(kinship(link.Ref.Name, name))
		s.served = slices.ContainsFunc(subject.selectedBy, func(other *Link) bool { return other.rule == link.rule })
	}
	if misplacedLabels(selector, subject) != "" {
		s.note(direct)
	}
	for i := range selector {
		r := &selector[i]
		switch {
		case !r.Matches(subject.Labels):
			s.failed++
			s.note(slip(r, subject.Labels, name))
		case !wantsValue(r):
		case namesApplication(r.Key):
			s.note(strong)
		case len(among.subjects) > 1 && len(among.byLabel[label{r.Key, subject.Labels[r.Key]}]) == 1:
			s.note(weak)
		default:
			s.note(faint)
		}
	}
	return s
}

func namesApplication(key string) bool {
	return slices.Contains([]string{"app", "name", "app.kubernetes.io/name", "k8s-app", "run"}, key)
}

// slip weighs how easily a requirement that labels fail could have been meant for them.
func slip(r *match.Requirement, labels map[string]string, name string) (evidence int) {
	const valuesTried = 4
	value, present := labels[r.Key]
	if r.Operator == match.Exists && match.SimilarKey(r.Key, labels) != "" {
		return strong
	}
	if !wantsValue(r) {
		return 0
	}
	if !present {
		value, present = labels[match.SimilarKey(r.Key, labels)]
	}
	for _, wanted := range r.Values[:min(len(r.Values), valuesTried)] {
		sum := 0
		if wanted == name {
			sum += strong
		}
		switch {
		case present && value == wanted, keyWithValue(labels, wanted) != "":
			sum += strong
		case present:
			sum += resemblance(wanted, value)
		}
		evidence = max(evidence, sum)
	}
	return evidence
}

// keyWithValue returns a key under which labels have a value. A value such as true says nothing about its key.
func keyWithValue(labels map[string]string, wanted string) (found string) {
	if slices.Contains([]string{"", "true", "false", "yes", "no", "enabled", "disabled", "0", "1"}, wanted) {
		return ""
	}
	for key, value := range labels {
		if value == wanted && !inventory.IsGenerated(key) && (found == "" || key < found) {
			found = key
		}
	}
	return found
}

// resemblance weighs whether one value is a slip for the other. Those that differ only in digits are siblings.
func resemblance(a, b string) int {
	a, b = strings.ToLower(a), strings.ToLower(b)
	letters := func(text string) string {
		return strings.Map(func(r rune) rune {
			if unicode.IsDigit(r) {
				return -1
			}
			return r
		}, text)
	}
	switch shorter := min(len(a), len(b)); {
	case a == b || slices.Equal(words(a), words(b)):
		return strong
	case letters(a) == letters(b):
		return faint
	case shorter > 2 && max(len(a), len(b))-shorter <= 2 && spelling.Distance(a, b) <= 1+shorter/8:
		return strong
	}
	return min(kinship(a, b), weak)
}

func words(name string) []string {
	return strings.FieldsFunc(name, func(r rune) bool { return r == '-' || r == '_' || r == '.' })
}

// kinship weighs whether two names are those of one application, as web-svc and web-deployment are.
func kinship(a, b string) int {
	stem := func(name string) []string {
		return slices.DeleteFunc(words(name), func(word string) bool { return slices.Contains(kindWords, word) })
	}
	short, long := stem(a), stem(b)
	if len(short) > len(long) {
		short, long = long, short
	}
	switch {
	case a == b, len(short) > 0 && slices.Equal(short, long):
		return direct
	case len(short) > 0 && !slices.ContainsFunc(short, func(word string) bool { return !slices.Contains(long, word) }):
		return weak
	}
	return 0
}

var kindWords = strings.Fields(`svc service headless lb nodeport clusterip deploy deployment sts statefulset ds daemonset pod
	pdb budget policy netpol np allow monitor servicemonitor podmonitor metrics`)

// misplacedLabels says so if the selector matches labels that the subject has in a place where they do not count.
func misplacedLabels(selector match.Selector, subject *Subject) string {
	switch {
	case !slices.ContainsFunc(selector, func(r match.Requirement) bool { return wantsValue(&r) }):
	case subject.IsTemplate() && selector.Matches(subject.Item.Labels(inventory.OwnLabels())):
		return "Its own labels match, but only those of its Pod template count."
	case subject.Kind == "Service":
		labels := subject.Item.Labels([]any{"spec", "selector"})
		if !selector.Matches(labels) {
			break
		}
		var pairs []string
		for _, r := range selector {
			if value, present := labels[r.Key]; present && !r.Matches(subject.Labels) {
				pairs = append(pairs, r.Key+": "+value)
			}
		}
		if len(pairs) > 0 {
			return fmt.Sprintf("Its spec.selector matches, but only its own labels count: put %s under its metadata.labels.", spelling.List(pairs))
		}
	}
	return ""
}

// reasons says why a subject is not matched, and where it has the value instead.
func reasons(selector match.Selector, subject *Subject) string {
	var all []string
	for i := range selector {
		r := &selector[i]
		if r.Matches(subject.Labels) {
			continue
		}
		reason := r.Explain(subject.Labels).Reason
		if wantsValue(r) {
			if key := keyWithValue(subject.Labels, r.Values[0]); key != "" {
				reason = strings.TrimSuffix(reason, " ("+key+" is another key)") + fmt.Sprintf(", though %s is %s", key, r.Values[0])
			}
		}
		all = append(all, reason)
	}
	return strings.Join(all, "; ")
}

// waitsForVariable reports whether a label that the selector asks about is only filled in later.
func waitsForVariable(selector match.Selector, subject *Subject) bool {
	open := func(r match.Requirement) bool { return match.IsFilledInLater(subject.Labels[r.Key]) }
	return slices.ContainsFunc(selector, open) &&
		!slices.ContainsFunc(selector, func(r match.Requirement) bool { return !open(r) && !r.Matches(subject.Labels) })
}

// accused returns the likeliest suspect, and the next if the choice is close.
func accused(all []suspect, isEnough func(suspect) bool) (few []suspect) {
	for _, s := range all {
		if isEnough(s) && (len(few) == 0 || len(few) == 1 && few[0].rank()-s.rank() <= faint) {
			few = append(few, s)
		}
	}
	return few
}

// isLikely asks for more with each further requirement that fails, and takes no weak signs against a served workload.
func isLikely(s suspect) bool {
	return s.evidence-(s.failed-1) >= likely && (!s.served || s.strongest >= strong)
}

// blame names the suspects in a diagnostic's hint.
func (b *builder) blame(d *api.Diagnostic, link *Link, selector match.Selector, few []suspect) {
	for i, s := range few {
		lead, name := "The nearest miss is", s.Ref.String()
		if i > 0 {
			lead = " Or it may be"
		}
		if s.Namespace() != link.Namespace() && s.Namespace() != "" {
			name += " in namespace " + s.Namespace()
		}
		d.Hint += strings.TrimSuffix(fmt.Sprintf("%s %s: %s. %s", lead, name, reasons(selector, s.Subject), misplacedLabels(selector, s.Subject)), " ")
		d.Related = append(d.Related, b.labelsOf(s.Subject))
	}
}
