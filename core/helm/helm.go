// Package helm renders charts with Helm's own library, as helm template does. Importing it lets package repo render
// the sources that are charts.
//
// A chart reads no disk, network or environment: its files come from the workspace's tree, lookup and getHostByName give
// nothing, and a schema's $ref is not followed out of the schema. A template cannot be interrupted, so a chart that
// never ends takes its process along, unless the workspace has an [api.Delegate].
package helm

import (
	"errors"
	"path"
	"regexp"
	"strconv"
	"strings"

	"github.com/genscope/genscope/core/api"
	"github.com/genscope/genscope/core/internal/credential"
	"github.com/genscope/genscope/core/internal/source"
)

// CodeFailed is given for a chart that Helm refuses.
const CodeFailed api.Code = "helm-failed"

var _ = api.DefineApart(source.HelmOp, render)

// run is one chart with its options.
type run struct {
	source.Helm
	w      *api.Workspace
	tree   api.Tree
	output source.Output
	files  map[string][]file // by chart, so that a second pass reads nothing
}

func render(w *api.Workspace, options source.Helm) (*source.Output, []api.Diagnostic) {
	r := &run{Helm: options, w: w, tree: options.Tree(w), files: map[string][]file{}}
	if err := r.render(); err != nil && !errors.Is(err, errNotAvailable) {
		return nil, []api.Diagnostic{r.diagnose(err)}
	}
	return &r.output, nil
}

func (r *run) render() error {
	fixed := &chance{seed: 1}
	first, err := r.template(r.Values, r.Parameters, fixed)
	if err != nil {
		return err
	}
	r.findIdle(first)
	shown, other := first, first
	if fixed.isUsed {
		if other, err = r.template(r.Values, r.Parameters, &chance{seed: 2, isReal: !r.Stable}); err != nil {
			return err
		}
		if !r.Stable {
			shown, other = other, first
		}
	}
	if r.ForKustomize && !fixed.isUsed {
		r.output.YAML = shown.yaml()
		return nil
	}
	objects, err := r.objects(shown)
	if fixed.isUsed {
		others, _ := r.objects(other) // the same templates
		markRandom(objects, others)
	}
	if !r.ForKustomize {
		r.output.Objects = objects
		return err
	}
	r.output.YAML, r.output.Random = shown.yaml(), map[string][]string{}
	for _, o := range objects {
		if name := source.WrittenAs(o.Fields); o.Random != nil {
			r.output.Random[name.Kind+"/"+name.Name] = o.Random
		}
	}
	return nil
}

func (r *run) objects(rendered *rendering) (objects []source.Object, err error) {
	for _, d := range rendered.documents {
		found, err := source.Split(d.text, r.w.Limits())
		if err != nil {
			return nil, errors.New("failed to unmarshal manifest of " + d.template + ": " + err.Error())
		}
		for _, fields := range found {
			objects = append(objects, source.Object{Fields: fields, File: r.fileOf(d.template)})
		}
	}
	return objects, nil
}

// fileOf turns Helm's name for a template, which starts with the chart's, into the user's.
func (r *run) fileOf(template string) string {
	_, within, _ := strings.Cut(template, "/")
	chart, _ := r.tree.Locate(r.Chart) // it has been loaded
	return path.Join(r.tree.Name(chart.Name), within)
}

// fileError is a fault in one of the user's files.
type fileError struct {
	file string
	error
}

var (
	templatePlace = regexp.MustCompile(`([^\s("]+/templates/[^\s:)"]+)(?::(\d+))?`)
	yamlLine      = regexp.MustCompile(`yaml: line (\d+)`)
)

func (r *run) diagnose(err error) api.Diagnostic {
	d := api.Diagnostic{Severity: api.Error, Code: CodeFailed, Message: credential.MaskValue("", strings.TrimSpace(err.Error()))}
	if errors.Is(err, api.ErrTooMuchInput) {
		d.Code = api.CodeLimitExceeded
	}
	var file, line string
	if blamed := (fileError{}); errors.As(err, &blamed) {
		if file = blamed.file; yamlLine.MatchString(d.Message) {
			line = yamlLine.FindStringSubmatch(d.Message)[1]
		}
	} else if place := templatePlace.FindStringSubmatch(d.Message); place != nil {
		file, line = r.fileOf(place[1]), place[2]
	}
	if found, err := r.tree.Locate(file); err == nil && file != "" {
		d.Position = r.w.Start(r.tree.Name(found.Name))
		d.Line, _ = strconv.Atoi(line) // none is 0
	}
	return d
}
