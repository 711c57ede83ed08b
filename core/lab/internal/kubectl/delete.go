package kubectl

import (
	"slices"

	"github.com/genscope/genscope/core/lab/internal/cluster"
)

func remove(c *command) error {
	cascade := c.value("cascade")
	if !slices.Contains([]string{"", "background", "foreground", "orphan", "true", "false"}, cascade) {
		return usage(`invalid cascade value (%s). Must be "background", "foreground", or "orphan"`, cascade)
	}
	targets, err := c.targets(c.arguments, false)
	if err != nil {
		return err
	}
	if len(targets) == 0 && len(c.failures) == 0 {
		c.println("No resources found")
	}
	for _, t := range c.found(targets) {
		c.Cluster.Delete(t.Object, cascade == "orphan" || cascade == "false")
		if t.kind.IsNamespaced() {
			c.println("%s %q deleted from %s namespace", t.kind.Singular(), t.name, cluster.Namespace)
		} else {
			c.println("%s %q deleted", t.kind.Singular(), t.name)
		}
	}
	return nil
}
