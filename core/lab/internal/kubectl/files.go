package kubectl

import (
	"errors"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/genscope/genscope/core/api"
	"github.com/genscope/genscope/core/internal/credential"
	"github.com/genscope/genscope/core/internal/manifest"
	"github.com/genscope/genscope/core/internal/match"
	"github.com/genscope/genscope/core/internal/validation"
	"github.com/genscope/genscope/core/lab/internal/cluster"
)

const maxFolderDepth = 32

// input is an object in a file.
type input struct {
	*manifest.Object
	kind   *cluster.Kind
	source string // the file or folder, as kubectl's errors name it
}

// worded gives the API server's refusal of the object in kubectl's words.
func (in input) worded(err error) error {
	if refusal, refused := errors.AsType[*validation.Refusal](err); refused {
		return &failure{message: refusal.Kubectl(in.source), hint: refusal.Problems[0].Hint}
	}
	return err
}

// Reads returns the files that a line would read, by name. It does not run the line.
func (s *Session) Reads(line string) map[string]string {
	c, err := s.read(line, anyPod)
	if c.reads = map[string]string{}; err == nil && c.readsFiles() {
		_, _ = c.files() // a missing file is one that was not read
	}
	return c.reads
}

// noteRead takes the name of a file as the tree knows it.
func (c *command) noteRead(name string) {
	if c.reads == nil {
		return
	}
	tree := c.Workspace.Tree()
	if entry, err := tree.Locate(name); err == nil && !entry.IsFolder {
		c.reads[tree.Name(entry.Name)], _ = tree.Read(name)
	}
}

func (s *Session) path(written string) string {
	if path.IsAbs(written) && s.Earlier == "" {
		return path.Clean(written)
	}
	return path.Join(s.Folder, s.Earlier, written)
}

func (c *command) readsFiles() bool { return c.has("filename") || c.has("kustomize") }

// inputs reads what -f or -k names and -l matches. An object that cannot be used is a failure that stops nothing else.
func (c *command) inputs() ([]input, error) {
	if c.has("filename") && c.has("kustomize") {
		return nil, usage("only one of -f or -k can be specified")
	}
	selector, invalid := match.Parse(c.value("selector"))
	if invalid != nil {
		return nil, usage("the provided selector %q is not valid: %s", c.value("selector"), invalid.Message).with(invalid.Hint)
	}
	files, err := c.files()
	var inputs []input
	for _, file := range files {
		for _, object := range c.objectsIn(file) {
			if !c.Cluster.SpendText(c.value("selector")) || !selector.Matches(match.Labels(object.Get("metadata", "labels"))) {
				continue
			}
			c.Workspace.Conceal(credential.In(object.Fields)...)
			kind, err := kindOf(object, file.Name)
			if c.fail(err); err == nil {
				inputs = append(inputs, input{object, kind, file.Name})
			}
		}
	}
	return inputs, err
}

func (c *command) files() ([]api.File, error) {
	if c.has("kustomize") {
		return c.built(c.path(c.value("kustomize")))
	}
	var files []api.File
	for _, written := range c.list("filename") {
		if written == "-" || strings.Contains(written, "://") {
			return nil, unsupported("-f "+written, "It reads only files, never standard input or the network.")
		}
		found, err := c.filesAt(c.path(written), 0)
		switch {
		case errors.Is(err, fs.ErrNotExist):
			return nil, usage("the path %q does not exist", written).with(didYouMean(written, c.pathsLike(written, true)))
		case err != nil:
			return nil, usage("the path %q cannot be accessed: %v", written, err)
		case len(found) == 0:
			return nil, usage("error reading [%s]: recognized file extensions are [.json .yaml .yml]", written)
		}
		files = append(files, found...)
	}
	return files, nil
}

func (c *command) built(folder string) ([]api.File, error) {
	c.Built[folder] = true
	call := api.NewCall("kustomize", map[string]any{"dir": folder, "showSecrets": true})
	reply := api.AskAll[struct{ YAML string }](c.Workspace, []api.Call{call})[0]
	for _, read := range reply.Reads {
		if read.Method == "read" {
			c.noteRead(read.Name)
		}
	}
	build := reply.Result
	switch {
	case !reply.Ready:
		return nil, usage("%s is being built", folder)
	case build == nil:
		return nil, usage("%s", reply.Diagnostics[0].Message)
	}
	c.Cluster.Spend(len(build.YAML) / 2)
	return []api.File{{Name: folder, Text: build.YAML}}, nil
}

func (c *command) filesAt(name string, depth int) ([]api.File, error) {
	tree := c.Workspace.Tree()
	entry, err := tree.Locate(name)
	if err != nil || !c.Cluster.Spend(100) {
		return nil, err
	}
	if !entry.IsFolder {
		text, err := tree.Read(name)
		c.noteRead(name)
		c.Cluster.Spend(len(text) / 2)
		return []api.File{{Name: tree.Name(entry.Name), Text: text}}, err
	}
	entries, err := tree.List(name)
	var files []api.File
	for _, entry := range entries {
		descends := c.isOn("recursive") && depth < maxFolderDepth && entry.Name != api.LabCopies
		if err == nil && (entry.IsFolder && descends || !entry.IsFolder && isManifest(entry.Name)) {
			var found []api.File
			found, err = c.filesAt(path.Join(name, entry.Name), depth+1)
			files = append(files, found...)
		}
	}
	return files, err
}

func isManifest(name string) bool {
	return slices.Contains([]string{".json", ".yaml", ".yml"}, path.Ext(name))
}

// objectsIn stops at the first document that does not parse, as kubectl does.
func (c *command) objectsIn(source api.File) []*manifest.Object {
	if !c.Cluster.Spend(1) {
		return nil
	}
	file := manifest.Read(c.Workspace, source)
	if !c.has("kustomize") && c.Earlier == "" && c.Cluster.Spend(10*len(file.Diagnostics)) {
		c.Diagnostics = append(c.Diagnostics, file.Diagnostics...)
	}
	at := slices.IndexFunc(file.Diagnostics, func(d api.Diagnostic) bool { return d.Severity == api.Error })
	if at < 0 {
		return file.Objects
	}
	broken := file.Diagnostics[at]
	c.fail(usage("error parsing %s: %s", source.Name, broken.Message).with(broken.Hint))
	return slices.DeleteFunc(slices.Clone(file.Objects), func(o *manifest.Object) bool { return o.At().Line > broken.Line })
}

func kindOf(object *manifest.Object, source string) (*cluster.Kind, error) {
	at := slices.IndexFunc(cluster.Kinds, func(kind *cluster.Kind) bool { return kind.Name == object.Kind() })
	switch namespace := object.Namespace(); {
	case object.Kind() == "":
		return nil, usage("error validating %q: error validating data: kind not set", source)
	case object.APIVersion() == "":
		return nil, usage("error validating %q: error validating data: apiVersion not set", source)
	case object.Kind() == "Kustomization":
		return nil, noMapping(object, source).with("Give its folder to -k, not the file to -f.")
	case at < 0:
		return nil, unsupported(fmt.Sprintf("the kind %s, in %s", object.Kind(), source), knownKinds)
	case object.APIVersion() != cluster.Kinds[at].APIVersion():
		return nil, noMapping(object, source).with("Write apiVersion: " + cluster.Kinds[at].APIVersion() + ".")
	case namespace != "" && namespace != cluster.Namespace && cluster.Kinds[at].IsNamespaced():
		return nil, unsupported(fmt.Sprintf("the namespace %q, in %s", namespace, source), oneNamespace)
	case object.Name() == "":
		return nil, usage("error when retrieving current configuration of %s from %q: resource name may not be empty", object.Kind(), source)
	}
	return cluster.Kinds[at], nil
}

func noMapping(object *manifest.Object, source string) *failure {
	return usage("resource mapping not found for name: %q namespace: %q from %q: no matches for kind %q in version %q",
		object.Name(), object.Namespace(), source, object.Kind(), object.APIVersion())
}
