package kubectl

import (
	"slices"
	"strings"

	"github.com/genscope/genscope/core/lab/internal/cluster"
)

// verb is a subcommand of kubectl.
type verb struct {
	name    string
	run     func(*command) error
	flags   string          // the long names of those that it takes, beside --namespace
	kinds   []*cluster.Kind // those that completion offers
	example string
}

var (
	scalable    = []*cluster.Kind{cluster.Deployment, cluster.ReplicaSet}
	deployments = []*cluster.Kind{cluster.Deployment}
	listable    = append(slices.Clone(cluster.Kinds), cluster.Endpoints, cluster.EndpointSlice)
	workloads   = []*cluster.Kind{cluster.Deployment, cluster.ReplicaSet, cluster.Pod}
	nodes       = []*cluster.Kind{cluster.Node}
)

// making is the flags of each verb that makes up an object.
const making = " dry-run output"

var verbs = []*verb{
	{"apply", apply, "filename kustomize recursive prune selector all", nil, "-f FILE | -k FOLDER [--prune -l SELECTOR]"},
	{"get", get, "selector label-columns show-labels output no-headers all-namespaces ignore-not-found filename kustomize recursive",
		listable, "KIND [NAME] [-l SELECTOR] [-L KEY] [--show-labels] [-o wide|name|yaml|json]"},
	{"describe", describe, "selector all-namespaces filename kustomize recursive", listable, "KIND [NAME] [-l SELECTOR]"},
	{"run", run, "image labels selector port env expose restart command" + making, nil,
		"NAME --image=IMAGE [-l KEY=VALUE] [--port=PORT] [--env=KEY=VALUE]"},
	{"create", createFromFiles, "filename kustomize recursive selector", nil, "-f FILE | -k FOLDER"},
	{"create deployment", createDeployment, "image replicas port" + making, nil, "NAME --image=IMAGE [--replicas=COUNT] [--port=PORT]"},
	{"create service clusterip", createService("ClusterIP"), "tcp" + making, nil, "NAME --tcp=PORT:TARGET"},
	{"create service nodeport", createService("NodePort"), "tcp" + making, nil, "NAME --tcp=PORT:TARGET"},
	{"create service loadbalancer", createService("LoadBalancer"), "tcp" + making, nil, "NAME --tcp=PORT:TARGET"},
	{"create configmap", createSource(cluster.ConfigMap, "data", "failed to create configmap: "),
		"from-literal" + making, nil, "NAME --from-literal=KEY=VALUE"},
	{"create secret generic", createSource(cluster.Secret, "stringData", "failed to create secret "),
		"from-literal" + making, nil, "NAME --from-literal=KEY=VALUE"},
	{"expose", expose, "port target-port name type selector labels protocol cluster-ip filename kustomize" + making, workloads,
		"KIND NAME [--port=PORT] [--target-port=PORT|NAME] [--name=NAME] [--type=TYPE]"},
	{"set image", setImage, "selector all filename kustomize", workloads, "KIND/NAME CONTAINER=IMAGE"},
	{"label", label, "selector all overwrite filename kustomize recursive", cluster.Kinds, "KIND NAME|-l SELECTOR|--all KEY=VALUE|KEY- [--overwrite]"},
	{"delete", remove, "selector all filename kustomize recursive ignore-not-found cascade wait now force grace-period",
		cluster.Kinds, "KIND NAME|-l SELECTOR|--all | -f FILE | -k FOLDER [--cascade=orphan]"},
	{"scale", scale, "replicas selector all filename kustomize recursive", scalable, "KIND NAME --replicas=COUNT"},
	{"taint", taint, "selector all overwrite", nodes, "node NAME|-l SELECTOR|--all KEY=VALUE:EFFECT|KEY- [--overwrite]"},
	{"cordon", cordon, "selector", nodes, "NODE"},
	{"uncordon", cordon, "selector", nodes, "NODE"},
	{"rollout history", history, "selector filename kustomize", deployments, "deployment NAME"},
	{"rollout restart", restart, "selector filename kustomize", deployments, "deployment NAME"},
	{"rollout undo", undo, "to-revision selector filename kustomize", deployments, "deployment NAME [--to-revision=NUMBER]"},
	{"rollout status", status, "selector filename kustomize", deployments, "deployment NAME"},
}

func verbNames() []string {
	names := make([]string, len(verbs))
	for i, v := range verbs {
		names[i] = v.name
	}
	return names
}

func (v *verb) flagNames() []string { return append(strings.Fields(v.flags), "namespace") }

func (v *verb) usage() string { return "kubectl " + v.name + " " + v.example }

func help(c *command) error {
	for _, v := range verbs {
		c.println("%s", v.usage())
	}
	c.println("\nKIND is pod, replicaset, deployment, service, configmap, secret or node.")
	c.println("get and describe also take endpoints, endpointslices and all.")
	c.println("@pod(SELECTOR) stands for the name of one Pod that matches.")
	return nil
}
