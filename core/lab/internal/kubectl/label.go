package kubectl

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation"

	"github.com/genscope/genscope/core/internal/match"
	"github.com/genscope/genscope/core/lab/internal/cluster"
)

// relabelling is the changes that one label command asks for.
type relabelling struct {
	set     map[string]string
	removed []string
}

func isLabelChange(word string) bool {
	return strings.Index(word, "=") > 0 || len(word) > 1 && strings.HasSuffix(word, "-")
}

func label(c *command) error {
	names, words := cutAtFirst(c.arguments, isLabelChange)
	changes, err := readChanges(words)
	switch {
	case err != nil:
		return err
	case len(names) == 0 && !c.readsFiles():
		return usage("one or more resources must be specified as <resource> <name> or <resource>/<name>")
	case len(words) == 0:
		return usage("at least one label update is required").with("Write key=value to set a label, or key- to remove it.")
	}
	targets, err := c.targets(names, false)
	if err != nil {
		return err
	}
	if len(targets) == 0 && len(c.failures) == 0 {
		c.println("No resources found")
	}
	for _, t := range c.found(targets) {
		if c.Cluster.Spend(len(c.arguments) + len(t.Labels)) {
			c.fail(c.relabel(t.Object, changes))
		}
	}
	return nil
}

func readChanges(words []string) (relabelling, error) {
	changes := relabelling{set: map[string]string{}}
	for _, word := range words {
		key, value, sets := strings.Cut(word, "=")
		switch reasons := validation.IsValidLabelValue(value); {
		case !isLabelChange(word):
			return changes, usage("all resources must be specified before label changes: %s", word)
		case !sets:
			changes.removed = append(changes.removed, strings.TrimSuffix(word, "-"))
		case strings.Contains(value, "="):
			return changes, usage("invalid label spec: %s", word).with("Put a space between labels, not a comma.")
		case len(reasons) > 0:
			return changes, usage("invalid label value: %q: %s", word, match.InServerWords(strings.Join(reasons, ";"))).with(match.ValueHint)
		default:
			changes.set[key] = value
		}
	}
	for _, key := range changes.removed {
		if _, both := changes.set[key]; both {
			return changes, usage("can not both modify and remove a label in the same command")
		}
	}
	return changes, nil
}

func (c *command) relabel(o *cluster.Object, changes relabelling) error {
	if err := c.refuseToOverwrite(o, changes); err != nil {
		return err
	}
	labels := map[string]string{}
	maps.Copy(labels, o.Labels)
	maps.Copy(labels, changes.set)
	for _, key := range changes.removed {
		if _, has := o.Labels[key]; !has {
			c.println("label %q not found.", key)
		}
		delete(labels, key)
	}
	outcome := "labeled"
	switch {
	case maps.Equal(labels, o.Labels):
		c.println("%s not labeled", o.Ref())
		return nil
	case !c.isOn("overwrite") && len(match.FormatLabels(labels)) < len(match.FormatLabels(o.Labels)):
		outcome = "unlabeled" // kubectl goes by whether the object got shorter
	}
	fields := make(map[string]any, len(labels))
	for key, value := range labels {
		fields[key] = value
	}
	return c.update(o, cluster.With(o.Fields, fields, "metadata", "labels"), outcome)
}

func (c *command) refuseToOverwrite(o *cluster.Object, changes relabelling) error {
	var taken []string
	for _, key := range slices.Sorted(maps.Keys(changes.set)) {
		if value, has := o.Labels[key]; has && value != changes.set[key] && !c.isOn("overwrite") {
			taken = append(taken, fmt.Sprintf("'%s' already has a value (%s), and --overwrite is false", key, value))
		}
	}
	if len(taken) == 0 {
		return nil
	}
	return usage("%s", strings.Join(taken, "\n")).with("Add --overwrite to change a value.")
}
