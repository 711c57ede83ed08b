package kubectl

import (
	"cmp"
	"slices"
	"strings"

	"github.com/genscope/genscope/core/internal/manifest"
	"github.com/genscope/genscope/core/lab/internal/cluster"
)

func run(c *command) error {
	switch err := c.require("image"); {
	case err != nil:
		return err
	case len(c.arguments) == 0:
		return usage("NAME is required for run").with(c.verb.usage())
	case c.isOn("expose") && !c.has("port"):
		return usage("--port must be set when exposing a service")
	}
	name, images := c.arguments[0], c.values("image")
	// Here -l is short for --labels.
	labels, err := readLabels(cmp.Or(c.value("labels"), c.value("selector"), "run="+name))
	if err != nil {
		return err
	}
	c.afterDash = slices.Concat(c.arguments[1:], c.afterDash)
	field := "args"
	if c.isOn("command") {
		field = "command"
	}
	container := c.withPort(c.withCommand(fields{"name": name, "image": images[len(images)-1]}, field))
	for _, pair := range c.values("env") {
		key, value, isPair := strings.Cut(pair, "=")
		if !isPair || key == "" {
			return usage("invalid env: %s", pair).with("Write it as --env=NAME=value.")
		}
		container["env"] = append(manifest.List(container, "env"), fields{"name": key, "value": value})
	}
	if c.isOn("expose") {
		ports := []any{fields{"port": c.number("port"), "protocol": "TCP", "targetPort": c.number("port")}}
		service := newObject(cluster.Service, name, nil, fields{"spec": fields{"selector": labels, "ports": ports}})
		c.fail(c.create(cluster.Service, service, "created", ""))
	}
	spec := fields{"containers": []any{container}, "dnsPolicy": "ClusterFirst", "restartPolicy": cmp.Or(c.value("restart"), "Always")}
	return c.create(cluster.Pod, newObject(cluster.Pod, name, labels, fields{"spec": spec}), "created", "")
}

// readLabels reads a=b,c=d.
func readLabels(text string) (fields, error) {
	labels := fields{}
	for pair := range strings.SplitSeq(text, ",") {
		key, value, isPair := strings.Cut(pair, "=")
		if !isPair || key == "" || strings.Contains(value, "=") {
			return nil, usage("unexpected label spec: %s", pair).with("Write labels as app=web,env=prod.")
		}
		labels[key] = value
	}
	return labels, nil
}

func (c *command) withCommand(container fields, field string) fields {
	for _, word := range c.afterDash {
		container[field] = append(manifest.List(container, field), word)
	}
	return container
}

func (c *command) withPort(container fields) fields {
	if c.has("port") {
		container["ports"] = []any{fields{"containerPort": c.number("port")}}
	}
	return container
}
