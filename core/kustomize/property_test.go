package kustomize_test

import (
	"crypto/sha256"
	"encoding/base64"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"sigs.k8s.io/kustomize/api/krusty"
	"sigs.k8s.io/kustomize/kyaml/filesys"

	"github.com/genscope/genscope/core/api"
	"github.com/genscope/genscope/core/internal/manifest"
	"github.com/genscope/genscope/core/kustomize"
)

// treeMaker writes a random layered tree. Every value is written once, so a value tells which line it came from.
type treeMaker struct {
	*rand.Rand
	files  map[string]string
	serial int
}

func (m *treeMaker) oneIn(n int) bool { return m.IntN(n) == 0 }

func (m *treeMaker) value() string {
	m.serial++
	return fmt.Sprintf("v%04d", m.serial)
}

func (m *treeMaker) generator(dir, name, behavior string) string {
	var literals, envs, files string
	for _, key := range []string{"A", "B", "C", "D"} {
		switch value := m.value(); m.IntN(6) {
		case 0:
			literals += fmt.Sprintf("\n  - %s=%s", key, value)
		case 1:
			m.files[dir+"/"+value+".env"] = fmt.Sprintf("# note\r\n\r\n%s=%s\r\n", key, value)
			envs += "\n  - " + value + ".env"
		case 2:
			m.files[dir+"/"+value] = value + []string{"", "\n<b>&\n", "\xff", strings.Repeat("-", 80)}[m.IntN(4)]
			files += fmt.Sprintf("\n  - %s=%s", key, value)
		}
	}
	return fmt.Sprintf("- name: %s\n  behavior: %s\n  options: {disableNameSuffixHash: %t, immutable: %t}\n  literals:%s\n  envs:%s\n  files:%s\n",
		name, behavior, m.oneIn(12), m.oneIn(6), literals, envs, files)
}

// layer writes a kustomization that changes config and keys, or a component, which may hold others.
func (m *treeMaker) layer(dir, head string, depth int) {
	text := head
	for _, g := range [][2]string{{"configMapGenerator", "config"}, {"secretGenerator", "keys"}} {
		if !m.oneIn(3) {
			text += g[0] + ":\n" + m.generator(dir, g[1], []string{"merge", "merge", "replace"}[m.IntN(3)])
		}
	}
	if depth < 2 && m.oneIn(2) {
		component := "component-" + m.value()
		m.layer(component, "kind: Component\ncommonAnnotations: {a: b}\n", depth+1)
		text += "components: [../" + component + "]\n"
	}
	if m.oneIn(3) {
		m.files[dir+"/patch.yaml"] = "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: config}\ndata:\n  E: " + m.value() + "\n  B: null\n"
		text += "patches: [{path: patch.yaml, target: {kind: ConfigMap}}]\n"
	}
	for _, setting := range []string{"namePrefix", "nameSuffix", "namespace"} {
		if m.oneIn(4) {
			text += setting + ": " + m.value() + "\n"
		}
	}
	if m.oneIn(3) {
		m.files[dir+"/app.yaml"] = deployment(m.value(), "config")
		text = strings.Replace(text, "resources: [", "resources: [app.yaml, ", 1)
	}
	m.files[dir+"/kustomization.yaml"] = text
}

func randomTree(seed uint64) map[string]string {
	m := &treeMaker{Rand: rand.New(rand.NewPCG(seed, 5)), files: map[string]string{"base/app.yaml": deployment("app", "config")}}
	base := "secretGenerator:\n" + m.generator("base", "keys", "create")
	if m.oneIn(4) {
		m.files["base/config.yaml"] = "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: config}\ndata:\n  A: " + m.value() + "\n"
		base += "resources: [app.yaml, config.yaml]\n"
	} else {
		base += "resources: [app.yaml]\nconfigMapGenerator:\n" + m.generator("base", "config", "create")
	}
	m.files["base/kustomization.yaml"] = base
	var tops []string
	for _, branch := range []string{"left", "right"}[:1+m.IntN(2)] {
		below := "base"
		for i := range 1 + m.IntN(3) {
			dir := fmt.Sprint(branch, i)
			m.layer(dir, "resources: [../"+below+"]\n", 0)
			below = dir
		}
		m.files[branch+"/kustomization.yaml"] = "namePrefix: " + branch + "-\nresources: [../" + below + "]\n"
		tops = append(tops, "../"+branch)
	}
	m.files["top/kustomization.yaml"] = "resources: [" + strings.Join(tops, ", ") + "]\n"
	return m.files
}

func bareBuild(t *testing.T, files map[string]string) (string, error) {
	disk := filesys.MakeFsInMemory()
	for name, content := range files {
		if err := disk.WriteFile("/"+name, []byte(content)); err != nil {
			t.Fatal(err)
		}
	}
	options := krusty.MakeDefaultOptions()
	options.Reorder = krusty.ReorderOptionUnspecified
	objects, err := krusty.MakeKustomizer(options).Run(disk, "/top")
	if err != nil {
		return "", err
	}
	text, err := objects.AsYaml()
	return string(text), err
}

func TestTheExplanationEqualsTheBuiltOutput(t *testing.T) {
	const trees = 120
	built := 0
	for seed := range uint64(trees) {
		t.Run(fmt.Sprint("seed=", seed), func(t *testing.T) {
			files, w := randomTree(seed), api.NewWorkspace(api.Limits{})
			for name, content := range files {
				w.Put(api.NewFile(name, []byte(content)))
			}
			want, err := bareBuild(t, files)
			got, diagnostics := kustomize.Explain.Run(w, kustomize.Options{Dir: "top", ShowSecrets: true})
			if (err != nil) != (got == nil) {
				t.Fatalf("the library says %v, and Explain %v", err, diagnostics)
			}
			if err != nil {
				return
			}
			if built++; got.YAML != want {
				t.Fatal(cmp.Diff(want, got.YAML))
			}
			objects := manifest.Read(w, api.File{Name: "built.yaml", Text: want}).Objects
			for _, g := range got.Generated {
				checkKeys(t, g, objects, files)
				checkSuffix(t, g)
				checkReferences(t, g, objects, files)
			}
		})
	}
	if built < trees*3/4 {
		t.Errorf("only %d of %d trees build, which tests too little", built, trees)
	}
}

func lineAt(files map[string]string, at api.Position) string {
	return strings.Split(files[at.File], "\n")[at.Line-1]
}

func checkKeys(t *testing.T, g kustomize.Generated, objects []*manifest.Object, files map[string]string) {
	want, got := map[string]string{}, map[string]string{}
	for _, o := range objects {
		if o.Kind() != g.Kind || o.Name() != g.Name.Name || o.Namespace() != g.Namespace {
			continue
		}
		for _, field := range []string{"data", "binaryData"} {
			for key := range o.Map(field) {
				value := o.Text(field, key)
				if decoded, _ := base64.StdEncoding.DecodeString(value); g.Kind == "Secret" || field == "binaryData" {
					value = string(decoded)
				}
				if want[key] = value; strings.HasSuffix(value, "\xff") {
					want[key] = "6 bytes, not text"
				}
			}
		}
	}
	for _, key := range g.Keys {
		if key.Value != nil {
			got[key.Name] = key.Value.Text
		}
		for _, event := range key.History {
			if event.Value != nil && !event.Value.Binary && !strings.Contains(lineAt(files, event.At), event.Value.Text[:5]) {
				t.Errorf("%s of %s: %q is not at %s", key.Name, g.Name.Name, event.Value.Text, event.At)
			}
		}
	}
	if difference := cmp.Diff(want, got); difference != "" {
		t.Errorf("%s: %s", g.Name.Name, difference)
	}
}

func checkSuffix(t *testing.T, g kustomize.Generated) {
	if g.Suffix == "" {
		if reason := g.NoSuffix[0].Message; strings.Contains(reason, "transformer") {
			t.Errorf("%s: %s", g.Name.Name, reason)
		}
		return
	}
	if g.Hash == nil {
		t.Fatalf("%s has no hashed bytes", g.Name.Name)
	}
	sum := fmt.Sprintf("%x", sha256.Sum256([]byte(g.Hash.Input)))
	suffix := strings.NewReplacer("0", "g", "1", "h", "3", "k", "a", "m", "e", "t").Replace(sum[:10])
	if sum != g.Hash.SHA256 || suffix != g.Suffix || !strings.HasSuffix(g.Name.Name, "-"+suffix) {
		t.Errorf("%s: %+v", g.Name.Name, g.Hash)
	}
}

func checkReferences(t *testing.T, g kustomize.Generated, objects []*manifest.Object, files map[string]string) {
	want, got := map[string]string{}, map[string]string{}
	for _, o := range objects {
		name := o.Text("spec", "template", "spec", "containers", 0, "envFrom", 0, "configMapRef", "name")
		if g.Kind == "ConfigMap" && name == g.Name.Name && o.Namespace() == g.Namespace {
			want[o.Name()] = name
		}
	}
	for _, r := range g.References {
		if r.Works() {
			got[r.From.Name] = r.Built
		} else if r.Built != "config" {
			t.Errorf("%+v was rewritten", r)
		}
		if !strings.Contains(lineAt(files, r.At), "{name: config}") {
			t.Errorf("%+v is not at that line", r)
		}
	}
	if difference := cmp.Diff(want, got); difference != "" {
		t.Errorf("references to %s: %s", g.Name.Name, difference)
	}
}
