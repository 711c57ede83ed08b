package credential

import (
	"strings"
	"testing"
)

// In these cases «before→after» is a credential and what replaces it, and «before» is replaced by the placeholder.
var cases = map[string]struct {
	text string
	use  Use
}{
	"a Secret's values in every style": {text: `
kind: Secret
metadata: {name: a}
stringData:
  plain: «one two»
  quoted: "«o\"ne»"
  single: '«it''s»'
  number: «1234→0»
  empty: ""
  below:
    «one»
  block: |
    «one
    two→REDACTED
»
  folded: "«one
    two"→REDACTED"
»
  json: '«{"a": 1}→{"REDACTED":true}»'
  name: «only a cluster keeps this»
  sign: «*one»
  tag: «!one»
  anchor: «&one»
  bracket: {«one»}«two»
  template: '{{ .password }}'
  ? long
  : «one»
`},
	"a cluster keeps what the generator reads": {text: `
kind: Secret
metadata:
  labels: {argocd.argoproj.io/secret-type: cluster, data: label}
data:
  name: cHJvZA== # prod
  server: «aHR0cHM6Ly91OnBAaA==→aHR0cHM6Ly9SRURBQ1RFREBo»
  project: p
  namespaces: a,b
  clusterResources: "true"
  shard: "1"
  config: «e30=» # «decoded»
  # old: «one»
  # genscope:ignore bad-base64
# project: q
# token: «two»

# The next object follows.
type: Opaque
`},
	"what is no Secret stays": {text: `
apiVersion: v1
kind: ConfigMap
data:
  existingSecret: demo
  config: |
    data:
      a: b
---
apiVersion: v1
name: chart
---
server: https://a
config: {replicas: 3}
data: {a: b}
---
secretRef: {kind: Secret, name: a, key: b}
group: ""
target:
  kind: Secret
  labelSelector: a=b
urls: [ssh://git@a/b, 'https://org@dev.azure.com/a', 'https://a:8443/b@c', 'https://u:{{.password}}@a', 'oci://a/b@sha256:1']
configMapGenerator:
- literals: [A=b]
patches:
- target: {kind: ConfigMap}
  patch: '[{"op": "add", "path": "/data/a", "value": "b"}]'
# stringData: takes plain text, unlike data
`},
	"aliases": {text: `
kind: Secret
metadata:
  annotations: &shared
    a: «one»
  labels: {b: &word «two»}
stringData:
  <<: *shared
  c: *word
`},
	"objects without --- between them": {text: `
apiVersion: v1
kind: Secret
data: {a: «one»}
apiVersion: v1
kind: ConfigMap
data: {a: b}
me@host:~$ cat b.yaml
kind: Secret
data: {a: «two»}
$ cat c.yaml
spec: {a: b}
`},
	"a fragment":                   {text: "data:\n  a: «one»\n"},
	"a first line without margin":  {text: "kind: Secret\n    metadata:\n      name: a\n    data:\n      a: «one»\n"},
	"a quoted reply":               {text: "> kind: Secret\n> data:\n>   a: «one»\n"},
	"odd spaces and colours":       {text: "\x1b[36mkind\x1b[0m:\u00a0Secret\ndata:\n\u00a0\u00a0a:\u00a0«one»\n\tb: «two»\n"},
	"lost line breaks":             {text: "apiVersion: v1 kind: Secret metadata: name: a data: «a: one b: two»\n"},
	"a typed list":                 {text: `{"kind":"SecretList","items":[{"metadata":{},"data":{"a":"«one»"}}]}`},
	"a stream of JSON":             {text: `{"kind":"ConfigMap","data":{"a":"b"}}{"kind":"Secret","data":{"a":"«one»"}}`},
	"a manifest in a string":       {text: `patch: "kind: Secret\nstringData:\n  a: «one»\n"`},
	"a patch with a stand-in kind": {text: "patches:\n- target: {kind: Secret}\n  patch: |\n    kind: any\n    data:\n      a: «one»\n"},
	"a patch file":                 {text: "- {op: add, path: /data, value: {a: «one»}}\n- {op: add, path: /metadata/name, value: b}\n"},
	"a ConfigMap's patch file":     {text: "- {op: add, path: /data/a, value: b}\n", use: Public},
	"literals": {text: `
secretGenerator:
- name: a
  literals:
  - A=«one: two»
  - 'B=«one=two»'
  - C=
  - «no key»
  # - D=«old»
  options: {labels: {a: b}}
- name: cluster
  literals: [name=prod, server=https://a, config=«one»]
`},
	"commands": {text: `
kubectl create secret generic a \
  --from-literal=a=«one» --from-literal 'b=«one two»' --from-literal=c=«"one two"»
kubectl create configmap a --from-literal=a=b
argocd login a --password «one»
kubectl patch secret a -p '{"data": «{"a": "one"}}'»
`},
	"URLs": {text: "a: https://«u:p@ss»@h/p\nb: https://«token»@h\nc: postgres://«u:p/w»@h\nd: https://h/p?ref=a&token=«one»\n"},
	"private keys": {text: `
a: |
  -----BEGIN RSA PRIVATE KEY-----
  «one
  two→REDACTED
»
  -----END RSA PRIVATE KEY-----
b: "-----BEGIN PRIVATE KEY-----\n«one\ntwo»\n-----END PRIVATE KEY-----\n"
c: «LS0tLS1CRUdJTiBFQyBQUklWQVRFIEtFWS0tLS0tCg==»
d: |
  -----BEGIN PRIVATE KEY-----
  «unfinished»
e: -----BEGIN CERTIFICATE----- public
`},
	"an env file":          {text: "# Set these before you build\nA=«one»\nexport B=«\"two\"»\n#C=«old»\nD=\n«bare→# REDACTED»\n", use: SecretEnv},
	"a cluster's env file": {text: "name=prod\nconfig=«one»\n", use: ClusterEnv},
	"a whole file":         {text: "«one\ntwo→REDACTED\n»\n", use: SecretContent},
	"too deep to check":    {text: "a: b\n---\n«" + strings.Repeat("[", 10*maxDepth) + "»"},
}

func sides(marked string) (before, after string) {
	for marked != "" {
		var common, change string
		common, marked, _ = strings.Cut(marked, "«")
		change, marked, _ = strings.Cut(marked, "»")
		old, replacement, isGiven := strings.Cut(change, "→")
		if !isGiven && change != "" {
			replacement = Placeholder
		}
		before, after = before+common+old, after+common+replacement
	}
	return before, after
}

func TestRedaction(t *testing.T) {
	for name, c := range cases {
		t.Run(name, func(t *testing.T) {
			text, want := sides(c.text)
			if got := Redact(text, Scan(text, c.use).Findings); got != want {
				t.Errorf("got\n%s\nwant\n%s", got, want)
			}
			if again := Scan(want, c.use).Findings; len(again) > 0 {
				t.Errorf("found again: %+v", again)
			}
		})
	}
}

func TestSafeLine(t *testing.T) {
	text := NewText("a.yaml", strings.Repeat("\n", 2*linesPerMark)+`kind: ConfigMap
data: {a: b}
---
kind: Secret
stringData:
  server: https://user:pass@a/b
  config: |
    {"bearerToken": "one"}
  token: a long token
`)
	for line, want := range map[int]string{
		2:  "data: {a: b}",
		6:  "  server: https://*********@a/b",
		7:  "  config: |",
		8:  "",
		9:  "  token: ********",
		99: "",
	} {
		if got := text.SafeLine(2*linesPerMark + line); got != want {
			t.Errorf("line %d: got %q, want %q", line, got, want)
		}
	}
	if got := NewText("settings", "A=one\n").SafeLine(1); got != "A=********" {
		t.Errorf("an env file of any name: got %q", got)
	}
}
