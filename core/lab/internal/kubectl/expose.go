package kubectl

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/genscope/genscope/core/internal/manifest"
	"github.com/genscope/genscope/core/lab/internal/cluster"
)

func expose(c *command) error {
	// Here --selector is the new Service's own, and chooses no objects.
	selector := c.value("selector")
	_ = c.flags.Set("selector", "") // any text will do for it
	targets, err := c.targets(c.arguments, false)
	for _, t := range c.found(targets) {
		service, err := c.serviceFor(t.Object, selector)
		if c.fail(err); err == nil {
			c.fail(c.create(cluster.Service, service, "exposed", ""))
		}
	}
	return err
}

func (c *command) serviceFor(o *cluster.Object, givenSelector string) (fields, error) {
	if o.PodSpecPath() == nil && o.Kind != cluster.Service {
		return nil, usage("cannot expose a %s", o.Kind.Name).with("Expose a Deployment, a ReplicaSet, a Pod or a Service.")
	}
	selector, err := selectorToExpose(o, givenSelector)
	if err != nil {
		return nil, err
	}
	labels := manifest.Map(o.Fields, "metadata", "labels")
	if c.has("labels") {
		if labels, err = readLabels(c.value("labels")); err != nil {
			return nil, err
		}
	}
	spec := fields{"selector": selector}
	if ports := c.portsToExpose(o); len(ports) > 0 {
		spec["ports"] = ports
	} else if c.value("cluster-ip") != "None" {
		return nil, usage("couldn't find port via --port flag or introspection").with("No container declares a port, so add --port=80.")
	}
	for flag, field := range map[string]string{"type": "type", "cluster-ip": "clusterIP"} {
		if c.has(flag) {
			spec[field] = c.value(flag)
		}
	}
	return newObject(cluster.Service, cmp.Or(c.value("name"), o.Name), labels, fields{"spec": spec}), nil
}

func selectorToExpose(o *cluster.Object, given string) (fields, error) {
	const failed = "couldn't retrieve selectors via --selector flag or introspection: "
	switch selector := manifest.Map(o.Fields, "spec", "selector"); {
	case given != "":
		return readLabels(given)
	case o.Kind == cluster.Pod && len(o.Labels) == 0:
		return nil, usage(failed + "the pod has no labels and cannot be exposed")
	case o.Kind == cluster.Pod:
		return manifest.Map(o.Fields, "metadata", "labels"), nil
	case o.Kind == cluster.Service && selector == nil:
		return nil, usage(failed + "the service has no pod selector set")
	case o.Kind == cluster.Service:
		return selector, nil
	case selector["matchExpressions"] != nil:
		return nil, usage(failed + "couldn't convert expressions to map-based selector format").
			with("A Service's selector is a flat map. Give one with --selector=app=web.")
	default:
		return manifest.Map(selector, "matchLabels"), nil
	}
}

// portsToExpose takes --port, or else every port that the object declares.
func (c *command) portsToExpose(o *cluster.Object) (ports []any) {
	declared := slices.Clone(manifest.List(o.Fields, "spec", "ports"))
	for _, container := range manifest.List(o.PodSpec(), "containers") {
		declared = append(declared, manifest.List(container, "ports")...)
	}
	if c.has("port") {
		declared = []any{fields{"port": c.number("port")}}
	}
	for i, item := range declared {
		number := cmp.Or(manifest.Get(item, "port"), manifest.Get(item, "containerPort"))
		port := fields{"port": number, "targetPort": number, "protocol": cmp.Or(c.value("protocol"), manifest.Text(item, "protocol"), "TCP")}
		if c.has("target-port") {
			port["targetPort"] = numberOrName(c.value("target-port"))
		}
		if len(declared) > 1 {
			port["name"] = fmt.Sprint("port-", i+1)
		}
		ports = append(ports, port)
	}
	return ports
}
