package validation

import (
	"strings"

	"k8s.io/apimachinery/pkg/api/validate/content"
	names "k8s.io/apimachinery/pkg/util/validation"

	"github.com/genscope/genscope/core/internal/match"
)

func subdomain(name string) []string { return names.IsDNS1123Subdomain(name) }

// The controller adds eleven characters to name each Job.
func cronJobName(name string) []string {
	if reasons := subdomain(name); len(name) <= 52 || len(reasons) > 0 {
		return reasons
	}
	return []string{"must be no more than 52 characters"}
}

func (c *checker) metadata(nameRule func(string) []string) {
	metadata := c.root.at("metadata")
	switch name := metadata.at("name"); {
	case nameRule == nil:
	case name.text() != "":
		c.name(name, nameRule)
	case metadata.at("generateName").text() == "":
		c.report(InvalidName, name, required+": name or generateName is required", "Give the object a metadata.name.")
	}
	if namespace := metadata.at("namespace"); namespace.text() != "" {
		c.name(namespace, names.IsDNS1123Label)
	}
	c.labels(metadata.at("labels"), "metadata.labels")
	c.annotations(metadata.at("annotations"), "metadata.annotations")
}

func (c *checker) name(name node, rule func(string) []string) {
	for _, reason := range rule(name.text()) {
		c.report(InvalidName, name, invalid(name.text(), match.InServerWords(reason)),
			"Names are stricter than labels: keep to lowercase letters, digits and '-', and keep them short.")
	}
}

// labels checks a map of labels, which the API server reports at shownAs whichever key is at fault.
func (c *checker) labels(labels node, shownAs string) {
	for _, key := range labels.keys() {
		label := labels.at(key)
		c.syntax(Problem{Hint: match.KeyHint, Field: label.path, InKey: true}, shownAs, key, content.IsLabelKey(key))
		hint := match.ValueHint + " An annotation can hold any text."
		c.syntax(Problem{Hint: hint, Field: label.path}, shownAs, label.text(), content.IsLabelValue(label.text()))
	}
}

func (c *checker) annotations(annotations node, shownAs string) {
	size := 0
	for _, key := range annotations.keys() {
		annotation := annotations.at(key)
		// Unlike a label's, an annotation's prefix may have capitals.
		c.syntax(Problem{Hint: match.KeyHint, Field: annotation.path, InKey: true}, shownAs, key, content.IsLabelKey(strings.ToLower(key)))
		size += len(key) + len(annotation.text())
	}
	if size > 256<<10 {
		message := shownAs + ": Too long: may not be more than 262144 bytes"
		c.add(Problem{Cause: InvalidField, Message: message, Hint: "Move large values to a ConfigMap.", Field: annotations.path})
	}
}

// labelKey checks a field whose value is a label's key.
func (c *checker) labelKey(key node) {
	c.syntax(Problem{Hint: match.KeyHint, Field: key.path}, key.String(), key.text(), content.IsLabelKey(key.text()))
}

func (c *checker) syntax(p Problem, shownAs, text string, reasons []string) {
	for _, reason := range reasons {
		p.Cause, p.Message = InvalidLabel, shownAs+": "+invalid(text, match.InServerWords(reason))
		c.add(p)
	}
}
