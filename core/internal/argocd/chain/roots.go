package chain

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/genscope/genscope/core/api"
	"github.com/genscope/genscope/core/internal/argocd/cluster"
	"github.com/genscope/genscope/core/internal/argocd/expand"
	"github.com/genscope/genscope/core/internal/argocd/kustomization"
	"github.com/genscope/genscope/core/internal/manifest"
	"github.com/genscope/genscope/core/internal/source"
)

// The codes about what is taken for a root.
const (
	CodeNotListed      api.Code = "not-listed"
	CodeMissingRoot    api.Code = "missing-root"
	CodeIncompleteRoot api.Code = "incomplete-root"
)

// Root is a file, or a folder to build, that may have been applied by hand.
type Root struct {
	Name    string
	Objects []*manifest.Object
	Output  *source.Output  // of its build, if that is whole
	Needs   []source.Need   // of its build
	Failure *api.Diagnostic // of its build; Objects are then its files as they are written
	// Withholds says that the build fails, and some of its Applications or ApplicationSets are therefore not known.
	Withholds bool

	file    string // the one that an Application must read to produce it: itself, or the kustomization
	op      string // that builds it, if it is a folder
	movedTo string // its place in the later version, if that is another
	isNamed bool   // the user gave it, so it is a root whatever produces it
}

// Deploys says whether the root holds an Application or an ApplicationSet, and not just clusters or settings.
func (root *Root) Deploys() bool { return root.Withholds || slices.ContainsFunc(root.Objects, deploys) }

// IsBuilt says whether the root is a folder.
func (root *Root) IsBuilt() bool { return root.op != "" }

func deploys(o *manifest.Object) bool {
	return o.Kind() == "ApplicationSet" || o.Kind() == "" && o.Get("spec", "generators") != nil || isApplication(o)
}

// isApplication passes over the part of one that a patch holds.
func isApplication(o *manifest.Object) bool {
	return expand.IsApplication(o.Fields) && o.Get("spec", "destination") != nil && o.Get("metadata", "deletionTimestamp") == nil
}

// findRoots fills in every candidate. Following them shows which are produced by others.
func (in *Instance) findRoots() expand.Inputs {
	r, o := in.reader, in.Options
	files, folders := in.files()
	built := slices.Concat(o.Kustomize, folders)
	inputs := expand.Read(r.Workspace, files, built)
	roles := map[string]api.Role{}
	for _, file := range files {
		roles[file.Name] = file.Role
	}
	byName := map[string]*Root{}
	add := func(candidate Root) *Root {
		if byName[candidate.Name] == nil {
			byName[candidate.Name], in.Roots = &candidate, append(in.Roots, &candidate)
		}
		return byName[candidate.Name]
	}
	for _, object := range inputs.Objects {
		file := object.File()
		isFound := roles[file] == api.RoleFound && expand.Concerns(object.Fields)
		switch {
		case isFound && inputs.Layout.IsListed(file):
			r.Managed[r.FromDir(file)] = true
			for _, folder := range inputs.Layout.Tops(file) {
				if top := inputs.Layout.File(folder); !r.Orphans[r.FromDir(top)] {
					root := add(Root{Name: folder, file: top, op: source.KustomizeOp})
					root.Objects = append(root.Objects, object)
				}
			}
		case isFound && deploys(object) && inputs.Layout.File(path.Dir(file)) != "":
			in.Diagnostics = append(in.Diagnostics, api.Diagnostic{
				Severity: api.Note, Code: CodeNotListed, Position: object.At("metadata", "name"),
				Message: "the kustomization beside this file does not list it, so it is not taken for a root",
				Hint:    "If it is applied by hand, name it with --root, or under roots in .genscope.yaml.",
			})
		case roles[file] == api.RoleFound && r.Orphans[r.FromDir(file)]:
		default:
			root := add(Root{Name: file, file: file, isNamed: roles[file] != api.RoleFound})
			root.Objects = append(root.Objects, object)
		}
	}
	if top := inputs.Layout.File(r.Dir); top != "" && r.Dir != "" && len(o.Roots) == 0 && in.buildsOnArgoFiles(r.Dir) {
		add(Root{Name: r.Dir, file: top, op: source.KustomizeOp}) // its bases may lie outside the folder
	}
	for _, folder := range built {
		root := add(Root{Name: path.Clean(folder), file: inputs.Layout.File(folder), op: source.KustomizeOp})
		if root.isNamed = true; root.file == "" && slices.Contains(folders, folder) {
			root.op = source.HelmOp
		}
	}
	in.writtenOptions = writtenBuildOptions(r.Workspace, o.Roots)
	in.buildRoots(inputs.Layout)
	return inputs
}

// files returns what may hold roots, and the named folders that have to be built.
func (in *Instance) files() (files []api.File, built []string) {
	w, o := in.reader.Workspace, in.Options
	all := w.Files()
	charts, overlays := map[string]bool{}, map[string]bool{}
	for _, file := range all {
		if folder, base := path.Split(file.Name); base == "Chart.yaml" {
			charts[path.Clean(folder)] = true
		} else if slices.Contains(kustomization.FileNames(), base) {
			overlays[path.Clean(folder)] = true
		}
	}
	all = slices.DeleteFunc(all, func(file api.File) bool {
		folder, _, isTemplate := strings.Cut("./"+file.Name, "/templates/")
		isGeneratorInput := slices.Contains([]string{".env", ".properties"}, path.Ext(file.Name)) && overlays[path.Dir(file.Name)]
		return isTemplate && charts[path.Clean(strings.TrimPrefix(folder, "./"))] || isGeneratorInput || in.IsStored(file.Name)
	})
	if files = all; len(o.Roots) > 0 {
		files = slices.DeleteFunc(slices.Clone(all), func(file api.File) bool { return file.Role != api.RoleInput })
	}
	tree := w.Tree()
	for i, name := range slices.Concat(o.Roots, o.Fleet) {
		has := func(file string) bool {
			_, err := tree.Locate(path.Join(name, file))
			return err == nil
		}
		found, err := tree.Locate(name)
		switch {
		case err != nil:
		case !found.IsFolder:
			var content string
			content, err = tree.Read(name)
			files = slices.DeleteFunc(files, func(file api.File) bool { return file.Name == name })
			files = append(files, api.File{Name: name, Text: content})
		case slices.ContainsFunc(kustomization.FileNames(), has) || has("Chart.yaml"):
			built = append(built, name)
		default:
			files = append(files, in.filesBelow(name, all, files)...)
		}
		if err != nil {
			noun := map[bool]string{true: "root", false: "fleet"}[i < len(o.Roots)]
			in.Diagnostics = append(in.Diagnostics, missingRoot(noun, w.Start(name), err))
		}
	}
	return files, built
}

// IsStored says whether a file is part of a remote chart or base, which may be kept within the repository.
func (in *Instance) IsStored(name string) bool {
	return slices.ContainsFunc(append(slices.Clip(in.Options.Store.Charts), in.Options.Store.Cache), func(folder string) bool {
		_, isInside := source.Below(folder, name)
		return isInside && path.Clean(folder) != "."
	})
}

// filesBelow takes the workspace's files in a folder or, if the folder lies elsewhere, reads them.
func (in *Instance) filesBelow(folder string, all, taken []api.File) (files []api.File) {
	isBelow := func(file api.File) bool {
		_, isInside := source.Below(folder, file.Name)
		return isInside
	}
	if slices.ContainsFunc(taken, isBelow) {
		return nil
	}
	if slices.ContainsFunc(all, isBelow) {
		return slices.DeleteFunc(slices.Clone(all), func(file api.File) bool { return !isBelow(file) })
	}
	return in.reader.server(in.Options).Folders.Files(folder)
}

func missingRoot(noun string, at api.Position, err error) api.Diagnostic {
	if errors.Is(err, fs.ErrNotExist) {
		err = errors.New("no such file or folder")
	}
	return api.Diagnostic{
		Severity: api.Error, Code: CodeMissingRoot, Position: at, Message: fmt.Sprintf("this %s cannot be read: %v", noun, err),
		Hint: "In .genscope.yaml, a path starts at the repository's folder.",
	}
}

var buildOptions = regexp.MustCompile(`(?m)^[^#\n]*kustomize\.?[bB]uildOptions["']?\s*[:=][\s>|+"'-]*?(--[^"'#\n]*(?:\n\s*--[^"'#\n]*)*)`)

// writtenBuildOptions finds the option wherever it is on its way into argocd-cm: in the ConfigMap, a generator, the
// values of Argo CD's chart or the operator's resource. It prefers the files below the roots.
func writtenBuildOptions(w *api.Workspace, roots []string) (options string) {
	for _, file := range w.Files() {
		extension := path.Ext(file.Name)
		if !strings.Contains(file.Text, "uildOptions") || extension != ".yaml" && extension != ".yml" && file.Role != api.RoleInput {
			continue
		}
		isOurs := slices.ContainsFunc(roots, func(root string) bool { return strings.HasPrefix(file.Name, root+"/") })
		if found := buildOptions.FindStringSubmatch(file.Text); found != nil && (options == "" || isOurs) {
			options = found[1]
		}
	}
	return options
}

func (in *Instance) buildRoots(layout *kustomization.Index) {
	r := in.reader
	var calls []api.Call
	var built []*Root
	for _, root := range in.Roots {
		if root.op == "" || !api.Offers(root.op) {
			continue
		}
		setup := r.server(in.Options).Setup
		options := "--enable-helm " + *cmp.Or(in.Options.KustomizeOptions, &in.writtenOptions)
		if setup.Root = r.Around(root.Name); setup.Root == "" && strings.Contains(options, "LoadRestrictionsNone") {
			setup.Root = cmp.Or(r.Dir, root.Name)
		}
		call := api.NewCall(root.op, source.Kustomize{Setup: setup, Dir: root.Name, BuildOptions: options, Partial: true, Rendered: in.Options.Rendered})
		if root.op == source.HelmOp {
			call = api.NewCall(root.op, source.Helm{Setup: setup, Chart: root.Name, Release: "release-name", Namespace: cmp.Or(in.Options.Namespace, cluster.DefaultNamespace)})
		}
		calls, built = append(calls, call), append(built, root)
	}
	for i, reply := range api.AskAll[source.Output](r.Workspace, calls) {
		root := built[i]
		if reply.Result == nil {
			if reply.Ready {
				root.fail(reply.Diagnostics[0], layout)
			}
			continue
		}
		if root.Needs = reply.Result.Needs; reply.Result.Unmet() == nil || reply.Result.Objects != nil {
			root.Objects = r.concerning(reply.Result)
		}
		if reply.Result.Unmet() == nil {
			root.Output = reply.Result
		}
	}
}

// fail keeps only the Applications and ApplicationSets that the build would have left as they are written.
func (root *Root) fail(cause api.Diagnostic, layout *kustomization.Index) {
	written := len(root.Objects)
	root.Objects = slices.DeleteFunc(root.Objects, func(o *manifest.Object) bool {
		_, isChanged := layout.ChangeTo(o, cmp.Or(o.Namespace(), cluster.DefaultNamespace))
		return isChanged && deploys(o)
	})
	root.Failure, root.Withholds = &cause, root.isNamed || len(root.Objects) < written
}

// concerning returns the objects of an output that Argo CD itself reads.
func (r *Reader) concerning(output *source.Output) (objects []*manifest.Object) {
	for i := range output.Objects {
		if expand.Concerns(output.Objects[i].Fields) {
			objects = append(objects, r.manifest(&output.Objects[i]))
		}
	}
	return objects
}

// diagnostics tells of a build that failed or left something out.
func (root *Root) diagnostics(w *api.Workspace) []api.Diagnostic {
	if root.Failure != nil {
		d := *root.Failure
		if !root.Matters() {
			d.Severity = api.Warning
		}
		d.Position = cmp.Or(d.Position, w.Start(root.Name))
		return []api.Diagnostic{d}
	}
	need := (&source.Output{Needs: root.Needs}).Unmet()
	if need == nil || !root.Matters() {
		return nil
	}
	return []api.Diagnostic{{
		Severity: api.Warning, Code: CodeIncompleteRoot, Position: need.At, Hint: Supply(*need),
		Message: fmt.Sprintf("the root %s is built without %s, which is not available", root.Name, need),
	}}
}

func (in *Instance) buildsOnArgoFiles(folder string) bool {
	for _, file := range in.reader.server(in.Options).Folders.Kustomization(in.reader.top(folder), folder).Files {
		if strings.Contains(file.Content, "kind: Application") || strings.Contains(file.Content, cluster.TypeLabel) {
			return true
		}
	}
	return false
}
