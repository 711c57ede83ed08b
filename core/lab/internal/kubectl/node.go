package kubectl

import (
	"slices"
	"strings"

	"github.com/genscope/genscope/core/internal/manifest"
	"github.com/genscope/genscope/core/internal/scheduling"
	"github.com/genscope/genscope/core/lab/internal/cluster"
)

const taintForm = "Write KEY=VALUE:EFFECT to add a taint, and end it with - to remove it. " +
	"EFFECT is NoSchedule, PreferNoSchedule or NoExecute."

// taintChange adds a taint or, with isRemoval, removes those of its key and, if it has one, its effect.
type taintChange struct {
	scheduling.Taint
	isRemoval bool
}

func taint(c *command) error {
	names, words := cutAtFirst(c.arguments, func(word string) bool { return strings.ContainsAny(word, "=:") || strings.HasSuffix(word, "-") })
	if len(words) == 0 {
		return usage("at least one taint update is required").with(taintForm)
	}
	changes := make([]taintChange, len(words))
	for i, word := range words {
		var err error
		if changes[i], err = readTaintChange(word); err != nil {
			return err
		}
	}
	targets, err := c.targets(names, false)
	for _, t := range targets {
		if t.kind != cluster.Node {
			return usage("invalid resource type %s, only node types are supported", strings.ToLower(t.kind.Name))
		}
	}
	for _, t := range c.found(targets) {
		if c.Cluster.Spend(len(changes) * (len(changes) + len(t.Taints()))) {
			c.fail(c.changeTaints(t.Object, changes))
		}
	}
	return err
}

func readTaintChange(word string) (change taintChange, err error) {
	var pair string
	word, change.isRemoval = strings.CutSuffix(word, "-")
	pair, change.Effect, _ = strings.Cut(word, ":")
	change.Key, change.Value, _ = strings.Cut(pair, "=")
	switch change.Effect {
	case scheduling.NoSchedule, scheduling.PreferNoSchedule, scheduling.NoExecute:
	case "":
		if !change.isRemoval || pair != change.Key {
			return change, usage("invalid taint spec: %s", word).with(taintForm)
		}
	default:
		return change, usage("invalid taint effect: %s, unsupported taint effect", change.Effect).with(taintForm)
	}
	return change, nil
}

func (c *command) changeTaints(node *cluster.Object, changes []taintChange) error {
	taints, outcome := slices.Clone(manifest.List(node.Fields, "spec", "taints")), "tainted"
	for _, change := range changes {
		before := len(taints)
		taints = slices.DeleteFunc(taints, func(other any) bool {
			return manifest.Text(other, "key") == change.Key && (change.Effect == "" || manifest.Text(other, "effect") == change.Effect)
		})
		switch existed := len(taints) < before; {
		case change.isRemoval && !existed:
			return usage("taint %q not found", strings.TrimSuffix(change.String(), ":"))
		case change.isRemoval:
			outcome = "untainted"
		case existed && !c.isOn("overwrite"):
			return usage("node %s already has %s taint(s) with same effect(s) and --overwrite is false", node.Name, change.Key)
		default:
			taints = slices.Insert(taints, 0, any(fields{"key": change.Key, "value": change.Value, "effect": change.Effect}))
		}
	}
	if c.isOn("overwrite") {
		outcome = "modified"
	}
	return c.update(node, cluster.With(node.Fields, taints, "spec", "taints"), outcome)
}

// cordon is also uncordon.
func cordon(c *command) error {
	arguments, wanted := c.arguments, c.verb.name == "cordon"
	if len(arguments) == 0 && !c.has("selector") {
		return usage("USAGE: %s NODE [flags]", c.verb.name)
	}
	if !slices.ContainsFunc(arguments, hasSlash) {
		arguments = slices.Concat([]string{"nodes"}, arguments)
	}
	targets, err := c.targets(arguments, false)
	for _, t := range c.found(targets) {
		switch {
		case t.kind != cluster.Node:
			c.println("%s skipped", t.Ref())
		case t.Cordoned() == wanted:
			c.println("%s already %sed", t.Ref(), c.verb.name)
		default:
			c.fail(c.update(t.Object, cluster.With(t.Fields, wanted, "spec", "unschedulable"), c.verb.name+"ed"))
		}
	}
	return err
}
