package validation

import (
	"strings"

	"k8s.io/apimachinery/pkg/api/validate/content"
	names "k8s.io/apimachinery/pkg/util/validation"

	"github.com/genscope/genscope/core/internal/kinds"
	"github.com/genscope/genscope/core/internal/manifest"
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

// nameRules has the built-in kinds whose names need not be DNS subdomains, or must be more than that.
var nameRules = map[string]func(string) []string{
	"Namespace": names.IsDNS1123Label, "StatefulSet": names.IsDNS1123Label, "Service": names.IsDNS1035Label,
	"CronJob": cronJobName,

	"Role": content.IsPathSegmentName, "RoleBinding": content.IsPathSegmentName, "ClusterRole": content.IsPathSegmentName,
	"ClusterRoleBinding": content.IsPathSegmentName, "PodDisruptionBudget": content.IsPathSegmentName,
	"CertificateSigningRequest": content.IsPathSegmentName, "IPAddress": content.IsPathSegmentName,
	"APIService": content.IsPathSegmentName, "Event": content.IsPathSegmentName,
}

func (c *checker) metadata() {
	metadata, k := c.root.at("metadata"), kinds.Of(manifest.Map(c.root.value))
	switch name := metadata.at("name"); {
	case k == nil || !k.Served || strings.HasSuffix(k.Name, "Review"): // a review is a question, and has no name
	case name.text() != "" && nameRules[k.Name] != nil:
		c.name(name, nameRules[k.Name])
	case name.text() != "":
		c.name(name, subdomain)
	case metadata.at("generateName").text() == "":
		c.report(InvalidName, name, required+": name or generateName is required", "Give the object a metadata.name.")
	}
	if namespace := metadata.at("namespace"); namespace.text() != "" && (k == nil || k.Scope == kinds.Namespaced) {
		c.name(namespace, names.IsDNS1123Label)
	}
	c.labels(metadata.at("labels"), "metadata.labels")
	c.annotations(metadata.at("annotations"), "metadata.annotations")
}

const nameHint = "Names are stricter than labels: keep to lowercase letters, digits and '-', and keep them short."

func (c *checker) name(name node, rule func(string) []string) {
	c.reasons(InvalidName, name, rule(name.text()), nameHint)
}

// labels checks a map of labels, which the API server reports at shownAs whichever key is at fault.
func (c *checker) labels(labels node, shownAs string) {
	for _, key := range labels.keys() {
		label := labels.at(key)
		c.syntax(Problem{Cause: InvalidLabel, Hint: match.KeyHint, Field: label.path, InKey: true}, shownAs, key, content.IsLabelKey(key))
		problem := Problem{Cause: InvalidLabel, Hint: match.ValueHint + " An annotation can hold any text.", Field: label.path}
		if strings.HasSuffix(key, "job-name") && c.written.at(label.path...).value == nil {
			problem.Hint = "A Job's name becomes a label of its Pods, so it must be a valid label value."
			problem.Field = []any{"metadata", "name"}
		}
		c.syntax(problem, shownAs, label.text(), content.IsLabelValue(label.text()))
	}
}

func (c *checker) annotations(annotations node, shownAs string) {
	size := 0
	for _, key := range annotations.keys() {
		annotation := annotations.at(key)
		// Unlike a label's, an annotation's prefix may have capitals.
		c.syntax(Problem{Cause: InvalidLabel, Hint: match.KeyHint, Field: annotation.path, InKey: true}, shownAs, key, content.IsLabelKey(strings.ToLower(key)))
		size += len(key) + len(annotation.text())
	}
	if size > 256<<10 {
		message := shownAs + ": Too long: may not be more than 262144 bytes"
		c.add(Problem{Cause: InvalidField, Message: message, Hint: "Move large values to a ConfigMap.", Field: annotations.path})
	}
}

// labelKey checks a field whose value is a label's key.
func (c *checker) labelKey(key node) {
	c.syntax(Problem{Cause: InvalidLabel, Hint: match.KeyHint, Field: key.path}, key.String(), key.text(), content.IsLabelKey(key.text()))
}

func (c *checker) syntax(p Problem, shownAs, text string, reasons []string) {
	for _, reason := range reasons {
		p.Message = shownAs + ": " + invalid(text, match.InServerWords(reason))
		c.add(p)
	}
}
