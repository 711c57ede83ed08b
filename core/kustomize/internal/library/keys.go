package library

import (
	"slices"
	"strings"
	"unicode/utf8"

	"sigs.k8s.io/kustomize/api/types"

	"github.com/genscope/genscope/core/api"
	"github.com/genscope/genscope/core/internal/credential"
	"github.com/genscope/genscope/core/kustomize/internal/envfile"
	"github.com/genscope/genscope/core/kustomize/internal/survey"
)

// KeySource is where a generator gets one key.
type KeySource struct {
	Key  string
	Text string        // the env file's line, or the literal
	Env  *envfile.Line // set if it comes from an env file
	File *survey.File  // that env file

	step  *Step
	field []any
}

// At returns the env file's line, or the entry of literals or files.
func (k KeySource) At() api.Position {
	if k.Env == nil {
		return k.step.At(k.field...)
	}
	at := k.step.build.Plan.Start(k.File)
	at.Line, at.Column, at.EndColumn = k.Env.Number, 1, utf8.RuneCountInString(k.Env.Text)+1
	return at
}

// KeySources lists a generator's keys in the order in which Kustomize reads them, repeats included.
func (s *Step) KeySources() []KeySource {
	if s.sources != nil {
		return s.sources
	}
	for _, name := range s.Args.EnvSources {
		if file := s.Loaded[name]; file != nil && strings.Count(file.Content, "\n") <= survey.MaxKeys {
			for _, line := range envfile.Lines(file.Content) {
				s.sources = append(s.sources, KeySource{Key: line.Key, Text: line.Text, Env: &line, File: file, step: s})
			}
		}
	}
	add := func(sources types.KvPairSources, field ...any) {
		if pair, found := envfile.Read(sources, ""); found {
			s.sources = append(s.sources, KeySource{Key: pair.Key, Text: strings.Join(sources.LiteralSources, ""), step: s, field: field})
		}
	}
	for i, literal := range s.Args.LiteralSources {
		add(types.KvPairSources{LiteralSources: []string{literal}}, "literals", i)
	}
	for i, file := range s.Args.FileSources {
		add(types.KvPairSources{FileSources: []string{file}}, "files", i)
	}
	return s.sources
}

// KeySource returns where a generator gets a key.
func (s *Step) KeySource(key string) (KeySource, bool) {
	if s.byKey == nil {
		s.byKey = map[string]KeySource{}
		for _, source := range s.KeySources() {
			s.byKey[source.Key] = source
		}
	}
	source, found := s.byKey[key]
	return source, found
}

// MisplacedLiterals returns what follows KEY= in the entries of files and envs that name no file, and do not look like one.
func (s *Step) MisplacedLiterals() (values []string) {
	for _, entry := range slices.Concat(s.Args.FileSources, s.Args.EnvSources) {
		_, value, _ := strings.Cut(entry, "=")
		if value != "" && s.Loaded[value] == nil && s.Loaded[entry] == nil && !credential.LooksLikeFile(value) && s.build.Plan.Open(s.Layer.Dir, value) == nil {
			values = append(values, value)
		}
	}
	return values
}
