package kubectl

import "github.com/genscope/genscope/core/lab/internal/cluster"

func apply(c *command) error {
	switch selected := c.value("selector") != ""; {
	case len(c.arguments) > 0:
		return usage("Unexpected args: %v", c.arguments).with("Put -f before each file.")
	case !c.readsFiles():
		return usage("must specify one of -f and -k")
	case selected && c.isOn("all"):
		return usage("cannot set --all and --selector at the same time")
	case c.isOn("prune") && !selected && !c.isOn("all"):
		return usage("all resources selected for prune without explicitly passing --all. To prune all resources, " +
			"pass the --all flag. If you did not mean to prune all resources, specify a label selector")
	}
	inputs, err := c.inputs()
	if err != nil {
		return err
	}
	if len(inputs) == 0 && len(c.failures) == 0 {
		return usage("no objects passed to apply").with("With -l, only the objects whose own labels match are applied.")
	}
	applied := map[*cluster.Object]bool{}
	for _, in := range inputs {
		outcome, err := c.Cluster.Apply(in.kind, in.Fields)
		if c.fail(in.worded(err)); err == nil {
			o := c.Cluster.Find(in.kind, in.Name())
			applied[o] = true
			c.println("%s %s", o.Ref(), outcome)
		}
	}
	if c.isOn("prune") && len(c.failures) == 0 {
		return c.prune(applied)
	}
	return nil
}

func (c *command) prune(kept map[*cluster.Object]bool) error {
	for _, kind := range cluster.Kinds {
		if kind == cluster.Node {
			continue // it is not among the kinds that kubectl prunes
		}
		objects, err := c.matching(kind, c.value("selector"))
		if err != nil {
			return err
		}
		for _, o := range objects {
			if o.WasApplied() && !kept[o] {
				c.Cluster.Delete(o, false)
				c.println("%s pruned", o.Ref())
			}
		}
	}
	return nil
}
