// Command generate writes package kinds' table from the sources of k8s.io/api. Run it with go generate.
//
// It reads the sources and does not import them: a kind's scope is only in a comment, and the release that genscope
// follows is older than the one that it links.
package main

import (
	"cmp"
	"encoding/json"
	"fmt"
	"log"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/genscope/genscope/core/api"
)

// release is the version of k8s.io/api that goes with [api.KubernetesVersion].
var release = "v0" + strings.TrimPrefix(api.KubernetesVersion, "1") + ".3"

func main() {
	text, err := generate()
	if err == nil {
		err = os.WriteFile("table.txt", []byte(text), 0o644)
	}
	if err != nil {
		log.Fatal(err)
	}
}

// The API server serves these too, though k8s.io/api has no client for them.
var otherKinds = []string{
	"kind apiextensions.k8s.io/v1 CustomResourceDefinition cluster served -",
	"kind apiextensions.k8s.io/v1beta1 CustomResourceDefinition cluster 1.22 -",
	"kind apiregistration.k8s.io/v1 APIService cluster served -",
	"kind apiregistration.k8s.io/v1beta1 APIService cluster 1.22 -",
	"kind v1 Binding namespaced served -",
}

const heading = `# Code generated from k8s.io/api %s by go generate. DO NOT EDIT.
# kind APIVERSION KIND SCOPE served|optional|RELEASE-THAT-REMOVED-IT TYPE
# named NAME TYPE
# struct NAME FIELD=TYPE[,MERGE-KEY][,retain]... (an inlined struct has no FIELD)
`

func generate() (string, error) {
	apiFolder, err := download("k8s.io/api")
	if err != nil {
		return "", err
	}
	machineryFolder, err := download("k8s.io/apimachinery")
	if err != nil {
		return "", err
	}
	s := &sources{declared: map[string]declaration{}, lines: map[string]string{}}
	if _, err := s.read(filepath.Join(machineryFolder, "pkg/apis/meta/v1")); err != nil {
		return "", err
	}
	folders, err := filepath.Glob(filepath.Join(apiFolder, "*", "v[0-9]*"))
	if err != nil {
		return "", err
	}
	packages := make([]apiPackage, len(folders))
	for i, folder := range folders {
		if packages[i], err = s.read(folder); err != nil {
			return "", err
		}
	}
	kinds := slices.Clone(otherKinds)
	for _, p := range packages {
		kinds = append(kinds, s.kindLines(p)...)
	}
	slices.Sort(kinds)
	lines := slices.Concat(kinds, slices.Sorted(maps.Values(s.lines)))
	return fmt.Sprintf(heading, release) + strings.Join(lines, "\n") + "\n", nil
}

func download(module string) (folder string, err error) {
	command := exec.Command("go", "mod", "download", "-json", module+"@"+release)
	command.Dir = os.TempDir() // outside the module, whose go.sum is not to change
	output, err := command.Output()
	if err != nil {
		return "", fmt.Errorf("downloading %s: %w: %s", module, err, output)
	}
	var downloaded struct{ Dir string }
	err = json.Unmarshal(output, &downloaded)
	return downloaded.Dir, err
}

var (
	stable = regexp.MustCompile(`^v\d+$`)
	client = regexp.MustCompile(`(?m)^// \+genclient$`)
)

func (s *sources) kindLines(p apiPackage) (lines []string) {
	for name, comments := range p.comments {
		if !client.MatchString(comments) || strings.Contains(comments, "+genclient:noVerbs") {
			continue
		}
		scope, state, goType := "namespaced", p.removed[name], "-"
		if strings.Contains(comments, "+genclient:nonNamespaced") {
			scope = "cluster"
		}
		switch {
		case stable.MatchString(p.version):
			state, goType = "served", s.use(p.name+"."+name)
		case state == "":
			continue // an alpha version from before removals were planned
		case cmp.Or(cmp.Compare(len(state), len(api.KubernetesVersion)), cmp.Compare(state, api.KubernetesVersion)) > 0:
			state = "optional"
		}
		apiVersion := strings.TrimPrefix(p.group+"/"+p.version, "/")
		lines = append(lines, strings.Join([]string{"kind", apiVersion, name, scope, state, goType}, " "))
	}
	return lines
}
