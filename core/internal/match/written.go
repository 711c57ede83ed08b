package match

import (
	"slices"

	"github.com/genscope/genscope/internal/spelling"
)

// Written is a field of an object that holds a label selector. What an absent one means is for its owner to say.
type Written struct {
	Selector Selector
	Absent   bool
	Invalid  bool // the API server would refuse it
}

// ReadWritten reads matchLabels and matchExpressions. Any other field, as in a flat map, makes the selector invalid.
func ReadWritten(value any) Written {
	if value == nil {
		return Written{Absent: true}
	}
	selector, err := FromLabelSelector(value)
	fields, _ := value.(map[string]any)
	for key := range fields {
		if key != "matchLabels" && key != "matchExpressions" {
			return Written{Invalid: true}
		}
	}
	return Written{Selector: selector, Invalid: err != nil}
}

// Empty reports whether the selector is there and asks for nothing.
func (w Written) Empty() bool { return !w.Absent && !w.Invalid && len(w.Selector) == 0 }

// Matches reports whether the selector is there, is valid, and matches labels.
func (w Written) Matches(labels map[string]string) bool {
	return !w.Absent && !w.Invalid && w.Selector.Matches(labels)
}

// NamespaceNameLabel is the label that the API server gives every Namespace, with its name as the value.
const NamespaceNameLabel = "kubernetes.io/metadata.name"

// Namespaces holds the labels of the Namespaces that are known, by name.
type Namespaces map[string]map[string]string

// Put notes a Namespace with its written labels, and keeps the map.
func (n Namespaces) Put(name string, labels map[string]string) {
	labels[NamespaceNameLabel] = name
	n[name] = labels
}

// Labels returns a namespace's labels. One that is not known has only [NamespaceNameLabel].
func (n Namespaces) Labels(name string) map[string]string {
	if labels, known := n[name]; known {
		return labels
	}
	return map[string]string{NamespaceNameLabel: name}
}

// AsksOnlyForName reports whether a namespaceSelector can be judged without the Namespace's manifest.
func (s Selector) AsksOnlyForName() bool {
	return !slices.ContainsFunc(s, func(r Requirement) bool { return r.Key != NamespaceNameLabel })
}

// NamespacesInWords reads a namespaceSelector: "every namespace", "namespace shop" or "namespaces with team=a".
func NamespacesInWords(s Selector) string {
	switch {
	case len(s) == 0:
		return "every namespace"
	case len(s) > 1 || s[0].Key != NamespaceNameLabel:
	case s[0].Operator == NotIn:
		return "every namespace but " + spelling.List(s[0].Values)
	case len(s[0].Values) == 1:
		return "namespace " + s[0].Values[0]
	case s[0].Operator == In:
		return "namespaces " + spelling.List(s[0].Values)
	}
	return "namespaces with " + s.String()
}

// Faults returns why labels do not match, one reason for each requirement that they fail.
func (s Selector) Faults(labels map[string]string) (reasons []string) {
	for i := range s {
		if !s[i].Matches(labels) {
			reasons = append(reasons, s[i].Explain(labels).Reason)
		}
	}
	return reasons
}
