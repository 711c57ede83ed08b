package kubectl

import (
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"

	"github.com/genscope/genscope/core/internal/manifest"
	"github.com/genscope/genscope/core/lab/internal/cluster"
	"github.com/genscope/genscope/internal/spelling"
)

func setImage(c *command) error {
	names, changes := cutAtFirst(c.arguments, func(word string) bool { return strings.Index(word, "=") > 0 })
	if len(changes) == 0 {
		return usage("at least one image update is required").with(c.verb.usage())
	}
	targets, err := c.targets(names, false)
	for _, t := range c.found(targets) {
		if c.Cluster.Spend(len(changes)) {
			c.fail(c.setImages(t.Object, changes))
		}
	}
	return err
}

func (c *command) setImages(o *cluster.Object, changes []string) error {
	if o.PodSpecPath() == nil {
		return usage("%s/%s the object is not a pod or does not have a pod template: *v1.%s", o.Kind.Plural, o.Name, o.Kind.Name)
	}
	spec := maps.Clone(o.PodSpec())
	for _, change := range changes {
		wanted, image, _ := strings.Cut(change, "=")
		var others []string
		found := false
		for _, list := range []string{"initContainers", "containers"} {
			containers := slices.Clone(manifest.List(spec, list))
			c.Cluster.Spend(4 * len(containers))
			for i, container := range containers {
				if name := manifest.Text(container, "name"); name == wanted || wanted == "*" {
					containers[i], spec[list], found = cluster.With(manifest.Map(container), image, "image"), containers, true
				} else {
					others = append(others, name)
				}
			}
		}
		if !found {
			c.fail(usage("unable to find container named %q", wanted).with(fmt.Sprintf("%s has %s. * means all.", o, spelling.List(others))))
		}
	}
	if reflect.DeepEqual(spec, o.PodSpec()) {
		return nil // kubectl prints nothing
	}
	return c.update(o, cluster.With(o.Fields, spec, o.PodSpecPath()...), "image updated")
}
