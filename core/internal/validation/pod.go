package validation

import (
	"slices"

	names "k8s.io/apimachinery/pkg/util/validation"
)

// The API server leaves "metadata" out of a template's paths.
func (c *checker) template(template node) {
	c.labels(template.at("metadata", "labels"), template.String()+".labels")
	c.annotations(template.at("metadata", "annotations"), template.String()+".annotations")
}

func (c *checker) podSpec(spec node) {
	containers := spec.at("containers")
	if containers.value == nil && !c.isLeftOut(spec) {
		c.report(InvalidField, containers, required, "List at least one container, with a name and an image.")
	}
	c.unique(slices.Concat(containers.items(), spec.at("initContainers").items()))
	c.oneOf(spec.at("restartPolicy"), "Always", "OnFailure", "Never")
	c.nodeLabels(spec)
	c.repeatedSpreads(spec.at("topologySpreadConstraints"))
}

func (c *checker) container(container node) {
	if name := container.at("name"); name.value == nil {
		c.report(InvalidField, name, required, "Give the container a name.")
	} else {
		c.name(name, names.IsDNS1123Label)
	}
	if image := container.at("image"); image.value == nil {
		c.report(InvalidField, image, required, "Give the container an image.")
	}
	c.unique(container.at("ports").items())
}

func (c *checker) containerPort(port node) {
	c.port(port.at("name"))
	if number := port.at("containerPort"); number.value == nil {
		c.report(InvalidField, number, required, "Give the port that the container listens on.")
	} else {
		c.port(number)
	}
	c.oneOf(port.at("protocol"), "SCTP", "TCP", "UDP")
}
