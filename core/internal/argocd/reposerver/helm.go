package reposerver

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"net/url"
	"path"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/genscope/genscope/core/internal/source"
)

type helmBlock struct {
	cluster
	ReleaseName, Namespace, Values string
	ValueFiles                     []string
	ValuesObject                   json.RawMessage
	Parameters                     []source.Parameter
	FileParameters                 []struct{ Name, Path string }

	IgnoreMissingValueFiles, SkipCrds, SkipTests, SkipSchemaValidation bool
}

func (server *Server) prepareHelm(s *Source, all []*Source) {
	var block helmBlock
	s.read(&block, Helm)
	files := valueFiles{server, s, all}
	options := source.Helm{
		Setup: server.setup(s, block.cluster), Chart: s.Folder, Values: files.all(block),
		Release: cmp.Or(block.ReleaseName, s.request.Name), Namespace: cmp.Or(block.Namespace, s.namespace()),
		SkipCRDs: block.SkipCrds, SkipTests: block.SkipTests, SkipSchema: block.SkipSchemaValidation,
	}
	if object := string(block.ValuesObject); object != "" && object != "null" {
		options.Values = append(options.Values, source.Values{Text: object, Field: "valuesObject"})
	} else if block.Values != "" {
		options.Values = append(options.Values, source.Values{Text: block.Values, Field: "values"})
	}
	for _, forced := range []bool{false, true} {
		for i, p := range block.Parameters {
			isSetAgain := slices.ContainsFunc(block.Parameters[i+1:], func(later source.Parameter) bool {
				return later.Name == p.Name && later.ForceString == forced
			})
			if p.ForceString == forced && !isSetAgain {
				options.Parameters = append(options.Parameters, source.Parameter{
					Name: p.Name, Value: escapeCommas(s.expand(p.Value)), ForceString: forced, Field: fmt.Sprint("parameters/", i),
				})
			}
		}
	}
	for i, p := range block.FileParameters {
		if found := files.find(p.Path, false, "fileParameters", i); len(found) > 0 {
			options.Parameters = append(options.Parameters, source.Parameter{Name: p.Name, File: found[0], Field: fmt.Sprint("fileParameters/", i)})
		}
	}
	s.ask(source.HelmOp, options)
}

func escapeCommas(value string) string {
	if strings.HasPrefix(value, "{") && strings.HasSuffix(value, "}") {
		return value
	}
	return strings.NewReplacer(`\,`, `\,`, ",", `\,`).Replace(value)
}

// valueFiles finds the files that a helm block names.
type valueFiles struct {
	server  *Server
	source  *Source
	sources []*Source
}

func isGlob(name string) bool { return strings.ContainsAny(name, "*?[") }

// all gives each file once. One that is named outright keeps that place, even if a glob matches it earlier.
func (v valueFiles) all(block helmBlock) (values []source.Values) {
	found := make([][]string, len(block.ValueFiles))
	named := map[string]bool{}
	for i, written := range block.ValueFiles {
		found[i] = v.find(written, block.IgnoreMissingValueFiles, "valueFiles", i)
		for _, file := range found[i] {
			named[file] = named[file] || !isGlob(written)
		}
	}
	taken := map[string]bool{}
	for i, files := range found {
		for _, file := range files {
			if !taken[file] && (!named[file] || !isGlob(block.ValueFiles[i])) {
				taken[file], values = true, append(values, source.Values{File: file, Field: fmt.Sprint("valueFiles/", i)})
			}
		}
	}
	return values
}

func (v valueFiles) find(written string, isOptional bool, field string, index int) (found []string) {
	s := v.source
	fail := func(message, hint string) []string {
		s.fail(message, hint, Helm, field, index)
		return nil
	}
	root, folder, name := s.Root, s.Folder, written
	if ref, rest, _ := strings.Cut(written, "/"); strings.HasPrefix(ref, "$") && s.isOneOfSeveral() {
		var err error
		if root, err = v.referenced(ref); err != nil {
			return fail(err.Error(), "In spec.sources, a path that starts with $ names a source by its ref.")
		}
		folder, name = root, "/"+rest
	}
	name = s.expand(name)
	if address, err := url.Parse(name); err == nil && address.Scheme != "" {
		return v.download(name, address.Scheme, fail)
	}
	if root == "" {
		return nil // the need has been noted
	}
	tree := v.server.Folders.tree(root)
	at := path.Join(folder, name)
	if path.IsAbs(name) {
		at = path.Join(root, name)
	}
	within, isInside := source.Below(root, at)
	found, err := v.server.Folders.match(root, within)
	switch _, unreachable := tree.Locate(at); {
	case !isInside || errors.Is(unreachable, source.ErrOutside):
		return fail(fmt.Sprintf("file '%s' resolved to outside repository root", name), "")
	case err != nil:
		return fail(err.Error(), "")
	case len(found) == 0 && !isOptional && isGlob(name):
		return fail(fmt.Sprintf("values file glob %q matched no files", written), "Mend the pattern, or set ignoreMissingValueFiles.")
	case len(found) == 0 && !isOptional:
		return fail("open "+at+": no such file or directory", "Add the file, or set ignoreMissingValueFiles.")
	}
	s.files = append(s.files, found...)
	return found
}

func (v valueFiles) referenced(ref string) (root string, err error) {
	var refs []string
	for _, other := range v.sources {
		switch own := "$" + text(other.spec["ref"]); {
		case own == ref && other.Chart != "":
			return "", errors.New("source has a 'chart' field defined, but Helm charts are not yet not supported for 'ref' sources")
		case own == ref:
			return v.server.checkout(v.source, other.URL, other.Revision), nil
		case own != "$":
			refs = append(refs, own)
		}
	}
	if refs == nil {
		return "", fmt.Errorf("source referenced %q, but no source has a 'ref' field defined", ref)
	}
	return "", fmt.Errorf("source referenced %q, which is not one of the available sources (%s)", ref, strings.Join(refs, ", "))
}

func (v valueFiles) download(address, scheme string, fail func(message, hint string) []string) []string {
	allowed := strings.Fields(strings.ReplaceAll(cmp.Or(v.server.Setting("helm.valuesFileSchemes"), "http,https"), ",", " "))
	if !slices.Contains(allowed, scheme) {
		return fail(fmt.Sprintf("the URL scheme '%s' is not allowed", scheme), "argocd-cm lists the schemes in helm.valuesFileSchemes.")
	}
	need := source.Need{Kind: source.File, URL: address}
	if scheme != "http" && scheme != "https" {
		need = source.Need{Kind: source.Plugin, Name: scheme + "://"}
	}
	found := v.server.Setup.Store.Find(v.server.Workspace.Tree(), &need)
	if v.source.Needs = append(v.source.Needs, need); found == "" {
		return nil
	}
	return []string{found}
}

// match returns the files of a repository, or of a chart's archive, that a path or a glob names.
func (f *Folders) match(root, pattern string) (found []string, err error) {
	base := path.Dir(pattern)
	if isGlob(pattern) {
		base, _ = doublestar.SplitPattern(pattern)
	}
	top, _ := f.tree(root).Locate(root) // a root that is missing holds nothing
	var names []string
	if !top.IsFolder {
		names = f.unpacked(root)
	} else if isGlob(pattern) {
		names, err = f.below(root, path.Join(root, base), true)
	} else if entry, missing := f.tree(root).Locate(path.Join(root, pattern)); missing == nil && !entry.IsFolder {
		return []string{path.Join(root, pattern)}, nil
	}
	for _, name := range names {
		within, _ := source.Below(root, name)
		if matches, _ := doublestar.Match(pattern, within); matches { // a bad pattern matches nothing
			found = append(found, name)
		}
	}
	// As the real glob walks: a folder's own files come before those of its subfolders.
	slices.SortStableFunc(found, func(a, b string) int {
		return slices.Compare(strings.Split(path.Dir(a), "/"), strings.Split(path.Dir(b), "/"))
	})
	return found, err
}
