package validation

import (
	"encoding/json"
	"os"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/genscope/genscope/core/api"
	"github.com/genscope/genscope/core/internal/kinds"
	"github.com/genscope/genscope/core/internal/manifest"
)

// answers is testdata/answers.txt, whose heading gives its format.
type answers struct {
	macros [][2]string
	cases  []recorded
}

type recorded struct {
	text    string
	reasons []string
}

func readAnswers(t *testing.T) (a answers) {
	text, err := os.ReadFile("testdata/answers.txt")
	if err != nil {
		t.Fatal(err)
	}
	macro := regexp.MustCompile(`^([A-Z]+) = (.*)`)
	for line := range strings.SplitSeq(string(text), "\n") {
		switch found := macro.FindStringSubmatch(line); {
		case line == "" || line[0] == '#':
		case found != nil:
			a.macros = append(a.macros, [2]string{found[1], found[2]})
		case line[0] == ' ':
			last := &a.cases[len(a.cases)-1]
			last.reasons = append(last.reasons, line[2:])
		default:
			a.cases = append(a.cases, recorded{text: line})
		}
	}
	return a
}

var change = regexp.MustCompile(`«([^|»]*)\|([^»]*)»`)

// build returns the object of a case, and its previous version if it has one.
func (a answers) build(t *testing.T, text string) (object, previous map[string]any) {
	t.Helper()
	kind, rest, _ := strings.Cut(text, " ")
	for _, macro := range slices.Backward(a.macros) {
		rest = regexp.MustCompile(`\b`+macro[0]+`\b`).ReplaceAllLiteralString(rest, macro[1])
	}
	apiVersion := "example.com/v1"
	if versions := kinds.Versions(kind); versions != nil {
		apiVersion = versions[0].APIVersion
	}
	side := func(template string) map[string]any {
		yaml := "{kind: " + kind + ", apiVersion: " + apiVersion + ", metadata: {name: x}, " + change.ReplaceAllString(rest, template) + "}"
		value, err := manifest.Decode(yaml, api.NewWorkspace(api.Limits{}).Limits())
		if err != nil {
			t.Fatalf("%s: %v", text, err)
		}
		return value.(map[string]any)
	}
	if change.MatchString(rest) {
		previous = side("$1")
	}
	return side("$2"), previous
}

func TestAnswersAsTheAPIServerDid(t *testing.T) {
	a := readAnswers(t)
	for _, c := range a.cases {
		var got []string
		if refusal, _ := Judge(a.build(t, c.text)); refusal != nil {
			for _, p := range refusal.Problems {
				got = append(got, strings.Replace(p.Message, goStruct, "…", 1))
				if p.Hint == "" || len(p.Field) == 0 {
					t.Errorf("%s: no hint or no place in %+v", c.text, p)
				}
			}
		}
		slices.Sort(got)
		if slices.Sort(c.reasons); !slices.Equal(slices.Compact(got), c.reasons) {
			t.Errorf("%s\n got: %s\nwant: %s", c.text, strings.Join(got, "\n      "), strings.Join(c.reasons, "\n      "))
		}
	}
}

func TestProblemsPointAtTheirCause(t *testing.T) {
	a := readAnswers(t)
	for _, c := range []struct{ object, field, hint string }{
		{"Widget metadata: {name: x, labels: {a: 'b c'}}", "metadata.labels.a", "An annotation can hold any text"},
		{"deployment apiVersion: apps/v1", "kind", "write kind: Deployment"},
		{"Deploymnet apiVersion: apps/v1", "kind", "Did you mean Deployment?"},
		{"Ingress apiVersion: extensions/v1beta1", "apiVersion", "Kubernetes 1.22 removed this version"},
		{"Service apiVersion: null, spec: {PORTS}", "kind", "has apiVersion: v1"},
		{"Pod metadata: {}", "metadata.name", "Give the object a metadata.name"},
		{"Pod spec: {CONTAINERS, image: a}", "spec.image", "belongs in a container"},
		{"Pod spec: {CONTAINERS, topologySpreadConstraints: [{selector: {}}]}", "spec.topologySpreadConstraints[0].selector", "called labelSelector"},
		{"Job metadata: {name: " + strings.Repeat("a", 64) + "}", "metadata.name", "becomes a label"},
		{"Secret type: kubernetes.io/tls, stringData: {tls.key: k}", "type", "needs the key tls.crt"},
		{"Secret immutable: true, stringData: {a: «b|c»}", "stringData", "a new name"},
		{"StatefulSet spec: {SELECTOR, TEMPLATE«|, serviceName: b»}", "spec.serviceName", "spec.serviceName changed"},
		{"Job spec: {template: {spec: {restartPolicy: Never, containers: [{name: a, image: 'a:«1|2»'}]}}}", "spec.template.spec.containers[0].image", "image changed"},
		{"Deployment spec: {selector: {«matchLabels: {app: a}|matchExpressions: [{key: app, operator: In, values: [a]}]»}, TEMPLATE}", "spec.selector", "compares its spelling"},
		{"PersistentVolumeClaim spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: «1Gi|2Gi»}}}«, status: {phase: Pending}|»", "spec.resources.requests.storage", "changed"},
		{"Pod metadata: {name: x, labels: {a: '${A}', b: '-'}}, spec: {CONTAINERS}", "metadata.labels.b", "A value is"},
		{"Deployment spec: {selector: {matchLabels: {a: '${A}', app: b}}, TEMPLATE}", "spec.template.metadata.labels", "asks for app=b"},
	} {
		refusal, _ := Judge(a.build(t, c.object))
		if refusal == nil || refusal.Problems[0].Field.Dotted() != c.field || !strings.Contains(refusal.Problems[0].Hint, c.hint) {
			t.Errorf("%s: got %#v", c.object, refusal)
		}
	}
}

// These answers depend on more than an empty cluster and the file as it stands.
func TestAcceptsWhatAClusterWill(t *testing.T) {
	a := readAnswers(t)
	for _, object := range []string{
		"Widget spec: {selector: 5}",
		"Service apiVersion: serving.knative.dev/v1, spec: {TEMPLATE}",
		"HostnameConfig apiVersion: v1alpha1",
		"Config apiVersion: v1",
		"MutatingAdmissionPolicy spec: {}",
		"Deployment spec: {SELECTOR, template: {LABELLED}}",
		"Service spec: {selector: {app: a}}",
		"PersistentVolumeClaim spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: «1Gi|2Gi»}}}",
		"Service «metadata: {name: x, uid: u}, |»spec: {PORTS«, clusterIP: 10.0.0.1, clusterIPs: [10.0.0.1]|»}",
		"PersistentVolumeClaim «metadata: {name: x, uid: u}, |»spec: {CLAIM«, volumeName: v, storageClassName: standard|»}",
		"Job «metadata: {name: x, uid: u}, |»spec: {JOB«, completions: 1, parallelism: 1, selector: {matchLabels: {" + uidLabel + ": u}}|»}",
	} {
		if refusal, deferred := Judge(a.build(t, object)); refusal != nil || deferred != nil {
			t.Errorf("%s: %v, %v", object, refusal, deferred)
		}
	}
}

func TestValuesFilledInLaterAreNotHeldAgainstAFile(t *testing.T) {
	a := readAnswers(t)
	for _, text := range []string{
		"ConfigMap metadata: {name: '${NAME}-a', namespace: '${NS:=a}', labels: {'${KEY}': '${REGION:=north}'}}",
		"Deployment spec: {replicas: '${N}', SELECTOR, TEMPLATE}",
		"Deployment spec: {selector: {matchLabels: {app: '${APP}'}}, template: {metadata: {labels: {app: '${APP}'}}, spec: {CONTAINERS}}}",
		"Deployment spec: {SELECTOR, template: {metadata: {labels: {app: '${APP:=a}'}}, spec: {CONTAINERS}}}",
		"Job metadata: {name: '${APP}'}, spec: {JOB}",
		"Service spec: {type: '${TYPE}', ports: [{port: '${PORT}'}]}",
		"PersistentVolumeClaim spec: {accessModes: ['${MODE}'], resources: {requests: {storage: '${SIZE}'}}}",
		"NetworkPolicy spec: {egress: [{to: [{ipBlock: {cidr: '${NAS}/32'}}]}]}",
		"Secret type: kubernetes.io/dockerconfigjson, data: {.dockerconfigjson: 'ENC[AES256_GCM,data:a]'}, sops: {version: 3}",
		"Secret data: {a: '<path:secret/data/a#b>'}",
	} {
		object, _ := a.build(t, text)
		if refusal, deferred := Judge(object, nil); refusal != nil || deferred == nil {
			t.Errorf("%s: %v, %v", text, refusal, deferred)
		}
		if _, refusal := Admit(object, nil); refusal == nil {
			t.Errorf("%s: admitted as it stands", text)
		}
	}
}

func TestSeveralReasonsBecomeAList(t *testing.T) {
	const want = "The Deployment \"x\" is invalid: \n* spec.selector: Required value\n" +
		"* spec.template.metadata.labels: Invalid value: {\"app\":\"a\"}: `selector` does not match template `labels`"
	refusal, _ := Judge(readAnswers(t).build(t, "Deployment spec: {TEMPLATE}"))
	if got := refusal.Kubectl("x.yaml"); got != want {
		t.Errorf("got %s", got)
	}
}

func TestEveryCheckIsOfARealType(t *testing.T) {
	seen := map[string]bool{}
	var visit func(*kinds.Type)
	visit = func(of *kinds.Type) {
		if of == nil || of.Name != "" && seen[of.Name] {
			return
		}
		seen[of.Name] = true
		visit(of.Item)
		for _, field := range of.Fields {
			visit(field.Type)
		}
	}
	for _, k := range kinds.Served() {
		visit(k.Type)
	}
	for name := range checks {
		if !seen[name] {
			t.Errorf("no kind has a %s", name)
		}
	}
}

func FuzzCheck(f *testing.F) {
	f.Add(`{"apiVersion":"batch/v1","kind":"Job","metadata":{"name":"x"},"spec":{"selector":{"matchExpressions":[{"key":"a","operator":"In"}]},"template":{}}}`, `{"kind":"Job","spec":{"template":[]}}`)
	f.Add(`{"apiVersion":"v1","kind":"Secret","immutable":true,"data":{"a":"Yg=="}}`, `{"immutable":true,"data":{"a":[]}}`)
	f.Add(`{"apiVersion":"v1","kind":"Pod","spec":{"containers":[{"resources":{"limits":{"cpu":"1"}}}]}}`, `{"kind":"Pod","spec":{"containers":[{"resources":"${A}"}],"tolerations":{}}}`)
	f.Add(`{"apiVersion":"v1","kind":"PersistentVolumeClaim","spec":{"resources":{"requests":{"storage":"1e99"}}}}`, `{"kind":"Service","spec":{"type":[]},"status":{"capacity":{"storage":{}}}}`)
	f.Fuzz(func(t *testing.T, text, previousText string) {
		var object, previous map[string]any
		if json.Unmarshal([]byte(text), &object) != nil || json.Unmarshal([]byte(previousText), &previous) != nil {
			return
		}
		refusal, _ := Judge(object, previous)
		if again, _ := Judge(object, previous); !reflect.DeepEqual(refusal, again) {
			t.Fatalf("first %v, then %v", refusal, again)
		}
		if refusal != nil && slices.ContainsFunc(refusal.Problems, func(p Problem) bool { return p.Hint == "" || len(p.Field) == 0 }) {
			t.Fatalf("a problem lacks a hint or a place: %+v", refusal.Problems)
		}
	})
}
