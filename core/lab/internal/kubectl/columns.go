package kubectl

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/genscope/genscope/core/internal/manifest"
	"github.com/genscope/genscope/core/lab/internal/cluster"
)

type cell struct{ header, text string }

func counted(header string, count int) cell { return cell{header, strconv.Itoa(count)} }

// columns gives the cells between NAME and AGE, and those that -o wide adds.
var columns = map[*cluster.Kind]func(*command, *cluster.Object) (usual, wide []cell){
	cluster.Pod: func(_ *command, pod *cluster.Object) (usual, wide []cell) {
		containers, ready, ip := length(pod.Get("spec", "containers")), 0, none
		if pod.Ready() {
			ready, ip = containers, pod.IP()
		}
		return []cell{{"READY", fmt.Sprintf("%d/%d", ready, containers)}, {"STATUS", pod.Status()}, counted("RESTARTS", 0)},
			[]cell{{"IP", ip}, {"NODE", cmp.Or(pod.NodeName(), none)}}
	},
	cluster.ReplicaSet: func(_ *command, set *cluster.Object) (usual, wide []cell) {
		return []cell{counted("DESIRED", set.Replicas()), counted("CURRENT", len(set.Pods())), counted("READY", set.ReadyPods())}, templateCells(set)
	},
	cluster.Deployment: func(c *command, deployment *cluster.Object) (usual, wide []cell) {
		n := c.count(deployment)
		ready := fmt.Sprintf("%d/%d", n.ready, deployment.Replicas())
		return []cell{{"READY", ready}, counted("UP-TO-DATE", n.updated), counted("AVAILABLE", n.ready)}, templateCells(deployment)
	},
	cluster.Service: func(_ *command, service *cluster.Object) (usual, wide []cell) {
		kind, external := service.Text("spec", "type"), none
		switch kind {
		case "ExternalName":
			external = service.Text("spec", "externalName")
		case "LoadBalancer":
			external = "<pending>"
		}
		ports := joined(service.Get("spec", "ports"), "port", "protocol")
		usual = []cell{{"TYPE", kind}, {"CLUSTER-IP", clusterIP(service)}, {"EXTERNAL-IP", external}, {"PORT(S)", ports}}
		return usual, []cell{{"SELECTOR", cmp.Or(service.Selector(), none)}}
	},
	cluster.Endpoints: func(_ *command, endpoints *cluster.Object) (usual, wide []cell) {
		return []cell{{"ENDPOINTS", cmp.Or(firstFew(addresses(endpoints)), none)}}, nil
	},
	cluster.EndpointSlice: func(_ *command, slice *cluster.Object) (usual, wide []cell) {
		var ports, ips []string
		for _, port := range manifest.List(slice.Fields, "ports") {
			ports = append(ports, fmt.Sprint(manifest.Get(port, "port")))
		}
		for _, endpoint := range manifest.List(slice.Fields, "endpoints") {
			ips = append(ips, manifest.Text(endpoint, "addresses", 0))
		}
		return []cell{{"ADDRESSTYPE", "IPv4"}, {"PORTS", cmp.Or(firstFew(ports), unset)}, {"ENDPOINTS", cmp.Or(firstFew(ips), unset)}}, nil
	},
	cluster.Node: func(_ *command, node *cluster.Object) (usual, wide []cell) {
		status := "Ready"
		if node.Cordoned() {
			status += ",SchedulingDisabled"
		}
		var roles []string
		for _, key := range slices.Sorted(maps.Keys(node.Labels)) {
			if role, isRole := strings.CutPrefix(key, "node-role.kubernetes.io/"); isRole {
				roles = append(roles, role)
			}
		}
		return []cell{{"STATUS", status}, {"ROLES", cmp.Or(strings.Join(roles, ","), none)}}, nil
	},
	cluster.ConfigMap: func(_ *command, o *cluster.Object) (usual, wide []cell) {
		return []cell{counted("DATA", length(o.Get("data"))+length(o.Get("binaryData")))}, nil
	},
	cluster.Secret: func(_ *command, o *cluster.Object) (usual, wide []cell) {
		return []cell{{"TYPE", o.Text("type")}, counted("DATA", length(o.Get("data")))}, nil
	},
}

func length(value any) int {
	items, _ := value.([]any)
	fields, _ := value.(map[string]any)
	return len(items) + len(fields)
}

func templateCells(o *cluster.Object) []cell {
	containers := o.Get("spec", "template", "spec", "containers")
	return []cell{{"CONTAINERS", joined(containers, "name")}, {"IMAGES", joined(containers, "image")}, {"SELECTOR", o.Selector()}}
}

// joined writes some fields of each item in a list, as 80/TCP,53/UDP.
func joined(list any, fields ...string) string {
	items := make([]string, length(list))
	for i := range items {
		parts := make([]string, len(fields))
		for at, field := range fields {
			parts[at] = fmt.Sprint(manifest.Get(list, i, field))
		}
		items[i] = strings.Join(parts, "/")
	}
	return cmp.Or(strings.Join(items, ","), none)
}

func clusterIP(service *cluster.Object) string {
	if service.Text("spec", "type") == "ExternalName" {
		return none
	}
	return cmp.Or(service.Text("spec", "clusterIP"), service.IP())
}

func addresses(endpoints *cluster.Object) (list []string) {
	for _, subset := range manifest.List(endpoints.Fields, "subsets") {
		suffixes := []string{""}
		if ports := manifest.List(subset, "ports"); len(ports) > 0 {
			suffixes = prefixed(":", strings.Split(joined(ports, "port"), ","))
		}
		for _, suffix := range suffixes {
			for _, address := range manifest.List(subset, "addresses") {
				list = append(list, manifest.Text(address, "ip")+suffix)
			}
		}
	}
	return list
}

func firstFew(list []string) string {
	const shown = 3
	if len(list) > shown {
		return fmt.Sprintf("%s + %d more...", strings.Join(list[:shown], ","), len(list)-shown)
	}
	return strings.Join(list, ",")
}
