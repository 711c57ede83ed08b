package kubectl

import (
	"cmp"
	"errors"
	"fmt"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/genscope/genscope/core/internal/credential"
	"github.com/genscope/genscope/core/internal/manifest"
	"github.com/genscope/genscope/core/internal/validation"
	"github.com/genscope/genscope/core/lab/internal/cluster"
)

type fields = map[string]any

func newObject(kind *cluster.Kind, name string, labels, rest fields) fields {
	rest["apiVersion"], rest["kind"], rest["metadata"] = kind.APIVersion(), kind.Name, fields{"name": name}
	if len(labels) > 0 {
		return cluster.With(rest, labels, "metadata", "labels")
	}
	return rest
}

// create sends an object that a command has made up. failed is how that command starts the API server's error, if it
// has words of its own.
func (c *command) create(kind *cluster.Kind, object fields, outcome, failed string) error {
	c.Workspace.Conceal(credential.In(object)...)
	format, dryRun := c.value("output"), c.value("dry-run")
	switch {
	case !slices.Contains([]string{"", "none", "client"}, dryRun):
		return unsupported("--dry-run="+dryRun, "It has --dry-run=client.")
	case !slices.Contains([]string{"", "name", "yaml", "json"}, format):
		return unsupported("-o "+format, "It has -o name, yaml and json.")
	case dryRun == "client":
		outcome += " (dry run)"
	default:
		o, err := c.Cluster.Create(kind, object)
		if err != nil {
			return creationFailure(kind, err, failed)
		}
		object = c.Cluster.Manifest(o)
	}
	switch ref := kind.Singular() + "/" + manifest.Text(object, "metadata", "name"); format {
	case "":
		c.println("%s %s", ref, outcome)
	case "name":
		c.println("%s", ref)
	default:
		return c.printDocument(cluster.WithoutSecrets(object), format)
	}
	return nil
}

func creationFailure(kind *cluster.Kind, err error, failed string) error {
	if refusal, refused := errors.AsType[*validation.Refusal](err); refused && failed != "" {
		message := strings.Replace(refusal.Error(), "The "+kind.Name, kind.GroupKind(), 1)
		return usage("%s%s", failed, message).with(refusal.Problems[0].Hint)
	}
	if _, taken := errors.AsType[cluster.AlreadyExists](err); taken {
		start := "Error from server (AlreadyExists): "
		if failed != "" {
			start = "error: " + failed
		}
		return &failure{message: start + err.Error(), hint: "Choose another name, or delete that one first."}
	}
	return err
}

func (c *command) oneName() (string, error) {
	if len(c.arguments) != 1 {
		return "", usage("exactly one NAME is required, got %d", len(c.arguments)).with(c.verb.usage())
	}
	return c.arguments[0], nil
}

func createFromFiles(c *command) error {
	if !c.readsFiles() {
		return usage("must specify one of -f and -k")
	}
	inputs, err := c.inputs()
	for _, in := range inputs {
		o, err := c.Cluster.Create(in.kind, in.Fields)
		if _, taken := errors.AsType[cluster.AlreadyExists](err); taken {
			message := fmt.Sprintf("Error from server (AlreadyExists): error when creating %q: %v", in.source, err)
			err = &failure{message: message, hint: "kubectl apply changes an object that exists."}
		}
		if c.fail(in.worded(err)); err == nil {
			c.println("%s created", o.Ref())
		}
	}
	return err
}

func createDeployment(c *command) error {
	name, err := c.oneName()
	if err = cmp.Or(c.require("image"), err); err != nil {
		return err
	}
	var containers []any
	for _, image := range c.list("image") {
		called, _, _ := strings.Cut(strings.ReplaceAll(path.Base(image), "@", ":"), ":")
		container := fields{"name": strings.NewReplacer("_", "-", ".", "-").Replace(called), "image": image}
		containers = append(containers, c.withCommand(container, "command"))
	}
	if len(containers) > 0 {
		containers[0] = c.withPort(manifest.Map(containers[0]))
	}
	labels, replicas := fields{"app": name}, int64(1)
	if c.has("replicas") {
		replicas = c.number("replicas")
	}
	return c.create(cluster.Deployment, newObject(cluster.Deployment, name, labels, fields{"spec": fields{
		"replicas": replicas,
		"selector": fields{"matchLabels": labels},
		"template": fields{"metadata": fields{"labels": labels}, "spec": fields{"containers": containers}},
	}}), "created", "failed to create deployment: ")
}

func createService(serviceType string) func(*command) error {
	return func(c *command) error {
		name, err := c.oneName()
		if err != nil {
			return err
		}
		var ports []any
		for _, pair := range c.list("tcp") {
			port, target, _ := strings.Cut(pair, ":")
			ports = append(ports, fields{
				"name": strings.ReplaceAll(pair, ":", "-"), "protocol": "TCP",
				"port": numberOrName(port), "targetPort": numberOrName(cmp.Or(target, port)),
			})
		}
		if ports == nil {
			return usage("at least one tcp port specifier must be provided").with(c.verb.usage())
		}
		labels := fields{"app": name}
		service := newObject(cluster.Service, name, labels, fields{"spec": fields{"type": serviceType, "selector": labels, "ports": ports}})
		return c.create(cluster.Service, service, "created", "failed to create "+serviceType+" service: ")
	}
}

func numberOrName(text string) any {
	if number, err := strconv.ParseInt(text, 10, 64); err == nil {
		return number
	}
	return text
}

// createSource makes a ConfigMap or a Secret, with its literals under field.
func createSource(kind *cluster.Kind, field, failed string) func(*command) error {
	return func(c *command) error {
		name, err := c.oneName()
		if err != nil {
			return err
		}
		data := fields{}
		for _, literal := range c.values("from-literal") {
			key, value, isPair := strings.Cut(literal, "=")
			if kind == cluster.Secret {
				literal = credential.Mask
			}
			if !isPair || key == "" {
				return usage("invalid literal source %s, expected key=value", literal)
			}
			if data[key] != nil {
				return usage("cannot add key %q, another key by that name already exists in Data for %s %q", key, kind.Name, name)
			}
			data[key] = value
		}
		return c.create(kind, newObject(kind, name, nil, fields{field: data}), "created", failed)
	}
}
