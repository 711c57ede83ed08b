package kubectl

import (
	"errors"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/pflag"

	"github.com/genscope/genscope/core/api"
	"github.com/genscope/genscope/core/lab/internal/cluster"
)

// Complete returns the words that could finish the last one of a line, and the line taken as far as they agree.
func (s *Session) Complete(line string) (completed string, candidates []string) {
	start := strings.LastIndexAny(line, " \t") + 1
	words, err := split(line[:start], s.podMatching)
	if err != nil {
		return line, nil
	}
	typed := line[start:]
	candidates = slices.DeleteFunc(s.possible(words, typed), func(word string) bool { return !strings.HasPrefix(word, typed) })
	slices.Sort(candidates)
	if candidates = slices.Compact(candidates); len(candidates) == 0 {
		return line, nil
	}
	first, last := []rune(candidates[0]), candidates[len(candidates)-1]
	for len(first) > 0 && !strings.HasPrefix(last, string(first)) {
		first = first[:len(first)-1]
	}
	completed = line[:start] + string(first)
	if len(candidates) == 1 && !strings.HasSuffix(completed, "/") && !strings.HasSuffix(completed, "=") {
		completed += " "
	}
	return completed, candidates
}

func (s *Session) possible(words []string, typed string) []string {
	if len(words) == 0 {
		return []string{"kubectl", "help"}
	}
	if !isKubectl(words[0]) {
		return nil
	}
	c := &command{Session: s}
	unfinished, lacksValue := errors.AsType[*pflag.ValueRequiredError](c.parseFlags(words[1:]))
	if next := nextVerbWords(c.flags.Args()); c.verb == nil || len(next) > 0 && c.flags.NFlag() == 0 && !lacksValue && !strings.HasPrefix(typed, "-") {
		return next
	}
	name, _, hasValue := strings.Cut(strings.TrimPrefix(typed, "--"), "=")
	switch {
	case lacksValue:
		return c.flagValues(unfinished.GetFlag().Name, typed)
	case strings.HasPrefix(typed, "--") && hasValue:
		prefix := "--" + name + "="
		return prefixed(prefix, c.flagValues(name, typed[len(prefix):]))
	case strings.HasPrefix(typed, "@"):
		return suffixed(prefixed(podMacro, s.labelPairs(cluster.Pod)), ")")
	case strings.HasPrefix(typed, "-") || c.verb.kinds == nil:
		return c.flagWords()
	}
	return c.argumentWords(typed)
}

func nextVerbWords(arguments []string) (words []string) {
	for _, v := range verbs {
		if name := strings.Fields(v.name); len(name) > len(arguments) && slices.EqualFunc(name[:len(arguments)], arguments, isVerbWord) {
			words = append(words, name[len(arguments)])
		}
	}
	return words
}

func (c *command) flagWords() (words []string) {
	for _, name := range c.verb.flagNames() {
		flag := c.flags.Lookup(name)
		if flag.Shorthand != "" {
			words = append(words, "-"+flag.Shorthand)
		}
		if flag.NoOptDefVal != "true" {
			name += "="
		}
		words = append(words, "--"+name)
	}
	return words
}

func (c *command) flagValues(name, typed string) (values []string) {
	switch name {
	case "filename", "kustomize":
		return c.pathsLike(typed, name == "filename")
	case "output":
		return slices.Clone(formats)
	case "namespace":
		return []string{cluster.Namespace}
	case "dry-run":
		return []string{"client"}
	case "type":
		return []string{"ClusterIP", "LoadBalancer", "NodePort"}
	case "cascade":
		return []string{"background", "orphan"}
	case "selector":
		return prefixed(typed[:strings.LastIndex(typed, ",")+1], c.labelPairs(c.kindsSoFar()...))
	case "label-columns":
		for _, pair := range c.labelPairs(c.kindsSoFar()...) {
			values = append(values, pair[:strings.Index(pair, "=")])
		}
	case "to-revision":
		targets, _ := c.targets(c.arguments, true) // without a Deployment there is nothing to offer
		for _, t := range c.found(targets) {
			for _, set := range c.revisions(t.Object) {
				values = append(values, strconv.Itoa(set.Revision()))
			}
		}
	}
	return values
}

func (c *command) kindsSoFar() []*cluster.Kind {
	if len(c.arguments) == 0 {
		return cluster.Kinds
	}
	word, _, _ := strings.Cut(c.arguments[0], "/")
	kinds, _ := c.kinds(word) // an unknown kind has nothing to offer
	return kinds
}

func (c *command) argumentWords(typed string) (words []string) {
	word, _, hasName := strings.Cut(typed, "/")
	if kind, err := c.kind(word); hasName && err == nil {
		return prefixed(word+"/", c.names(kind))
	}
	switch {
	case strings.HasSuffix(c.verb.name, "cordon"):
		return c.names(cluster.Node)
	case len(c.arguments) == 0:
		// Singular and plural both would leave Tab one letter short, every time.
		for _, kind := range c.verb.kinds {
			if c.verb.name == "get" || typed == kind.Plural {
				words = append(words, kind.Plural)
			} else {
				words = append(words, strings.ToLower(kind.Name))
			}
		}
	case c.verb.name == "label" && (len(c.arguments) > 1 || hasSlash(c.arguments[0])):
		for _, pair := range c.labelPairs(c.kindsSoFar()...) {
			words = append(words, pair[:strings.Index(pair, "=")+1])
		}
	case !hasSlash(c.arguments[0]):
		for _, kind := range c.kindsSoFar() {
			words = append(words, c.names(kind)...)
		}
	}
	return words
}

func (s *Session) labelPairs(kinds ...*cluster.Kind) (pairs []string) {
	for _, kind := range kinds {
		for _, o := range s.Cluster.List(kind) {
			for key, value := range o.Labels {
				pairs = append(pairs, key+"="+value)
			}
		}
	}
	return pairs
}

// pathsLike lists the folder that a path is in: its manifests and folders, or only its folders.
func (s *Session) pathsLike(typed string, withFiles bool) (paths []string) {
	folder, _ := path.Split(typed)
	tree := s.Workspace.Tree()
	entries, _ := tree.List(s.path(folder)) // a folder that is not there has nothing to offer
	for _, entry := range entries {
		name := folder + entry.Name
		switch {
		case entry.Name == api.LabCopies:
		case entry.IsFolder && !withFiles && s.isKustomization(name):
			paths = append(paths, name)
		case entry.IsFolder:
			paths = append(paths, name+"/")
		case withFiles && isManifest(name):
			paths = append(paths, name)
		}
	}
	return paths
}

func (s *Session) isKustomization(folder string) bool {
	_, err := s.Workspace.Tree().Locate(s.path(path.Join(folder, "kustomization.yaml")))
	return err == nil
}

func prefixed(prefix string, words []string) []string {
	for i := range words {
		words[i] = prefix + words[i]
	}
	return words
}

func suffixed(words []string, suffix string) []string {
	for i := range words {
		words[i] += suffix
	}
	return words
}
