package reposerver

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/gobwas/glob"

	"github.com/genscope/genscope/core/api"
	"github.com/genscope/genscope/core/internal/charset"
	"github.com/genscope/genscope/core/internal/manifest"
	"github.com/genscope/genscope/core/internal/source"
)

const skipMarker = "+argocd:skip-file-rendering"

// Matches is Argo CD's glob, in which * crosses anything but the separators. A bad pattern matches nothing.
func Matches(pattern, text string, separators ...rune) bool {
	const maxAlternatives = 16 // each {a,b} may double the time that a match takes
	if pattern == "*" || !strings.ContainsAny(pattern, `*?[{\`) {
		return pattern == "*" || pattern == text
	}
	if strings.Count(pattern, "{")+strings.Count(pattern, "*") > maxAlternatives {
		return false
	}
	compiled, err := glob.Compile(pattern, separators...)
	return err == nil && compiled.Match(text)
}

func (server *Server) prepareDirectory(s *Source) {
	var block struct {
		Recurse          bool
		Include, Exclude string
		Jsonnet          struct {
			TLAs, ExtVars []source.Variable
			Libs          []string
		}
	}
	s.read(&block, Directory)
	names, err := server.Folders.below(s.Root, s.Folder, block.Recurse)
	if err != nil {
		s.fail(err.Error(), "", "path")
	}
	program := source.Jsonnet{Setup: source.Setup{Root: s.Root}, Paths: []string{s.Folder}, TLAs: block.Jsonnet.TLAs, ExtVars: block.Jsonnet.ExtVars}
	for _, variables := range [][]source.Variable{program.TLAs, program.ExtVars} {
		for i := range variables {
			variables[i].Value = s.expand(variables[i].Value)
		}
	}
	for _, library := range block.Jsonnet.Libs {
		program.Paths = append(program.Paths, path.Join(s.Root, library))
	}
	for _, name := range names {
		within, _ := source.Below(s.Folder, name)
		switch extension := path.Ext(name); {
		case block.Exclude != "" && Matches(block.Exclude, within), block.Include != "" && !Matches(block.Include, within):
		case extension == ".jsonnet" && server.Setting("jsonnet.enable") != "false":
			if content, _ := server.Folders.tree(s.Root).Read(name); !strings.Contains(content, skipMarker) {
				program.File = name
				s.jsonnet = append(s.jsonnet, server.Folders.imports(s.Root, name, program.Paths)...)
				s.ask(source.JsonnetOp, program)
			}
		case slices.Contains([]string{".yaml", ".yml", ".json"}, extension) && !slices.Contains(s.files, name):
			s.files = append(s.files, name)
		}
	}
}

type parsedFile struct {
	output *source.Output
	err    error
}

func (server *Server) readFiles(s *Source) {
	w := server.Workspace
	for _, name := range s.files {
		parsed := api.Remember(w, s.Root+"\n"+name, func() (parsed parsedFile) {
			parsed.output, parsed.err = readManifests(w, source.Confine(w.Tree(), s.Root), name)
			return parsed
		})
		if parsed.err == nil {
			s.Outputs = append(s.Outputs, parsed.output)
			continue
		}
		d := api.Diagnostic{
			Severity: api.Error, Code: CodeSourceFailed, Position: w.Start(name),
			Message: fmt.Sprintf("Failed to unmarshal %q: %v", path.Base(name), parsed.err),
			Hint:    "If the file is no manifest, leave it out with directory.exclude.",
		}
		if limit := (*manifest.LimitError)(nil); errors.As(parsed.err, &limit) || errors.Is(parsed.err, api.ErrTooMuchInput) {
			d.Code, d.Hint = api.CodeLimitExceeded, ""
		} else if content, err := server.Folders.tree(s.Root).Read(name); err == nil {
			if found := manifest.Read(w, api.File{Name: name, Text: content}).Diagnostics; api.HasErrors(found) {
				d.Position, d.Hint = found[0].Position, found[0].Hint
				d.Message = fmt.Sprintf("Failed to unmarshal %q: %s", path.Base(name), found[0].Message)
			}
		}
		s.Diagnostics = append(s.Diagnostics, d)
	}
}

func readManifests(w *api.Workspace, tree api.Tree, name string) (*source.Output, error) {
	content, err := tree.Read(name)
	switch content = charset.Decode(content); {
	case errors.Is(err, source.ErrOutside):
		return nil, errors.New("illegal filepath in symlink")
	case errors.Is(err, fs.ErrNotExist), strings.Contains(content, skipMarker): // the first is a broken link
		return &source.Output{}, nil
	case err != nil:
		return nil, err
	}
	var objects []map[string]any
	if path.Ext(name) == ".json" {
		objects, err = readJSON(content, w.Limits())
	} else if objects, err = source.Split(content, w.Limits()); err != nil && len(objects) == 0 && !looksLikeManifest(content) {
		err = nil
	}
	output := &source.Output{}
	for _, fields := range objects {
		output.Objects = append(output.Objects, source.Object{Fields: fields, File: name, Was: source.WrittenAs(fields)})
	}
	return output, err
}

func looksLikeManifest(text string) bool {
	return strings.Contains(text, "apiVersion:") && strings.Contains(text, "kind:") && strings.Contains(text, "metadata:")
}

// readJSON wants exactly one manifest, but lets the manifest of an OCI image pass, as Argo CD does.
func readJSON(content string, limits api.Limits) ([]map[string]any, error) {
	if err := json.Unmarshal([]byte(content), new(json.RawMessage)); err != nil {
		return nil, err
	}
	value, err := manifest.Decode(content, limits)
	if err != nil || manifest.Text(value, "kind") == "" && manifest.Get(value, "schemaVersion") != nil && manifest.Get(value, "layers") != nil {
		return nil, err
	}
	return source.Open(nil, value)
}
