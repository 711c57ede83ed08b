package kubectl

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"
	"time"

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
		return []cell{{"READY", fmt.Sprintf("%d/%d", ready, containers)}, {"STATUS", pod.Status()}, counted("RESTARTS", 0)}, []cell{{"IP", ip}}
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
		kind, internal, external := service.Text("spec", "type"), cmp.Or(service.Text("spec", "clusterIP"), service.IP()), none
		switch kind {
		case "ExternalName":
			internal, external = none, service.Text("spec", "externalName")
		case "LoadBalancer":
			external = "<pending>"
		}
		ports := joined(service.Get("spec", "ports"), "port", "protocol")
		usual = []cell{{"TYPE", kind}, {"CLUSTER-IP", internal}, {"EXTERNAL-IP", external}, {"PORT(S)", ports}}
		return usual, []cell{{"SELECTOR", cmp.Or(service.Selector(), none)}}
	},
	cluster.Endpoints: func(_ *command, service *cluster.Object) (usual, wide []cell) {
		return []cell{{"ENDPOINTS", addresses(service)}}, nil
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

func addresses(service *cluster.Object) string {
	const shown = 3
	pods := service.Pods()
	var list []string
	for _, pod := range pods[:min(len(pods), shown)] {
		address := pod.IP()
		if port := service.Get("spec", "ports", 0, "targetPort"); port != nil {
			address += fmt.Sprint(":", port)
		}
		list = append(list, address)
	}
	if len(pods) > shown {
		return fmt.Sprintf("%s + %d more...", strings.Join(list, ","), len(pods)-shown)
	}
	return cmp.Or(strings.Join(list, ","), none)
}

func age(elapsed time.Duration) string {
	switch seconds := int(elapsed.Seconds()); {
	case seconds < 120:
		return fmt.Sprintf("%ds", seconds)
	case seconds < 600 && seconds%60 != 0:
		return fmt.Sprintf("%dm%ds", seconds/60, seconds%60)
	default:
		return fmt.Sprintf("%dm", seconds/60)
	}
}
