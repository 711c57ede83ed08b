package kustomize_test

import (
	"encoding/base64"
	"encoding/json"
	"strings"
	"testing"

	"github.com/genscope/genscope/core/kustomize"
)

func TestSecretValuesAreInNoResponse(t *testing.T) {
	const (
		canary  = "hunter2canary"
		secret  = "apiVersion: v1\nkind: Secret\nmetadata:\n  name: a\n"
		written = "resources: [a.yaml]\n-- a.yaml --\n" + secret
		env     = "secretGenerator: [{name: a, envs: [settings.txt]}]\n-- settings.txt --\n"
		made    = "secretGenerator: [{name: a, literals: [A=CANARY]}]\n"
	)
	encoded := base64.StdEncoding.EncodeToString([]byte(canary))
	for name, archive := range map[string]string{
		"literal":             made,
		"overridden":          "secretGenerator: [{name: a, literals: [A=CANARY]}, {name: a, behavior: merge, literals: [A=b]}]",
		"lines lost":          "secretGenerator: [{name: a, files: [f]}, {name: a, behavior: merge, literals: [f=b]}]\n-- f --\nCANARY\nmore",
		"written as YAML":     written + "stringData: {config: CANARY}\ndata: {b: ENCODED}",
		"last applied":        written + "  annotations: {kubectl.kubernetes.io/last-applied-configuration: '{\"data\": \"ENCODED\"}'}",
		"quoted env value":    env + "A=\"CANARY\" # note",
		"exported env value":  env + "export A=CANARY",
		"several lines":       env + "A=\"one\nCANARY\nCANARY=\"",
		"a value alone":       env + "CANARY",
		"repeated key":        env + "A=CANARY\nA=CANARY",
		"not UTF-8":           env + "A=CANARY\xff",
		"literal without key": "secretGenerator: [{name: a, literals: [A=CANARY, CANARY]}]",
		"numeric key":         "secretGenerator: [{name: a, literals: [A=CANARY, 9=CANARY]}]",
		"empty list item":     written + "stringData: {a: CANARY}\nlist:\n-\n",
		"no name":             "resources: [a.yaml]\n-- a.yaml --\nkind: Secret\nmetadata: {annotations: {last: ENCODED}}",
		"data as text":        "secretGenerator: [{name: a, behavior: merge}]\n" + written + "stringData: CANARY",
		"an alias by mistake": written + "stringData: {a: *CANARY}",
		"broken patch":        made + "patches: [{patch: 'stringData: {a: CANARY'}]",
		"patch and path":      made + "patches: [{path: a, patch: 'stringData: {a: CANARY}'}]",
		"untargeted patch":    made + `patches: [{patch: '[{"op": "add", "path": "/data/b", "value": "ENCODED"}]'}]`,
		"broken old patch":    made + "patchesStrategicMerge:\n- |\n  kind: Secret\n  stringData: {a: CANARY",
		"broken plugin":       "generators:\n- |\n  kind: SecretGenerator\n  literals: [A=CANARY",
		"two merge targets": "resources: [x, z]\nsecretGenerator: [{name: a, behavior: merge}]\n" +
			"-- x/kustomization.yaml --\nnamePrefix: x\n" + made + "-- z/kustomization.yaml --\nnamePrefix: z\n" + made,
		"copied by a replacement": made + "configMapGenerator: [{name: b, literals: [B=1]}]\n" +
			"replacements: [{source: {kind: Secret, fieldPath: data.A}, targets: [{select: {name: b}, fieldPaths: [data.B]}]}]",
		"replacement into a map": made + "replacements: [{source: {kind: Secret}, targets: [{select: {name: a}, fieldPaths: [data.A.0.b]}]}]",
		"a changing validator":   made + "validators: ['{apiVersion: builtin, kind: LabelTransformer, metadata: {name: v}, labels: {a: b}, fieldSpecs: [{path: metadata/labels, create: true}]}']",
		"token in an address":    "resources: ['https://user:CANARY@git.example/org/repo?token=CANARY']",
	} {
		t.Run(name, func(t *testing.T) {
			w := treeOf(strings.NewReplacer("CANARY", canary, "ENCODED", encoded).Replace(archive))
			w.Before().SetFiles(filesOf("secretGenerator: [{name: a, literals: [A=before]}]\nconfigMapGenerator: [{name: b}]"))
			check := func(result, diagnostics any) {
				t.Helper()
				response, err := json.Marshal([]any{result, diagnostics})
				if text := string(response); err != nil || strings.Contains(text, canary[:7]) || strings.Contains(text, encoded[:8]) {
					t.Errorf("%v %s", err, text)
				}
			}
			check(kustomize.Build.Run(w, kustomize.Options{}))
			check(kustomize.Explain.Run(w, kustomize.Options{}))
			check(kustomize.Diff.Run(w, kustomize.DiffOptions{}))
		})
	}
}
