package cluster

import (
	"fmt"
	"slices"

	"github.com/genscope/genscope/core/internal/manifest"
	"github.com/genscope/genscope/core/internal/match"
)

// slice is the Pods of a Service on which its ports resolve alike.
type slice struct {
	ports []any
	pods  []*Object
}

// TargetPort returns the number that one of a Service's ports leads to in a Pod, or 0 if the Pod has no such name.
func TargetPort(port any, pod *Object) int64 {
	target := manifest.Get(port, "targetPort")
	if number, isNumber := target.(int64); isNumber {
		return number
	}
	containers := slices.Clone(manifest.List(pod.Fields, "spec", "containers"))
	for _, container := range manifest.List(pod.Fields, "spec", "initContainers") {
		if manifest.Text(container, "restartPolicy") == "Always" { // a sidecar
			containers = append(containers, container)
		}
	}
	for _, container := range containers {
		for _, declared := range manifest.List(container, "ports") {
			if manifest.Get(declared, "name") == target && manifest.Get(declared, "protocol") == manifest.Get(port, "protocol") {
				return as[int64](manifest.Get(declared, "containerPort"))
			}
		}
	}
	return 0
}

// portsIn returns those of a Service's ports that lead anywhere in a Pod, as an EndpointSlice lists them.
func (c *Cluster) portsIn(service, pod *Object) (ports []any) {
	for _, port := range manifest.List(service.Fields, "spec", "ports") {
		if number := TargetPort(port, pod); c.Spend(pod.weight) && number != 0 {
			ports = append(ports, map[string]any{"name": manifest.Text(port, "name"), "port": number, "protocol": manifest.Get(port, "protocol")})
		}
	}
	return ports
}

// slicesOf groups Pods. Those with none of the named ports make a slice with no ports, which gets no traffic.
func (c *Cluster) slicesOf(service *Object, pods []*Object) (groups []*slice) {
	alike := map[string]*slice{}
	for _, pod := range pods {
		ports := c.portsIn(service, pod)
		key := fmt.Sprint(ports)
		if alike[key] == nil {
			alike[key] = &slice{ports: ports}
			groups = append(groups, alike[key])
		}
		alike[key].pods = append(alike[key].pods, pod)
	}
	return groups
}

// views returns the Endpoints or EndpointSlices of every Service.
func (c *Cluster) views(kind *Kind) (views []*Object) {
	for _, service := range c.all(Service) {
		switch {
		case !c.Spend(keptWork + len(service.pods)*keptWork):
		case kind == Endpoints:
			views = append(views, c.endpointsOf(service))
		case service.managesEndpoints() || len(service.pods) > 0:
			views = append(views, c.endpointSlicesOf(service)...)
		}
	}
	return views
}

func view(kind *Kind, name string, service *Object, labels, fields map[string]any) *Object {
	labels = over(labels, manifest.Map(service.Fields, "metadata", "labels"))
	fields["apiVersion"], fields["kind"] = kind.APIVersion(), kind.Name
	fields["metadata"] = map[string]any{"name": name, "labels": labels}
	return &Object{Kind: kind, Name: name, Fields: fields, Labels: match.Labels(labels), born: service.born}
}

func targetRef(pod *Object) map[string]any {
	return map[string]any{"kind": Pod.Name, "name": pod.Name, "namespace": Namespace}
}

func (c *Cluster) endpointsOf(service *Object) *Object {
	var subsets []any
	for _, s := range c.slicesOf(service, service.pods) {
		addresses := make([]any, len(s.pods))
		for i, pod := range s.pods {
			addresses[i] = map[string]any{"ip": pod.IP(), "nodeName": pod.NodeName(), "targetRef": targetRef(pod)}
		}
		subsets = append(subsets, map[string]any{"addresses": addresses, "ports": s.ports})
	}
	return view(Endpoints, service.Name, service, map[string]any{}, map[string]any{"subsets": subsets})
}

func (c *Cluster) endpointSlicesOf(service *Object) (views []*Object) {
	groups := c.slicesOf(service, slices.Concat(service.pods, service.portless))
	if len(groups) == 0 {
		groups = []*slice{{}} // the controller keeps a placeholder
	}
	for i, s := range groups {
		var endpoints []any
		for _, pod := range s.pods {
			endpoints = append(endpoints, map[string]any{
				"addresses": []any{pod.IP()}, "conditions": map[string]any{"ready": true},
				"nodeName": pod.NodeName(), "targetRef": targetRef(pod),
			})
		}
		labels := map[string]any{
			"endpointslice.kubernetes.io/managed-by": "endpointslice-controller.k8s.io", "kubernetes.io/service-name": service.Name,
		}
		fields := map[string]any{"addressType": "IPv4", "endpoints": endpoints, "ports": s.ports}
		made := view(EndpointSlice, generatedName(service.Name+"-", service.serial, i), service, labels, fields)
		made.Owner = service
		views = append(views, made)
	}
	return views
}
