package credential

import (
	"regexp"
	"strings"

	"go.yaml.in/yaml/v2"
)

// isWorthScanning knows the words of which a text needs one to hold a credential.
func isWorthScanning(text string) bool {
	return mentionsCredential(text) || containsAny(text, "ata", "onfig", "literals", "user", "auths", "value", "last-applied", "LS0tLS1")
}

// embedded looks for manifests within a value: an inline patch, Helm values, a kubeconfig in a ConfigMap.
func (s *scanner) embedded(n *node) {
	if !n.isScalar() && n.style != command {
		return
	}
	written := s.text[n.start:n.end]
	if !strings.ContainsAny(written, `:"`) || n.key != "patch" && !isWorthScanning(written) {
		return
	}
	use := Public
	switch {
	case n.key == "patch":
		use = s.patchUse(n.parent)
	case n.isBelow("patches"):
		use = Patch
	}
	switch n.style {
	case block:
		start := lineStart(s.text, n.start)
		s.adopt(start, s.within(s.source[start:n.end], use, false))
	case quoted:
		s.withinQuotes(n, use)
	default:
		s.runTogether(n)
	}
}

func (s *scanner) within(text string, use Use, isComment bool) []Finding {
	if s.embedding == maxEmbedding {
		if isHarmless(text) {
			return nil
		}
		return []Finding{{Start: skipSpaces(text, 0), End: len(text), Kind: Unchecked, Replacement: Placeholder}}
	}
	inner := scanner{source: text, use: use, embedding: s.embedding + 1, inComment: s.inComment || isComment}
	inner.isAboutCredentials = s.isAboutCredentials
	report := inner.scan()
	s.References = append(s.References, report.References...)
	return report.Findings
}

func (s *scanner) adopt(offset int, findings []Finding) {
	for _, f := range findings {
		if f.Start, f.End = f.Start+offset, f.End+offset; len(s.Findings) <= maxFindings {
			s.Findings = append(s.Findings, f)
		}
	}
}

var escape = strings.NewReplacer(`\`, `\\`, `"`, `\"`, "\n", `\n`, "\t", `\t`, "\r", `\r`).Replace

func (s *scanner) withinQuotes(n *node, use Use) {
	written := s.source[n.inner().start:n.inner().end]
	if !strings.Contains(written, ":") {
		return
	}
	value := written
	if containsAny(written, `\`, "''", "\n") && yaml.Unmarshal([]byte(s.source[n.start:n.end]), &value) != nil {
		s.runTogether(n)
		return
	}
	if findings := s.within(value, use, false); len(findings) > 0 {
		redacted := Redact(value, findings)
		if s.text[n.start] == '\'' && !strings.Contains(redacted, "\n") {
			s.report(n.span, findings[0].Kind, "'"+strings.ReplaceAll(redacted, "'", "''")+"'")
		} else {
			s.report(n.span, findings[0].Kind, `"`+escape(redacted)+`"`)
		}
	}
}

var (
	certainKey = regexp.MustCompile(`(?:stringData|encryptedData|bearerToken|keyData|key-data|literals|last-applied-configuration|\b(?:data|config)\\*")\\*["']?\s*[:{]\s*`)
	likelyKey  = regexp.MustCompile(`\b(?:data|config|token|password|value)\\*["']?\s*:[\s{"]\s*`)
)

// runTogether takes the rest of a value that holds more keys: its line breaks or a quote were lost, or it is a command.
func (s *scanner) runTogether(n *node) {
	inner := n.inner()
	written := s.text[inner.start:inner.end]
	if !containsAny(written, "Data", "data", "config", "literals", "oken", "password") {
		return
	}
	found := certainKey.FindStringIndex(written)
	if strings.HasPrefix(written, `"`) || containsAny(written, "Secret", "secret ", "users:", "Data/", "/data/") {
		if likely := likelyKey.FindStringIndex(written); found == nil || likely != nil && likely[0] < found[0] {
			found = likely
		}
	}
	if found != nil && !isHarmless(written[found[1]:]) {
		s.hideFrom(n, inner.start+found[1], SecretValue, Placeholder)
	}
}

// commentedOut scans each run of comments as the text that it would be without its # marks.
func (s *scanner) commentedOut() {
	for rest := s.comments; len(rest) > 0; {
		start, length := rest[0].start, 1
		if before := lineStart(s.text, start); skipSpaces(s.text, before) == start {
			start = before
		}
		for length < len(rest) && strings.TrimLeft(s.text[rest[length-1].end:rest[length].start], spaces+"\n>") == "" {
			length++
		}
		run := rest[:length]
		if rest = rest[length:]; !isWorthScanning(s.text[start:run[length-1].end]) {
			continue
		}
		text := []byte(s.source[start:run[length-1].end])
		for _, comment := range run {
			end := comment.end - len(strings.TrimLeft(s.text[comment.start:comment.end], spaces+"#"))
			if isDirective(s.text[end:comment.end]) {
				end = comment.end
			}
			copy(text[comment.start-start:], strings.Repeat(" ", end-comment.start))
		}
		s.adopt(start, s.within(string(text), s.use, true))
	}
}
