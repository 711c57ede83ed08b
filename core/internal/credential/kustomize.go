package credential

import (
	"path"
	"slices"
	"strings"
)

// kustomization is the rule for generators and patches. Kustomize reads their field names in any case.
func (s *scanner) kustomization(n *node) {
	switch {
	case hasPrefixFold(n.key, "secretGen"):
		s.Generates = true
		s.hideComments(n, func(key string) bool { return isGeneratorField(key) || isClusterKey(key) })
		if !s.isRemark(n) {
			s.secretGenerator(n)
		}
	case hasPrefixFold(n.key, "configMapGen"):
		s.Generates = true
		for _, entry := range n.children {
			s.generatorFiles(entry, Public, func(string) Use { return Public })
		}
	case hasPrefixFold(n.key, "literals"):
		if !s.isInConfigMapGenerator(n) { // it has slipped out of a generator, and that may be a Secret's
			s.hideComments(n, isClusterKey)
			s.literals(n, publicKeys(false, s.literalKeys(n)))
		}
	case n.key == "kind" && s.scalar(n) == "SecretGenerator" && n == n.parent.child("kind"): // the built-in plugin's own configuration
		s.Generates = true
		s.generatorFiles(n.parent, SecretEnv, func(string) Use { return SecretContent })
	case hasPrefixFold(n.key, "patches"):
		for _, entry := range n.children {
			s.refer(s.scalar(entry), Patch)
			s.refer(s.scalar(entry.child("path")), s.patchUse(entry))
		}
	}
}

func (s *scanner) isInConfigMapGenerator(literals *node) bool {
	return literals.isBelow("configMapGen") || s.scalar(literals.parent.child("kind")) == "ConfigMapGenerator"
}

func isGeneratorField(key string) bool {
	return slices.Contains([]string{"name", "namespace", "type", "behavior", "options", "files", "envs", "env"}, strings.ToLower(key))
}

// secretGenerator judges the list, or one entry of it. Whatever is not a known field counts as a literal.
func (s *scanner) secretGenerator(n *node) {
	n.isJudged = false // an alias may lead to a node that was visited as something else
	s.judge(n, func(entry *node) {
		isLabelled := s.isLabelledCluster(entry)
		isPublic := publicKeys(isLabelled, s.literalKeys(entry))
		env := SecretEnv
		if isLabelled {
			env = ClusterEnv
		}
		s.generatorFiles(entry, env, func(key string) Use {
			if isLabelled && isClusterKey(key) {
				return Public
			}
			return SecretContent
		})
		s.literal(entry, isPublic)
		for _, field := range entry.children {
			switch {
			case field.isJudged:
			case field.key == "" || field.key == "<<":
				s.secretGenerator(field)
			case isGeneratorField(field.key):
				s.visit(field)
			default:
				s.literals(field, isPublic)
			}
		}
	})
}

// literalKeys returns the keys of the literals at or just below a node.
func (s *scanner) literalKeys(n *node) []string {
	if literals := n.child("literals"); literals != nil {
		n = literals
	}
	keys := make([]string, len(n.children))
	for i, item := range n.children {
		keys[i], _, _ = strings.Cut(s.scalar(item), "=")
	}
	return keys
}

func (s *scanner) literals(n *node, isPublic func(string) bool) {
	s.judge(n, func(n *node) {
		s.literal(n, isPublic)
		for _, child := range n.children {
			s.literals(child, isPublic)
		}
	})
}

// literal takes what follows KEY=, or all of a text that has no key.
func (s *scanner) literal(n *node, isPublic func(string) bool) {
	text := s.scalar(n)
	key, value, assigns := cutAssignment(text)
	switch {
	case !assigns:
		s.hideScalar(n, Literal)
	case !isPublic(key) && !isHarmless(value):
		first := len(s.Findings)
		s.hideFrom(n, n.inner().end-len(value), Literal, Placeholder)
		s.name(first, key)
	}
}

func (s *scanner) generatorFiles(entry *node, env Use, file func(key string) Use) {
	for _, field := range entry.children {
		name := strings.ToLower(field.key)
		if name != "files" && name != "envs" && name != "env" {
			continue
		}
		if field.style == alias {
			field = field.target
		}
		for _, item := range slices.Concat([]*node{field}, field.children) {
			key, source, isRenamed := strings.Cut(s.scalar(item), "=")
			switch {
			case name == "files" && isRenamed:
				s.refer(source, file(key))
				if first := len(s.Findings); env != Public && !LooksLikeFile(source) && !isHarmless(source) && item.style != alias {
					s.hideFrom(item, item.inner().end-len(source), Literal, Placeholder)
					for i := first; i < len(s.Findings); i++ {
						s.Findings[i].UnlessFile = source
					}
				}
			case name == "files":
				s.refer(key, file(path.Base(key)))
			case isRenamed && env != Public: // a literal in the wrong list
				s.literals(item, noKey)
			default:
				s.refer(key, env)
			}
		}
	}
}

func (s *scanner) refer(name string, use Use) {
	// Aliases could repeat one long list without end.
	if s.count(); name != "" && !strings.Contains(name, "\n") && !s.tooMuch {
		s.References = append(s.References, Reference{name, use})
	}
}

// patchUse tells from a patch's target what it patches.
func (s *scanner) patchUse(entry *node) Use {
	switch kind := s.scalar(entry.child("target").child("kind")); {
	case kind == "Secret":
		return SecretPatch
	case !isName(kind) || strings.Contains(strings.ToLower(kind), "secret") || strings.HasPrefix("Secret", kind):
		return Patch // the kind is a pattern, so it may match a Secret
	}
	return Public
}

// patchOperation is the rule for an operation of a JSON patch. Any field but its others counts as its value.
func (s *scanner) patchOperation(operation *node) {
	if operation.key != "" || len(operation.children) < 2 || operation.child("op") == nil && !strings.HasPrefix(s.scalar(operation.child("path")), "/") {
		return
	}
	pointer := s.scalar(operation.child("path"))
	parent, key := path.Base(path.Dir(pointer)), path.Base(pointer)
	isAboutData := isDataKey(key) || isDataKey(parent) || strings.HasSuffix(key, "last-applied-configuration") ||
		s.use == SecretPatch && !strings.HasPrefix(pointer, "/metadata") && key != "type" && key != "immutable"
	if !isAboutData || s.use == Public && parent != "stringData" && key != "stringData" {
		return
	}
	for _, value := range operation.children {
		switch {
		case value.key == "op" || value.key == "from" || value.key == "path":
		case isDataKey(key):
			s.hideData(value, isClusterKey)
		case isClusterKey(key):
			s.encodedURL(value)
		default:
			s.hide(value, SecretValue)
			s.hideComments(value, noKey)
		}
	}
}
