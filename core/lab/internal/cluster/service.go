package cluster

import (
	"slices"
	"strings"

	"github.com/genscope/genscope/core/internal/manifest"
)

func (c *Cluster) syncServices() {
	for _, service := range c.all(Service) {
		if service.managesEndpoints() && c.Spend(1) {
			c.syncEndpoints(service)
		}
	}
}

// Without a selector the endpoints are the user's to manage, and any that there were stay as they are.
func (o *Object) managesEndpoints() bool {
	return o.Selector() != "" && o.Text("spec", "type") != "ExternalName"
}

// onlyNamedPorts lists a Service's target ports if each is a name, so that a Pod may have none of them.
func onlyNamedPorts(service *Object) string {
	var names []string
	for _, port := range manifest.List(service.Fields, "spec", "ports") {
		name, isName := manifest.Get(port, "targetPort").(string)
		if !isName {
			return ""
		}
		names = append(names, name)
	}
	return strings.Join(names, " or ")
}

func (c *Cluster) lacksPorts(service, pod *Object) bool {
	return service.namedPorts != "" && len(c.portsIn(service, pod)) == 0
}

func (c *Cluster) syncEndpoints(service *Object) {
	had := make(map[*Object]bool, len(service.pods))
	var endpoints []*Object
	for _, pod := range service.pods {
		switch {
		case !c.exists(pod):
			c.journal.note(service.String(), "dropped", "a deleted Pod is no endpoint", pod)
		case !c.selects(service, pod):
			c.journal.note(service.String(), "dropped", "the selector no longer matches: "+service.selector.whyNot(pod.Labels), pod)
		case c.lacksPorts(service, pod): // told below
		default:
			had[pod], endpoints = true, append(endpoints, pod)
		}
	}
	service.extendTrail(len(endpoints))
	var portless []*Object
	for _, pod := range c.selected(service, Pod, false) {
		switch {
		case !pod.started || had[pod]:
		case c.lacksPorts(service, pod):
			portless = append(portless, pod)
			if _, known := slices.BinarySearchFunc(service.portless, pod, older); !known {
				reason := "the selector matches, but no container has a port named " + abridged(service.namedPorts)
				c.journal.note(service.String(), "sends no traffic to", reason, pod)
			}
		default:
			endpoints = append(endpoints, pod)
			c.Spend(keptWork + len(pod.Name)/bytesPerWork)
			c.journal.note(service.String(), "added", "every ready Pod that matches "+service.Selector()+" is an endpoint, whoever owns it", pod)
		}
	}
	service.pods, service.portless = endpoints, portless
	service.extendTrail(len(endpoints))
}

func (o *Object) extendTrail(endpoints int) {
	if o.trail[len(o.trail)-1] != endpoints {
		o.trail = append(o.trail, endpoints)
	}
}
