package validation

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"k8s.io/apimachinery/pkg/api/validate/content"

	"github.com/genscope/genscope/core/internal/match"
)

const uidLabel = "batch.kubernetes.io/controller-uid"

// GeneratedJobLabels returns what the API server adds to the template of a Job without manualSelector.
func GeneratedJobLabels(name, uid string) map[string]string {
	return map[string]string{"job-name": name, "batch.kubernetes.io/job-name": name, "controller-uid": uid, uidLabel: uid}
}

// storedJob is a Job's selector and its Pods' labels once the API server has filled them in.
type storedJob struct {
	selector          *match.LabelSelector
	labels, generated map[string]string
}

func storeJob(job node, uid string) storedJob {
	spec := job.at("spec")
	stored := storedJob{selector: spec.at("selector").labelSelector(), labels: spec.at("template", "metadata", "labels").labels()}
	if spec.at("manualSelector").value == true {
		return stored
	}
	stored.generated = GeneratedJobLabels(job.at("metadata", "name").text(), uid)
	stored.labels = overlay(stored.generated, stored.labels)
	stored.selector = cmp.Or(stored.selector, &match.LabelSelector{})
	stored.selector.MatchLabels = overlay(map[string]string{uidLabel: uid}, stored.selector.MatchLabels)
	return stored
}

func overlay(base, top map[string]string) map[string]string {
	both := maps.Clone(base)
	maps.Copy(both, top)
	return both
}

func (c *checker) job() {
	// A Job read back from a cluster keeps its own UID in its selector.
	uid := cmp.Or(c.previous.at("metadata", "uid").text(), c.root.at("metadata", "uid").text(), "UID")
	selector, template := c.root.at("spec", "selector"), c.root.at("spec", "template")
	stored := storeJob(c.root, uid)
	if stored.generated != nil {
		c.generatedSelector(stored, selector, template)
	}
	c.template(template)
	if stored.selector == nil {
		c.report(EmptySelector, selector, required, "Remove manualSelector, and the API server makes a selector.")
	}
	c.labelSelector(selector)
	c.selectsTemplate(stored.selector, template, stored.labels)
	if !c.isUpdate {
		return
	}
	c.unchangedSelector(selector, stored.selector, storeJob(c.previous, uid).selector)
	if c.changed(template) && c.previous.at("spec", "suspend").value != true {
		c.report(Immutable, template, "Invalid value: {…}: field is immutable", "A Job's template cannot change, not even its labels. "+putBack)
	}
}

func (c *checker) generatedSelector(stored storedJob, selector, template node) {
	for _, key := range slices.Sorted(maps.Keys(stored.generated)) {
		if label := template.at("metadata", "labels", key); stored.labels[key] != stored.generated[key] {
			complaint := invalid(stored.labels, fmt.Sprintf("must be '%s'", stored.generated[key]))
			c.add(Problem{
				Cause:   InvalidLabel,
				Message: fmt.Sprintf("spec.template.metadata.labels[%s]: %s", key, complaint),
				Hint:    "The API server sets this label. Remove it.",
				Field:   label.path,
			})
		}
	}
	if usable, err := stored.selector.Selector(); err == nil && !usable.Matches(stored.generated) {
		c.report(InvalidSelector, selector, invalid(stored.selector, "`selector` not auto-generated"),
			"Remove the selector, and the API server makes one that no other Job shares. Or set manualSelector: true.")
	}
	name := c.root.at("metadata", "name")
	hint := "A Job's name becomes a label of its Pods, so it must be a valid label value."
	c.syntax(Problem{Hint: hint, Field: name.path}, "spec.template.labels", name.text(), content.IsLabelValue(name.text()))
}

func (c *checker) cronJob() {
	const hint = "Each of a CronJob's Jobs gets a selector of its own. Remove this field."
	spec := c.root.at("spec", "jobTemplate", "spec")
	c.template(spec.at("template"))
	if selector := spec.at("selector"); selector.value != nil {
		c.report(InvalidSelector, selector, invalid(selector.labelSelector(), "`selector` will be auto-generated"), hint)
	}
	if manual := spec.at("manualSelector"); manual.value == true {
		c.report(InvalidSelector, manual, `Unsupported value: true: supported values: "nil", "false"`, hint)
	}
}
