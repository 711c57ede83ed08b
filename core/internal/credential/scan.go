// Package credential is the one rule for what a credential is. It finds them in values, and in a file's text, even in
// one that does not parse.
//
// It outlines the text with a reader that never fails, and applies a few rules to the outline. Where a Secret is
// broken, the rules keep what they know to be harmless and take the rest.
package credential

import (
	"cmp"
	"slices"
	"strings"
	"sync"
)

// Kind says what a credential is, in words for the user.
type Kind string

// The kinds of credential.
const (
	SecretValue   Kind = "a Secret's value"
	ClusterConfig Kind = "a cluster's config"
	AppliedCopy   Kind = "a last-applied-configuration annotation"
	Literal       Kind = "a secretGenerator's literal"
	EnvValue      Kind = "a value in an env file"
	SecretFile    Kind = "the content of a secret file"
	Comment       Kind = "a comment among credentials"
	Kubeconfig    Kind = "a kubeconfig's user"
	PrivateKey    Kind = "a private key"
	URL           Kind = "a credential in a URL"
	Argument      Kind = "a credential in a command"
	NamedValue    Kind = "a value that its key calls a credential"
	Token         Kind = "a token of a well-known form"
	Unchecked     Kind = "text that is too large or too deep to check"
)

// Use is what a file is for, as far as a kustomization tells. Of two uses, the greater is the stricter.
type Use int

// The uses of a file.
const (
	Unknown     Use = iota
	Public          // a configMapGenerator's input, or a patch of something that is no Secret
	Patch           // of something that is not said
	SecretPatch     // whatever kind the patch itself gives
	ClusterEnv      // an env file of a cluster Secret
	SecretEnv
	SecretContent // all of it is one value
)

// Finding is one credential, at byte offsets of the scanned text.
type Finding struct {
	Start, End int
	Kind       Kind
	Key        string // what the value is called, if that is known
	// UnlessFile is set for a generator's KEY=PATH, which is a credential only if there is no such file.
	UnlessFile string
	// Replacement is valid where the credential stands. It has no line break.
	Replacement string
	// Continues says that this is a further part of the finding before it, as the fields of one config are.
	Continues bool
}

// Reference is a file that a kustomization names.
type Reference struct {
	Path string
	Use  Use
}

// Report is what a text holds.
type Report struct {
	Findings   []Finding // in order, and not overlapping
	References []Reference
	Generates  bool // it has a configMapGenerator or a secretGenerator
}

const (
	maxEmbedding = 4 // a manifest in a string in a manifest, and so on
	maxFindings  = 1_000_000
)

// Scan finds the credentials in text, whose lines end in "\n". What is redacted already is not found again.
func Scan(text string, use Use) Report {
	s := scanner{source: text, use: use}
	return s.scan()
}

// scanner applies the rules to one text: a file, or a string or a comment in one.
type scanner struct {
	outliner
	Report
	source    string // text, before it was undisguised
	use       Use
	embedding int
	inComment bool
	// isAboutCredentials looks at the whole of the file's current document.
	isAboutCredentials func() bool
	following          int // how deep the rules are in aliases and children
}

func (s *scanner) scan() Report {
	s.text = undisguise(s.source)
	switch s.use {
	case SecretContent:
		s.wholeFile()
	case SecretEnv, ClusterEnv:
		s.envFile()
	default:
		s.documents()
	}
	if s.embedding == 0 {
		s.shapes()
		s.arguments()
	}
	if len(s.Findings) > maxFindings {
		s.Findings = []Finding{{End: len(s.text), Kind: Unchecked, Replacement: Placeholder}}
	}
	s.Findings = withoutOverlaps(s.Findings)
	return s.Report
}

func (s *scanner) documents() {
	for s.at < len(s.text) && !s.tooMuch {
		root := s.document()
		if s.embedding == 0 {
			text := s.text[root.begin:min(s.at, len(s.text))]
			s.isAboutCredentials = sync.OnceValue(func() bool {
				return containsAny(text, "stringData", "tlsClientConfig", "connectionState", "client-key-data", "kind: Config\n") &&
					!containsAny(text, "kind: Application", "kind: ConfigMap\n")
			})
		}
		if !s.tooMuch {
			s.visit(root)
			s.commentedOut()
		}
		if s.tooMuch {
			s.report(span{len(s.text) - len(strings.TrimLeft(s.text[root.begin:], " \n")), len(s.text)}, Unchecked, Placeholder)
		}
	}
}

// visit offers a node to each rule. They judge what they know, and the rest is visited in turn.
func (s *scanner) visit(n *node) {
	for _, rule := range [...]func(*scanner, *node){
		(*scanner).secret, (*scanner).patchOperation, (*scanner).kustomization, (*scanner).wellKnownKey, (*scanner).namedValue,
	} {
		if !n.isJudged {
			rule(s, n)
		}
	}
	if n.isJudged {
		return
	}
	s.embedded(n)
	s.assignments(n)
	for _, child := range n.children {
		s.visit(child)
	}
}

func (s *scanner) report(at span, kind Kind, replacement string) {
	if at.start < at.end && unnumbered(s.source[at.start:at.end]) != replacement && len(s.Findings) <= maxFindings {
		s.Findings = append(s.Findings, Finding{Start: at.start, End: at.end, Kind: kind, Replacement: replacement})
	}
}

func withoutOverlaps(findings []Finding) []Finding {
	slices.SortStableFunc(findings, func(a, b Finding) int { return cmp.Or(a.Start-b.Start, b.End-a.End) })
	kept := findings[:0]
	for _, f := range findings {
		if last := len(kept) - 1; last >= 0 && f.Start < kept[last].End {
			kept[last].End = max(kept[last].End, f.End)
			continue
		}
		kept = append(kept, f)
	}
	return kept
}

// Redact returns text with each finding replaced. Every line keeps its number.
func Redact(text string, findings []Finding) string {
	var redacted strings.Builder
	redacted.Grow(len(text))
	at := 0
	for _, f := range findings {
		redacted.WriteString(text[at:f.Start])
		redacted.WriteString(f.Replacement)
		if breaks := strings.Count(text[f.Start:f.End], "\n"); breaks > 0 {
			redacted.WriteString(strings.Repeat("\n", breaks))
			if f.End < len(text) && text[f.End] != '\n' { // what follows on the last line needs that line's margin
				last := text[lineStart(text, f.End):f.End]
				redacted.WriteString(last[:len(last)-len(strings.TrimLeft(last, " \t>#"))])
			}
		}
		at = f.End
	}
	redacted.WriteString(text[at:])
	return redacted.String()
}
