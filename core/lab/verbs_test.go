package lab_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/genscope/genscope/core/api"
	"github.com/genscope/genscope/core/lab"
)

// printed plays commands, parted by "; ", and returns all that the last one printed and all that the controllers said.
func printed(t *testing.T, script string) (text, events string) {
	t.Helper()
	result, _ := play(t, lab.Options{}, strings.Split(script, "; ")...)
	for _, step := range result.Steps[:len(result.Steps)-1] {
		if !step.OK {
			t.Fatalf("%s: %s", step.Command, step.Error)
		}
	}
	last := result.Steps[len(result.Steps)-1]
	for _, event := range last.Events {
		events += fmt.Sprintf("%s %s: %s\n", event.Actor, event.Action, event.Reason)
	}
	return last.Output + last.Error, events
}

// The words are those of kubectl 1.34.3 against its own API server.
func TestVerbsPrintWhatKubectlDoes(t *testing.T) {
	const web, solo, gpu = "create deploy web --image=a --port=80; ", "run solo --image=a; ", "taint node node-1 gpu=t4:NoSchedule; "
	for script, want := range map[string]string{
		"run solo --image=nginx --port=80 --env=A=b": "pod/solo created",
		"run e --image=a --expose --port 80":         "service/e created\npod/e created",
		"run e --image=a --expose":                   "error: --port must be set when exposing a service",
		"run solo \\\n  --image=a \\\r\n  --port=80": "pod/solo created",
		"run x":                     `error: required flag(s) "image" not set`,
		"run --image=a":             "error: NAME is required for run",
		solo + "run solo --image=a": `Error from server (AlreadyExists): pods "solo" already exists`,

		"create deployment web --image=example.com/my.app_x:1": "deployment.apps/web created",
		"create deploy d --image=a --dry-run=client":           "deployment.apps/d created (dry run)",
		"create deploy --image=a":                              "error: exactly one NAME is required, got 0",
		web + "create deploy web --image=a":                    `error: failed to create deployment: deployments.apps "web" already exists`,
		"create":                                               "error: must specify one of -f and -k",
		"create -f keys.yaml; create -f keys.yaml":             `Error from server (AlreadyExists): error when creating "keys.yaml": secrets "keys" already exists`,
		"create service clusterip s --tcp=80:8080":             "service/s created",
		"create service clusterip s":                           "error: at least one tcp port specifier must be provided",
		"create cm c --from-literal=a=b":                       "configmap/c created",
		"create cm c --from-literal=a":                         "error: invalid literal source a, expected key=value",
		"create secret generic s; create secret generic s":     `error: failed to create secret secrets "s" already exists`,

		web + "expose deploy web":                    "service/web exposed",
		web + "expose deploy web; expose deploy/web": `Error from server (AlreadyExists): services "web" already exists`,
		"expose node node-1":                         "error: cannot expose a Node",
		web + "expose rs -l app=web":                 "error: resource(s) were provided, but no name was specified",
		"expose deploy nope":                         `Error from server (NotFound): deployments.apps "nope" not found`,

		web + "set image deploy/web '*=a:1'": "deployment.apps/web image updated",
		web + "set image deploy/web a=a":     "",
		web + "set image deploy/web nope=a":  `error: unable to find container named "nope"`,
		web + "set image deploy/web":         "error: at least one image update is required",
		solo + "set image pod solo solo=b":   "pod/solo image updated",

		"taint node node-1 gpu=t4:NoSchedule":             "node/node-1 tainted",
		gpu + "taint node node-1 gpu=t5:NoSchedule":       "error: node node-1 already has gpu taint(s) with same effect(s) and --overwrite is false",
		gpu + "taint no --all gpu:NoSchedule --overwrite": "node/node-1 modified",
		gpu + "taint node node-1 gpu-":                    "node/node-1 untainted",
		"taint node node-1 gpu=t5:No":                     "error: invalid taint effect: No, unsupported taint effect",
		"taint node node-1 zz:NoSchedule-":                `error: taint "zz:NoSchedule" not found`,
		solo + "taint pod solo a:NoSchedule":              "error: invalid resource type pod, only node types are supported",
		"cordon node-1; cordon node-1":                    "node/node-1 already cordoned",
		"cordon node-1; uncordon node/node-1":             "node/node-1 uncordoned",
		"delete node node-1":                              `node "node-1" deleted`,

		"describe po zz":    `Error from server (NotFound): pods "zz" not found`,
		"describe po -l zz": "No resources found in default namespace.",
	} {
		if got, _ := printed(t, script); got != want {
			t.Errorf("%s\n got: %s\nwant: %s", script, got, want)
		}
	}
}

func TestTablesAndDescriptions(t *testing.T) {
	const named = "apply -f named-port.yaml; "
	for script, want := range map[string]string{
		"run solo --image=a; get pods -o wide --show-labels":                                   "solo 1/1 Running 0 10s 10.244.0.3 node-1 run=solo",
		"run solo --image=a -l a=b,c=d; get pods -l c=d -o name":                               "pod/solo",
		"run solo --image=a -o yaml --dry-run=client -- sleep 1":                               `- args: - sleep - "1" image: a name: solo`,
		"create deploy w --image=a -r 2; expose deploy w --port=80 --target-port=8080; get ep": "w 10.244.0.5:8080,10.244.0.6:8080",
		"create deploy w --image=a; set image deploy w a=a:2; get rs -o wide":                  "1 1 1 10s a a:2",
		"create deploy w --image=a; describe pod w-":                                           "Controlled By: ReplicaSet/w-",
		"apply -f v1.yaml; describe deploy web":                                                "Replicas: 3 desired | 3 updated | 3 total | 3 available | 0 unavailable",
		"apply -f nodes.yaml; get nodes -L disk":                                               "NAME STATUS ROLES AGE VERSION DISK a Ready <none> 10s v1.34.0 ssd b Ready",
		"taint node node-1 a=b:NoSchedule; describe node":                                      "Taints: a=b:NoSchedule",
		"apply -f picky.yaml; describe pods":                                                   "Warning FailedScheduling default-scheduler 0/1 nodes are available: 1 node(s) didn't match Pod's node affinity/selector.",

		named + "get endpoints":                                                    "web 10.244.0.3:8080,10.244.0.4:9090 10s",
		named + "describe svc web":                                                 "TargetPort: http/TCP Endpoints: 10.244.0.3:8080,10.244.0.4:9090",
		named + "get endpointslices":                                               "IPv4 9090 10.244.0.4 10s",
		named + "get endpointslices -l kubernetes.io/service-name=web":             "IPv4 <unset> 10.244.0.5 10s",
		named + "get endpointslice -o yaml":                                        "targetRef: kind: Pod name: old",
		"create service clusterip s --tcp=80; get endpointslices.discovery.k8s.io": "IPv4 <unset> <unset>",
	} {
		if got, _ := printed(t, script); !strings.Contains(strings.Join(strings.Fields(got), " "), want) {
			t.Errorf("%s: want %s in\n%s", script, want, got)
		}
	}
}

func TestPodsWaitForANodeThatFits(t *testing.T) {
	const ssd = "apply -f picky.yaml; label node node-1 disk=ssd"
	for script, want := range map[string]string{
		"apply -f picky.yaml":                                 "cannot place Pod picky: 0/1 nodes are available: 1 node(s) didn't match Pod's node affinity/selector. On node-1, ",
		ssd:                                                   "placed Pod picky: Node node-1 fits now",
		ssd + "; label node node-1 disk-":                     "Node node-1 keeps Pod picky",
		ssd + "; taint node node-1 a:NoSchedule":              "Node node-1 keeps Pod picky: the Pod does not tolerate a:NoSchedule",
		ssd + "; taint node node-1 a:NoExecute":               "evicted Pod picky",
		ssd + "; delete node node-1":                          "deleted Pod picky: Node node-1 is gone",
		"apply -f picky.yaml -f nodes.yaml":                   "placed Pod picky: the best Node that fits is a",
		"cordon node-1; run solo --image=a":                   "0/1 nodes are available: 1 node(s) were unschedulable.",
		"delete nodes --all; run solo --image=a":              "no nodes available to schedule pods",
		"apply -f nodes.yaml -f apart.yaml":                   "0/2 nodes are available: 2 node(s) didn't match pod anti-affinity rules.",
		"apply -f v1.yaml; apply -f nodes.yaml -f apart.yaml": "0/3 nodes are available", // the plain Node is in use, so it stays
		"apply -f named-port.yaml":                            "sends no traffic to Pod nameless: the selector matches, but no container has a port named http",
	} {
		if _, got := printed(t, script); !strings.Contains(got, want) {
			t.Errorf("%s: want %s in\n%s", script, want, got)
		}
	}
	if got, _ := printed(t, "apply -f picky.yaml; get pod picky --no-headers"); !strings.Contains(got, "0/1   Pending") {
		t.Error(got)
	}
}

func TestACommandsCredentialsAreNeverShown(t *testing.T) {
	script := []string{
		"create secret generic s --from-literal=colour=hunter2 --from-literal 'b=two hunter2'",
		"create secret generic d --from-literal=a=hunter2 --dry-run=client -o yaml",
		"create secret generic e --from-literal=hunter2",
		"create secret tls f --from-literal=a=hunter2",
		"create cm c --from-literal=password=hunter2 --from-literal=level=debug",
		"run p --image=a --env DB_PASSWORD=hunter2",
		"describe secret,cm,pod", "get secret,cm,pod -o yaml", "get secret,cm,pod -o json",
	}
	result, diagnostics := play(t, lab.Options{States: true}, script...)
	if text := string(api.Response{Result: result, Diagnostics: diagnostics}.JSON()); strings.Contains(text, "hunter2") || strings.Contains(text, "aHVudGVyMg") {
		t.Errorf("the value is in %s", text)
	}
	if want := "kubectl create cm c --from-literal=password=REDACTED --from-literal=level=debug"; result.Steps[4].Command != want {
		t.Error(result.Steps[4].Command)
	}
	if got, _ := printed(t, strings.TrimPrefix(result.Steps[0].Command, "kubectl ")+"; get secret s --no-headers"); !strings.Contains(got, "Opaque   2") {
		t.Error("the shown command does not play:", got)
	}
}

func TestAnEditLeavesEarlierStepsAsTheyWere(t *testing.T) {
	version := func(replicas string) []api.File {
		return []api.File{
			{Name: "base/web.yaml", Text: deployment("replicas: "+replicas, "image: app:1")},
			{Name: "base/kustomization.yaml", Text: "resources: [web.yaml]"},
			{Name: "prod/kustomization.yaml", Text: "resources: [../base]"},
			{Name: "service.yaml", Text: service},
		}
	}
	for _, apply := range []string{"kubectl apply -f base/web.yaml", "kubectl apply -k prod"} {
		w := api.NewWorkspace(api.Limits{}, append(version("5"), api.File{Name: "later.yaml", Text: service})...)
		w.Before().Put(version("3")...)
		kept, _ := lab.Keep.Run(w, lab.KeepOptions{Script: apply + `
kubectl apply -f service.yaml
kubectl apply -f later.yaml
kubectl label pod @pod(app=web) app=held --overwrite`})
		if slices.Contains(kept.Copies, "service.yaml") {
			t.Error("a file that did not change is copied:", kept.Copies)
		}
		for _, name := range kept.Copies {
			file, _ := w.Before().File(name)
			w.Put(api.File{Name: kept.Folder + "/" + name, Text: file.Text})
		}
		result, _ := lab.Play.Run(w, lab.Options{Script: kept.Script + "\n" + apply, States: true})
		first, last := result.Steps[0], result.Steps[4]
		got := []any{first.Command, first.State.Pods, result.Steps[2].Error, last.Output, last.State.Pods}
		want := []any{
			apply, map[string]int{"app=web": 3}, `error: the path "later.yaml" does not exist`,
			"deployment.apps/web configured", map[string]int{"app=web": 5, "app=held": 1},
		}
		if diff := cmp.Diff(want, got); diff != "" {
			t.Error(apply, diff)
		}
	}
}

func TestOneLongCellWidensNoOtherRow(t *testing.T) {
	w := api.NewWorkspace(api.Limits{}, api.File{Name: "long.yaml", Text: deployment("", "image: "+strings.Repeat("x", 200_000))})
	result, _ := lab.Play.Run(w, lab.Options{Script: "kubectl apply -f long.yaml\nkubectl create deploy b --image=a\nkubectl get deploy -o wide"})
	if table := result.Steps[2].Output; table == "" || len(table) > 1500 {
		t.Errorf("the table has %d bytes", len(table))
	}
}
