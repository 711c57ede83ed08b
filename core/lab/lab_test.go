package lab_test

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/genscope/genscope/core/api"
	"github.com/genscope/genscope/core/lab"
)

// deployment returns one named web, with more fields in its spec and in its container.
func deployment(spec, container string) string {
	return `{apiVersion: apps/v1, kind: Deployment, metadata: {name: web}, spec: {selector: {matchLabels: {app: web}},
  template: {metadata: {labels: {app: web}}, spec: {containers: [{name: app, ` + container + `}]}}, ` + spec + `}}`
}

func pod(name, spec, container string) string {
	return `{apiVersion: v1, kind: Pod, metadata: {name: ` + name + `, labels: {app: web}},
  spec: {containers: [{name: app, image: app, ` + container + `}], ` + spec + "}}\n---\n"
}

const apart = `affinity: {podAntiAffinity: {requiredDuringSchedulingIgnoredDuringExecution: [
  {labelSelector: {matchLabels: {app: web}}, topologyKey: kubernetes.io/hostname}]}}`

const service = `{apiVersion: v1, kind: Service, metadata: {name: web}, spec: {selector: {app: web}, ports: [{port: 80}]}}`

var files = []api.File{
	{Name: "v1.yaml", Text: deployment("replicas: 3", "image: app:1") + "\n---\n" + service},
	{Name: "v2.yaml", Text: deployment("replicas: 3", "image: app:2")},
	{Name: "spelt-out.yaml", Text: deployment("replicas: 3", "image: app:1, imagePullPolicy: IfNotPresent, resources: {}")},
	{Name: "probed.yaml", Text: deployment("", `image: app, ports: [{containerPort: 80}], stdin: false, resources: {limits: {cpu: 0.5}},
  readinessProbe: {httpGet: {port: 80}}, env: [{name: A, value: ''}, {name: B, valueFrom: {fieldRef: {fieldPath: metadata.name}}}]`)},
	{Name: "no-replicas.yaml", Text: deployment("", "image: app:1")},
	{Name: "no-history.yaml", Text: deployment("replicas: 3, revisionHistoryLimit: 0", "image: app:2")},
	{Name: "paused.yaml", Text: deployment("replicas: 3, paused: true", "image: app:2")},
	{Name: "recreate.yaml", Text: deployment("replicas: 3, strategy: {type: Recreate}", "image: app:2")},
	{Name: "no-surge.yaml", Text: deployment("replicas: 3, strategy: {rollingUpdate: {maxSurge: 0}}", "image: app:1, envFrom: [{secretRef: {name: keys}}]")},
	{Name: "keyed.yaml", Text: deployment("replicas: 3", "image: app:1, envFrom: [{prefix: DB_, secretRef: {name: keys}}]")},
	{Name: "keys.yaml", Text: `{apiVersion: v1, kind: Secret, metadata: {name: keys}, stringData: {PASSWORD: hunter2}}`},
	{Name: "manual.yaml", Text: `{apiVersion: v1, kind: Service, metadata: {name: web}, spec: {ports: [{port: 80}]}}`},
	{Name: "set.yaml", Text: `{apiVersion: apps/v1, kind: ReplicaSet, metadata: {name: early, labels: {app: web}}, spec: {replicas: 2,
  selector: {matchLabels: {app: web}}, template: {metadata: {labels: {app: web}}, spec: {containers: [{name: app, image: app:0}]}}}}`},
	{Name: "picky.yaml", Text: pod("picky", "nodeSelector: {disk: ssd}", "")},
	{Name: "nodes.yaml", Text: `[{apiVersion: v1, kind: Node, metadata: {name: a, labels: {disk: ssd}}}, {apiVersion: v1, kind: Node, metadata: {name: b}}]`},
	{Name: "apart.yaml", Text: pod("a", apart, "") + pod("b", apart, "") + pod("c", apart, "")},
	{Name: "named-port.yaml", Text: pod("old", "", "ports: [{name: http, containerPort: 8080}]") + pod("new", "", "ports: [{name: http, containerPort: 9090}]") +
		pod("nameless", "", "ports: [{containerPort: 80}]") + strings.Replace(service, "port: 80", "port: 80, targetPort: http", 1)},
	{Name: "more/job.yaml", Text: "{apiVersion: batch/v1, kind: Job, metadata: {name: once}}\n---\n" + service},
	{Name: "more/broken.yaml", Text: service + "\n---\na: [\n"},
	{Name: "overlay/kustomization.yaml", Text: "resources: []"},
}

func play(t testing.TB, options lab.Options, lines ...string) (*lab.Result, []api.Diagnostic) {
	t.Helper()
	options.Script = "kubectl " + strings.Join(lines, "\nkubectl ")
	result, diagnostics := lab.Play.Run(api.NewWorkspace(api.Limits{}, files...), options)
	if result == nil {
		t.Fatal(diagnostics)
	}
	return result, diagnostics
}

// The recorded cases in testdata/lab cover the common paths. These are the rules beside them.
func TestControllers(t *testing.T) {
	for _, test := range []struct {
		name, script       string
		sets               []int
		unowned, endpoints int
	}{
		{"spelling out a default is no new revision", "apply -f spelt-out.yaml", []int{3}, 0, 3},
		{"a field that the file drops goes back to its default", "apply -f no-replicas.yaml", []int{1}, 0, 1},
		{"a file without replicas leaves a scale alone", "apply -f no-replicas.yaml; scale deploy web --replicas 4; apply -f no-replicas.yaml", []int{4}, 0, 4},
		{"apply keeps a restart's annotation", "rollout restart deploy web; apply -f v1.yaml", []int{0, 3}, 0, 3},
		{"each restart is a revision", "rollout restart deploy web; rollout restart deploy", []int{0, 0, 3}, 0, 3},
		{"history is trimmed", "apply -f no-history.yaml", []int{3}, 0, 3},
		{"a paused Deployment scales and does not roll", "apply -f paused.yaml; scale deploy/web --replicas=2", []int{2}, 0, 2},
		{"Recreate replaces the default rollingUpdate", "apply -f recreate.yaml", []int{0, 3}, 0, 3},
		{"without surge one old Pod goes first", "apply -f no-surge.yaml", []int{1, 2}, 0, 2},
		{"a stalled rollout shares a scale-up", "apply -f keyed.yaml; scale deploy web --replicas=5", []int{3, 4}, 0, 4},
		{"a stalled rollout through zero keeps only the new", "apply -f keyed.yaml; scale deploy web --replicas=0; scale deploy web --replicas=2", []int{0, 2}, 0, 0},
		{"a new template clears a stalled one", "apply -f keyed.yaml; apply -f v2.yaml", []int{0, 0, 3}, 0, 3},
		{"a Deployment undoes the scaling of its ReplicaSet", "scale rs -l app=web --replicas=5", []int{3}, 0, 3},
		{"a Deployment adopts a ReplicaSet and empties it", "apply -f set.yaml", []int{0, 3}, 0, 3},
		{"a relabelled ReplicaSet is released and replaced", "label rs --all app-", []int{3}, 0, 6},
		{"an old revision takes its Pod back and deletes it", "label po @pod(app) app=x --overwrite; apply -f v2.yaml; label po @pod(app in (x)) app=web --overwrite", []int{0, 3}, 0, 3},
		{"orphans live on", "delete deploy web --cascade=orphan; delete rs --all --cascade=orphan", nil, 3, 3},
		{"a new ReplicaSet adopts its template's orphans", "delete rs --all --cascade=orphan", []int{3}, 0, 3},
		{"a Service that loses its selector keeps its endpoints", "apply -f manual.yaml; scale deploy web --replicas=5", []int{5}, 0, 3},
	} {
		t.Run(test.name, func(t *testing.T) {
			result, _ := play(t, lab.Options{States: true}, strings.Split("apply -f v1.yaml; "+test.script, "; ")...)
			for _, step := range result.Steps {
				if !step.OK {
					t.Fatalf("%s: %s", step.Command, step.Error)
				}
			}
			state := result.Steps[len(result.Steps)-1].State
			if diff := cmp.Diff([]any{test.sets, test.unowned, test.endpoints}, []any{state.ReplicaSets["web"], state.Unowned, state.Endpoints["web"]}); diff != "" {
				t.Error(diff)
			}
		})
	}
}

func TestErrors(t *testing.T) {
	for line, want := range map[string]string{
		"apply":                                      "must specify one of -f and -k",
		"apply -f":                                   "flag needs an argument: 'f' in -f",
		"apply -f v2.yaml -f v3.yaml":                `the path "v3.yaml" does not exist`,
		"apply -f v1.yaml -k overlay":                "only one of -f or -k can be specified",
		"apply -f v1.yaml --prune":                   "all resources selected for prune",
		"apply -f v1.yaml -l app=web":                "no objects passed to apply",
		"apply -f more/job.yaml":                     "the lab does not support the kind Job",
		"apply -f more/broken.yaml":                  "error parsing more/broken.yaml",
		"apply -f v1.yaml --dry-run=server":          "the lab does not support the flag --dry-run of kubectl apply",
		"delete pods":                                "resource(s) were provided, but no name was specified",
		"delete pod x -l app":                        "name cannot be provided when a selector is specified",
		"delete -f keys.yaml":                        `error when deleting "keys.yaml": secrets "keys" not found`,
		"get jobs":                                   `the server doesn't have a resource type "jobs"`,
		"get pods -l 'app in web'":                   "expected: '('",
		"get pods -n prod":                           `the lab does not support the namespace "prod"`,
		"get pods | wc":                              "the lab does not support a shell's pipes",
		"get pods -l 'app":                           "a quote is never closed",
		"label pod @pod(app=db) a=b":                 "no Pod matches @pod(app=db)",
		"label svc web":                              "at least one label update is required",
		"label svc web a=b a-":                       "can not both modify and remove a label",
		"label svc web a=b,c=d":                      "invalid label spec: a=b,c=d",
		`label svc web "a b=c"`:                      `The Service "web" is invalid: metadata.labels: Invalid value: "a b"`,
		"scale deploy web":                           `required flag(s) "replicas" not set`,
		"scale deploy web --replicas -1":             "COUNT must be greater than or equal to 0",
		"scale svc web --replicas=1":                 "the server could not find the requested resource",
		"rollout undo rs -l app":                     `no rollbacker has been implemented for "ReplicaSet.apps"`,
		"rollout undo deploy/web --to-revision=x":    `invalid argument "x" for "--to-revision" flag`,
		"rollout restart deployments.apps/elsewhere": `deployments.apps "elsewhere" not found`,
		"logs web":                                   `the lab does not support "kubectl logs"`,
	} {
		t.Run(line, func(t *testing.T) {
			result, _ := play(t, lab.Options{States: true}, "apply -f v1.yaml", line)
			if step := result.Steps[1]; step.OK || !strings.Contains(step.Error, want) {
				t.Errorf("got %q, want %q", step.Error, want)
			}
			if diff := cmp.Diff(result.Steps[0].State, result.Steps[1].State); diff != "" {
				t.Errorf("the cluster changed: %s", diff)
			}
		})
	}
}

func TestSecretsShowOnlyWhenRevealed(t *testing.T) {
	for _, revealed := range []bool{false, true} {
		result, diagnostics := play(t, lab.Options{States: true, RevealSecrets: revealed},
			"apply -f keys.yaml -f keyed.yaml", "get secrets -o yaml", "get secret/keys -o json")
		want := map[bool]string{false: "<hidden>", true: "hunter2"}[revealed]
		if got := result.Steps[0].State.Env["web"]["DB_PASSWORD"]; got != want {
			t.Errorf("revealed %t: got %q, want %q", revealed, got, want)
		}
		for i := range result.Steps {
			if revealed {
				result.Steps[i].State = nil
			}
		}
		text := string(api.Response{Result: result, Diagnostics: diagnostics}.JSON())
		if strings.Contains(text, "hunter2") || strings.Contains(text, "aHVudGVyMg") {
			t.Errorf("revealed %t: the value is in %s", revealed, text)
		}
	}
}

func TestBuildsWhatItIsGivenWithK(t *testing.T) {
	w := api.NewWorkspace(api.Limits{}, api.File{Name: "a/kustomization.yaml", Text: "resources: [s.yaml]"}, api.File{Name: "a/s.yaml", Text: service})
	result, _ := lab.Play.Run(w, lab.Options{Script: "kubectl get pods\nkubectl apply -k ./a/\nkubectl delete -k b\nkubectl apply --kustomize=a"})
	var printed []string
	for _, step := range result.Steps[1:] {
		printed = append(printed, step.Output+step.Error)
	}
	if diff := cmp.Diff([]string{"service/web created", "error: must build at directory: not a valid directory: lstat b: file does not exist", "service/web unchanged"}, printed); diff != "" {
		t.Error(diff)
	}
}

func TestAStepPastALimitIsNotTaken(t *testing.T) {
	for want, script := range map[string][]string{
		"at most 5000 Pods":    {"scale deploy web --replicas=2000000000", "delete deploy web"},
		"at most 500 steps":    slices.Repeat([]string{"get pods"}, 600),
		"at most 10000 bytes":  {"get pods " + strings.Repeat("x", 20_000)},
		"more work than the l": append([]string{"scale deploy web --replicas=700"}, slices.Repeat([]string{"rollout restart deploy web"}, 400)...),
	} {
		result, diagnostics := play(t, lab.Options{}, append([]string{"apply -f v1.yaml"}, script...)...)
		last := result.Steps[len(result.Steps)-1]
		if !result.Halted || !strings.Contains(last.Error, want) || len(diagnostics) != 1 || diagnostics[0].Code != api.CodeLimitExceeded {
			t.Errorf("%s: got %q and %v", want, last.Error, diagnostics)
		}
		if d := result.Picture.Deployments[0]; d.Ready != d.Replicas {
			t.Errorf("%s: the picture is of a half-taken step: %d of %d ready", want, d.Ready, d.Replicas)
		}
	}
}

func TestComplete(t *testing.T) {
	for typed, want := range map[string]string{
		"kub":                          "kubectl ",
		"kubectl ro":                   "kubectl rollout ",
		"kubectl rollout ":             "kubectl rollout [history restart status undo]",
		"kubectl create d":             "kubectl create deployment ",
		"kubectl cordon n":             "kubectl cordon node-1 ",
		"kubectl get d":                "kubectl get deployments ",
		"kubectl scale deploy/":        "kubectl scale deploy/web ",
		"kubectl scale deploy web --r": "kubectl scale deploy web --re[--recursive --replicas=]",
		"kubectl apply -f v":           "kubectl apply -f v[v1.yaml v2.yaml]",
		"kubectl apply -f more/j":      "kubectl apply -f more/job.yaml ",
		"kubectl apply -k o":           "kubectl apply -k overlay ",
		"kubectl get pods -l a":        "kubectl get pods -l app=web ",
		"kubectl label pod @pod(a":     "kubectl label pod @pod(app=web) ",
		"kubectl label po @pod(app) a": "kubectl label po @pod(app) app=",
		"kubectl get pods 'open ":      "kubectl get pods 'open ",

		"kubectl rollout undo deploy web --to-revision=": "kubectl rollout undo deploy web --to-revision=1 ",
	} {
		completion, _ := lab.Complete.Run(api.NewWorkspace(api.Limits{}, files...), lab.CompleteOptions{Script: "kubectl apply -f v1.yaml", Line: typed})
		got := completion.Line
		if len(completion.Candidates) > 1 {
			got += fmt.Sprint(completion.Candidates)
		}
		if got != want {
			t.Errorf("%q: got %q, want %q", typed, got, want)
		}
	}
}

// FuzzKubectlLine also holds a kept workspace to the answer of a fresh one.
func FuzzKubectlLine(f *testing.F) {
	for _, line := range []string{
		"kubectl label pod @pod(app in (web,x)) app=held --overwrite",
		"k get all,ep -lapp=web -L a,b --show-labels -o wide # note",
		`kubectl apply -R -f . --prune -l "app!=\"x"`,
		"kubectl rollout undo deploy/web --to-revision 1\nkubectl rollout history deploy",
		"kubectl delete -f v1.yaml --cascade=orphan",
		"kubectl scale rs --all --replicas=0x10",
		"k run p --image=a -l a=b --expose --port 1 -- x\nk expose pod/p --target-port=h --name n\nk describe all,no,endpointslices",
		"k taint no --all a=b:NoExecute\nk set image deploy web *=b\nk create secret generic s --from-literal a=b\nk cordon node-1",
	} {
		f.Add(line)
	}
	kept := api.NewWorkspace(api.Limits{Pods: 40}, files...)
	f.Fuzz(func(t *testing.T, line string) {
		options := lab.Options{Script: "kubectl apply -f v1.yaml -f keyed.yaml\n" + line, States: true}
		result, diagnostics := lab.Play.Run(kept, options)
		if result == nil {
			t.Fatal(diagnostics)
		}
		fresh, _ := lab.Play.Run(api.NewWorkspace(kept.Limits(), files...), options)
		got, _ := json.Marshal(result)
		if want, _ := json.Marshal(fresh); string(got) != string(want) {
			t.Errorf("kept:\n%s\nfresh:\n%s", got, want)
		}
		if completion, diagnostics := lab.Complete.Run(kept, lab.CompleteOptions{Script: "kubectl apply -f v1.yaml", Line: line}); completion == nil {
			t.Fatal(diagnostics)
		}
	})
}

func BenchmarkRollout(b *testing.B) {
	for _, pods := range []int{3, 80, 800} {
		b.Run(fmt.Sprintf("pods=%d", pods), func(b *testing.B) {
			for b.Loop() {
				if result, _ := play(b, lab.Options{}, "apply -f v1.yaml", fmt.Sprint("scale deploy web --replicas=", pods), "rollout restart deploy web"); result.Halted {
					b.Fatal("past a limit")
				}
			}
		})
	}
}

// Saved scripts name Pods, so these are the names that release 0.1.0 gave.
func TestPodNamesNeverChange(t *testing.T) {
	result, _ := play(t, lab.Options{}, "apply -f probed.yaml", "get po -o name", "apply -f v2.yaml", "rollout undo deploy web",
		"rollout restart deploy web", "get po -o name")
	got := result.Steps[1].Output + " " + result.Steps[5].Output
	if want := "pod/web-84c676787d-d7kd4 pod/web-f57c7544b-9lqj8\npod/web-f57c7544b-nsfxr\npod/web-f57c7544b-z2rg6"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}
