package kubectl

import (
	"math"
	"slices"

	"github.com/genscope/genscope/core/lab/internal/cluster"
)

func scale(c *command) error {
	replicas, err := c.number("replicas"), c.require("replicas")
	switch {
	case err != nil:
		return err
	case replicas < 0:
		return usage("The --replicas=COUNT flag is required, and COUNT must be greater than or equal to 0")
	}
	targets, err := c.targets(c.arguments, false)
	switch {
	case err != nil:
		return err
	case len(targets) == 0:
		return usage("no objects passed to scale")
	case !slices.ContainsFunc(targets, func(t target) bool { return t.Object != nil }):
		return usage("no objects passed to scale %s", targets[0].notFound()).with(c.similar(targets[0]))
	}
	for _, t := range c.found(targets) {
		if !slices.Contains(scalable, t.kind) {
			return &failure{
				message: "Error from server (NotFound): the server could not find the requested resource",
				hint:    "Only a Deployment or a ReplicaSet has replicas.",
			}
		}
		if err := c.update(t.Object, cluster.With(t.Fields, min(replicas, math.MaxInt32), "spec", "replicas"), "scaled"); err != nil {
			return err
		}
	}
	return nil
}
