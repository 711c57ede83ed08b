package reposerver

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/genscope/genscope/core/api"
	"github.com/genscope/genscope/core/internal/argocd/kustomization"
	"github.com/genscope/genscope/core/internal/manifest"
	"github.com/genscope/genscope/core/internal/source"
)

// Fields returns the paths of an Application's sources. With sources, Argo CD ignores source.
func Fields(application map[string]any) (fields []manifest.Path) {
	for i := range manifest.List(application, "spec", "sources") {
		fields = append(fields, manifest.Path{"spec", "sources", i})
	}
	if fields == nil && manifest.Map(application, "spec", "sourceHydrator", "drySource") != nil {
		return []manifest.Path{{"spec", "sourceHydrator", "drySource"}}
	}
	if fields == nil {
		return []manifest.Path{{"spec", "source"}}
	}
	return fields
}

// Resolve finds an Application's sources and their tools. It renders nothing.
func (server *Server) Resolve(request Request) (sources []*Source) {
	for _, field := range Fields(request.Manifest) {
		spec := manifest.Map(request.Manifest, field...)
		s := &Source{
			Field: field, request: request, spec: spec, URL: manifest.Text(spec, "repoURL"), Path: manifest.Text(spec, "path"),
			Chart: manifest.Text(spec, "chart"), Revision: text(spec["targetRevision"]),
		}
		sources = append(sources, s)
	}
	refs := map[string]bool{}
	for _, s := range sources {
		if ref := text(s.spec["ref"]); ref != "" && s.isOneOfSeveral() {
			if refs[ref] {
				s.fail("invalid sources: multiple sources had the same `ref` key", "", "ref")
			} else if !refName.MatchString(ref) {
				s.fail("sources.ref "+ref+" cannot contain any special characters except '_' and '-'", "", "ref")
			}
			refs[ref] = true
		}
		server.resolve(s, sources)
	}
	return sources
}

var refName = regexp.MustCompile(`^[\w-]+$`)

func text(value any) string {
	if value == nil {
		return ""
	}
	return fmt.Sprint(value)
}

func (s *Source) isOneOfSeveral() bool { return s.Field[1] == "sources" }

func (server *Server) resolve(s *Source, all []*Source) {
	isOCI := strings.HasPrefix(s.URL, "oci://")
	switch supplied := server.Rendered[s.request.Name]; {
	case supplied != "":
		if s == all[0] {
			s.Tool, s.Root, s.Folder, s.files = Plugin, path.Dir(supplied), path.Dir(supplied), []string{supplied}
		}
		return
	case s.isOneOfSeveral() && s.URL != "" && s.Path+s.Chart == "" && s.spec["ref"] != nil:
		return
	case s.URL == "" || s.Path+s.Chart == "" && !s.isOneOfSeveral() && !isOCI:
		s.fail("spec.source.repoURL and either spec.source.path or spec.source.chart are required", "For a repository's root, write path: .")
		return
	case s.Chart != "" || isOCI:
		need := source.Need{Kind: source.Chart, URL: s.URL, Name: s.Chart, Version: s.Revision}
		if isOCI && s.Chart == "" {
			need.URL, need.Name = "oci://"+path.Dir(strings.TrimPrefix(s.URL, "oci://")), path.Base(s.URL)
		}
		s.Root = server.Setup.Store.Find(server.Workspace.Tree(), &need)
		s.Folder, s.Needs = s.Root, append(s.Needs, need)
		s.Tool = Helm
	case path.IsAbs(s.Path):
		s.fail(s.Path+": app path is absolute", "Write it from the repository's root, with no / in front.", "path")
	default:
		if s.Root = server.checkout(s, s.URL, s.Revision); s.Root != "" {
			server.detect(s)
		}
	}
	switch {
	case s.Failed():
	case s.Tool == Helm:
		server.prepareHelm(s, all)
	case s.Tool == Kustomize:
		server.prepareKustomize(s)
	case s.Tool == Directory:
		server.prepareDirectory(s)
	case s.Tool == Plugin:
		s.Needs = append(s.Needs, source.Need{Kind: source.Plugin, Name: manifest.Text(s.spec, "plugin", "name")})
	}
}

// checkout returns the folder of a repository at a revision, or notes that s needs it. A tag, a commit or a range is a
// pin, and any other revision is the checkout as it stands.
func (server *Server) checkout(s *Source, url, revision string) string {
	tree := server.Workspace.Tree()
	if folder := server.Checkout(url); folder != "" {
		if revision == "" || revision == "HEAD" {
			return folder
		}
		if _, err := tree.Locate(source.Revision(folder, revision)); err == nil {
			return source.Revision(folder, revision)
		}
		if !source.IsFixed(revision) && !source.IsRange(revision) {
			return folder
		}
	}
	need := source.Need{Kind: source.Git, URL: url, Version: revision}
	folder := server.Setup.Store.Find(tree, &need)
	s.Needs = append(s.Needs, need)
	return folder
}

func (server *Server) detect(s *Source) {
	s.Folder = path.Join(s.Root, s.Path)
	tree := server.Folders.tree(s.Root)
	found, err := tree.Locate(s.Folder)
	if err != nil || !found.IsFolder {
		message := "app path does not exist"
		if _, isInside := source.Below(".", s.Path); !isInside {
			message = "app path outside root"
		} else if err == nil {
			message = "app path is not a directory"
		}
		s.fail(s.Path+": "+message, "", "path")
		return
	}
	entries, _ := tree.List(s.Folder) // the tool reports a folder that cannot be read
	has := func(test func(name string) bool) bool {
		return slices.ContainsFunc(entries, func(e api.Entry) bool { return !e.IsFolder && test(e.Name) })
	}
	s.dropEmptyBlocks()
	for _, name := range []string{".argocd-source.yaml", ".argocd-source-" + s.request.Qualified + ".yaml"} {
		if has(func(other string) bool { return other == name }) {
			server.mergeOverrides(s, tree, path.Join(s.Folder, name))
		}
	}
	var explicit []string
	for _, tool := range []string{Kustomize, Helm, Directory, Plugin} {
		if s.spec[tool] != nil {
			s.Tool, explicit = tool, append(explicit, strings.ToUpper(tool[:1])+tool[1:])
		}
	}
	isOn := func(tool string) bool { return server.Setting(tool+".enable") != "false" }
	switch {
	case len(explicit) > 1:
		s.fail("multiple application sources defined: "+strings.Join(explicit, ","), "Keep one of these blocks.")
	case s.Tool != "" && isOn(s.Tool):
	case s.Tool == "" && isOn(Kustomize) && has(func(name string) bool { return slices.Contains(kustomization.FileNames(), name) }):
		s.Tool = Kustomize
	case s.Tool == "" && isOn(Helm) && has(func(name string) bool { return strings.HasSuffix(name, "Chart.yaml") }):
		s.Tool = Helm
	default:
		s.Tool = Directory
	}
}

// dropEmptyBlocks does what the controller's normalizing does, which is to spec.source alone.
func (s *Source) dropEmptyBlocks() {
	if s.isOneOfSeveral() {
		return
	}
	s.spec = maps.Clone(s.spec)
	for _, tool := range []string{Kustomize, Helm, Directory} {
		isEmpty := true
		for _, value := range manifest.Map(s.spec, tool) {
			isEmpty = isEmpty && slices.Contains([]string{"", "false", "[]", "map[]"}, text(value))
		}
		if isEmpty {
			delete(s.spec, tool)
		}
	}
}

func (server *Server) mergeOverrides(s *Source, tree api.Tree, name string) {
	written, err := tree.Read(name)
	var patch any
	if s.files = append(s.files, name); err == nil {
		patch, err = manifest.Decode(written, server.Workspace.Limits())
	}
	if err != nil {
		s.fail(fmt.Sprintf("error while parsing source parameters: %s: %v", name, err), "")
	} else if patch != nil {
		s.spec = manifest.Map(mergePatch(s.spec, patch))
	}
}

func mergePatch(original, patch any) any {
	changes, isMap := patch.(map[string]any)
	if !isMap {
		return patch
	}
	merged := map[string]any{}
	maps.Copy(merged, manifest.Map(original))
	for key, change := range changes {
		if merged[key] = mergePatch(merged[key], change); change == nil {
			delete(merged, key)
		}
	}
	return merged
}

// read fills a struct from a tool's block, whose keys match its fields in any case.
func (s *Source) read(into any, path ...any) {
	encoded, _ := json.Marshal(manifest.Get(s.spec, path...)) // it came from JSON
	if err := json.Unmarshal(encoded, into); err != nil {
		s.fail(err.Error(), "The API server refuses an Application whose field has the wrong type. Put a text value in quotes.", path...)
	}
}

// unknownCommit stands for the commit that is synced, which does not exist until the change is merged.
const unknownCommit = "0000000000000000000000000000000000000000"

// expand fills in the variables of the build environment.
func (s *Source) expand(text string) string {
	if !strings.Contains(text, "$") {
		return text
	}
	commit := unknownCommit
	if s.Chart != "" || len(s.Revision) == len(unknownCommit) && source.IsFixed(s.Revision) {
		commit = s.Revision
	}
	variables := map[string]string{
		"NAME": s.request.Qualified, "NAMESPACE": s.namespace(), "PROJECT_NAME": cmp.Or(manifest.Text(s.request.Manifest, "spec", "project"), "default"),
		"REVISION": commit, "REVISION_SHORT": commit[:min(len(commit), 7)], "REVISION_SHORT_8": commit[:min(len(commit), 8)],
		"SOURCE_PATH": s.Path, "SOURCE_REPO_URL": s.URL, "SOURCE_TARGET_REVISION": s.Revision,
	}
	return os.Expand(text, func(name string) string {
		if rest, isOurs := strings.CutPrefix(name, "ARGOCD_APP_"); isOurs {
			return variables[rest]
		}
		return map[string]string{"$": "$"}[name]
	})
}

func (s *Source) namespace() string {
	return manifest.Text(s.request.Manifest, "spec", "destination", "namespace")
}

// cluster is what a helm or kustomize block may say of the destination.
type cluster struct {
	KubeVersion string
	APIVersions []string
}

func (server *Server) setup(s *Source, own cluster) source.Setup {
	setup := server.Setup
	setup.Root, setup.HasCluster = s.Root, len(own.APIVersions) == 0
	setup.KubeVersion = cmp.Or(own.KubeVersion, setup.KubeVersion, api.KubernetesVersion+".0")
	if cut := strings.IndexAny(setup.KubeVersion, "-+"); cut > 0 {
		setup.KubeVersion = setup.KubeVersion[:cut] // Argo CD drops a vendor's suffix
	}
	if !setup.HasCluster {
		setup.APIVersions = own.APIVersions
	}
	return setup
}

func (s *Source) ask(op string, options any) {
	if !api.Offers(op) {
		s.Unavailable, _, _ = strings.Cut(op, ".")
	}
	s.calls = append(s.calls, api.NewCall(op, options))
}

func (server *Server) prepareKustomize(s *Source) {
	var block struct {
		source.Overrides
		cluster
		Version                   string
		CommonAnnotationsEnvsubst bool
	}
	s.read(&block, Kustomize)
	if version := block.Version; version != "" && server.Setting("kustomize.path."+version)+server.Setting("kustomize.version."+version) == "" {
		s.fail("kustomize version "+version+" is not registered", "argocd-cm needs the key kustomize.path."+version+".", Kustomize, "version")
	}
	for i, image := range block.Images {
		block.Images[i] = s.expand(image)
	}
	for key, value := range block.CommonLabels {
		block.CommonLabels[key] = s.expand(value)
	}
	for key, value := range block.CommonAnnotations {
		if block.CommonAnnotationsEnvsubst {
			block.CommonAnnotations[key] = s.expand(value)
		}
	}
	options := server.BuildOptions
	if block.Version != "" {
		options = server.Setting("kustomize.buildOptions." + block.Version)
	}
	s.ask(source.KustomizeOp, source.Kustomize{
		Setup: server.setup(s, block.cluster), Dir: s.Folder, BuildOptions: options, Overrides: block.Overrides, Rendered: server.Rendered,
	})
}
