package failure

import (
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/genscope/genscope/core/kustomize/internal/library"
)

func repeatedKey(f *failure, groups []string) {
	var sources []library.KeySource
	for _, source := range f.step.KeySources() {
		if source.Key == groups[1] {
			sources = append(sources, source)
		}
	}
	f.Hint = "One generator can set a key only once. Remove one, give a file another key with KEY=PATH, or override it in a second generator with behavior: merge."
	if len(sources) > 1 {
		f.Position = sources[1].At()
		f.relate(sources[0].At(), "it is first set here")
		f.Diagnostic = f.masker.OnKey(f.step.Makes(), groups[1], f.Diagnostic)
	}
}

func invalidLiteral(f *failure, _ []string) {
	f.Hint = "Write each literal as KEY=VALUE. For an empty value, write KEY=."
	if f.step != nil {
		index := slices.IndexFunc(f.step.Args.LiteralSources, func(literal string) bool { return strings.IndexByte(literal, '=') < 1 })
		f.Position = f.step.At("literals", index)
		f.Diagnostic = f.masker.OnKey(f.step.Makes(), "…", f.Diagnostic)
	}
}

func invalidEnvFile(f *failure, _ []string) {
	f.Hint = "Save the env file as UTF-8. A binary value belongs under files."
	if f.step == nil || len(f.step.Loads) == 0 {
		return
	}
	if file := f.step.Loaded[f.step.Loads[len(f.step.Loads)-1]]; file != nil {
		f.Position = f.plan.Start(file)
		f.Line = slices.IndexFunc(strings.Split(file.Content, "\n"), func(line string) bool { return !utf8.ValidString(line) }) + 1
		f.Diagnostic = f.masker.OnKey(f.step.Makes(), "…", f.Diagnostic)
	}
}

func invalidFileSource(f *failure, groups []string) {
	f.Hint = "Write a file as PATH or KEY=PATH, with no other =."
	if f.step != nil {
		f.Position = f.step.Mention(groups[1])
	}
}

// numericKey places a failure to print: the library writes such a key without quotes, and cannot read it back.
func numericKey(f *failure, _ []string) {
	f.Hint = "Kustomize cannot print a key that YAML reads as a number, a boolean or null. Add a letter to it, or write the object as YAML with the key in quotes."
	for _, step := range f.build.Steps {
		for _, source := range step.KeySources() {
			_, err := strconv.ParseFloat(source.Key, 64)
			if err == nil || slices.Contains([]string{"true", "false", "null"}, strings.ToLower(source.Key)) {
				f.Position = source.At()
				f.Diagnostic = f.masker.OnKey(step.Makes(), source.Key, f.Diagnostic)
				return
			}
		}
	}
}
