package credential

import (
	"iter"
	"regexp"
	"slices"
	"strings"
)

// These rules need no outline: what they look for is a credential wherever it stands.

func (s *scanner) shapes() {
	s.privateKeys()
	s.urls()
	s.tokens()
}

// shortestShape is the length of "a://b:c@d".
const shortestShape = 9

// tokenForms holds what follows each well-known prefix.
var tokenForms = func() map[string]*regexp.Regexp {
	forms := map[string]*regexp.Regexp{}
	for prefixes, rest := range map[string]string{
		"eyJ": `[\w-]{4,}\.[\w-]{4,}\.[\w-]*`,
		"ghp_ gho_ ghu_ ghs_ ghr_ github_pat_ glpat- glrt- gldt- dckr_pat_ sk_live_ rk_live_ sk-ant- sk-proj- glsa_ dop_v1_": `[\w-]{7,}`,
		"AKIA ASIA": `[A-Z0-9]{12,}\b`,
		"xoxb- xoxp- xoxa- xoxs- xapp- AGE-SECRET-KEY- hooks.slack.com/services/ discord.com/api/webhooks/": `[\w/-]{10,}`,
		"AIza hvs. pypi-Ag": `[\w-]{24,}`,
		"npm_":              `[A-Za-z0-9]{36}`,
		"SG.":               `[\w-]{16,}\.[\w-]{16,}`,
		"$2a$ $2b$ $2y$":    `\d\d\$[\w./]{53}`,
	} {
		for prefix := range strings.FieldsSeq(prefixes) {
			forms[prefix] = regexp.MustCompile("^" + rest)
		}
	}
	return forms
}()

// tokens looks only where a word starts with the first two letters of a prefix, since every result passes here.
func (s *scanner) tokens() {
	for at := 0; at+shortestShape < len(s.text); at++ {
		if !tokenStarts[s.text[at]&0x7f][s.text[at+1]&0x7f] || at > 0 && (isLetter(s.text[at-1]) || isDigit(s.text[at-1])) {
			continue
		}
		for prefix, form := range tokenForms {
			if rest, found := strings.CutPrefix(s.text[at:], prefix); found && !strings.HasPrefix(rest, Placeholder) {
				if length := len(form.FindString(rest)); length > 0 {
					s.report(span{at, at + len(prefix) + length}, Token, Placeholder)
					at += length
					break
				}
			}
		}
	}
}

var tokenStarts = func() (starts [128][128]bool) {
	for prefix := range tokenForms {
		starts[prefix[0]][prefix[1]] = true
	}
	return starts
}()

// occurrences yields the offset just past each occurrence of word.
func occurrences(text, word string) iter.Seq[int] {
	return func(yield func(int) bool) {
		for at := 0; ; {
			found := strings.Index(text[at:], word)
			if at += found + len(word); found < 0 || !yield(at) {
				return
			}
		}
	}
}

var (
	privateKeyHeader = regexp.MustCompile(`^[A-Z0-9 ]*PRIVATE KEY[A-Z ]*-*(?:[\s\x00#>]|\\+[nr])*`)
	// Without its END line, a key lasts while whole lines are base64.
	unfinishedKey = regexp.MustCompile(`^(?:[A-Za-z0-9+/=]+(?:$|["']|[ \t]*(?:\n|\\+n)[\s#>]*))*`)
	keyTrailer    = regexp.MustCompile(`(?:[\s\x00#>"']|\\+[nr])*$`)
)

func (s *scanner) privateKeys() {
	const longest = 32 << 10
	for at := range occurrences(s.text, "-BEGIN ") {
		header := privateKeyHeader.FindString(s.text[at:min(at+200, len(s.text))])
		if header == "" {
			continue
		}
		start := at + len(header)
		body, _, _ := strings.Cut(s.text[start:min(start+longest, len(s.text))], "BEGIN ")
		body, after, _ := strings.Cut(body, "----")
		if !strings.HasPrefix(strings.TrimLeft(after, "-"), "END") {
			body = unfinishedKey.FindString(body)
		}
		s.report(span{start, start + keyTrailer.FindStringIndex(body)[0]}, PrivateKey, Placeholder)
	}
}

var (
	// A password may hold a slash, but digits before one are a port.
	userInfo       = regexp.MustCompile(`^(?:([^/?#]+)|([^/?#:@]*:\d*[^\d/?#@{$][^@]*))@([^/?#@:]*)`)
	queryParameter = regexp.MustCompile(`(?i)[?&][\w-]*(?:token|password|sshkey|secret|api_?key|access_?key|sig|signature|credential)=([^&#,\]}]+)`)
)

func (s *scanner) urls() {
	for start := range occurrences(s.text, "://") {
		if len(s.Findings) > maxFindings {
			return
		}
		end := start
		for !endsWord(s.text, end) && !strings.ContainsRune("\"'`<>\\", rune(s.text[end])) && !strings.HasPrefix(s.text[end:], "://") {
			end++
		}
		url := s.text[start:end]
		if strings.Contains(url, "@") {
			s.urlUser(start, url)
		}
		if strings.Contains(url, "=") {
			for _, found := range queryParameter.FindAllStringSubmatchIndex(url, -1) {
				if value := url[found[2]:found[3]]; value[0] != '{' && value[0] != '$' {
					s.report(span{start + found[2], start + found[3]}, URL, Placeholder)
				}
			}
		}
	}
}

func (s *scanner) urlUser(start int, url string) {
	found := userInfo.FindStringSubmatch(url)
	if found == nil {
		return
	}
	info, host := found[1]+found[2], found[3]
	user, password, hasPassword := strings.Cut(info, ":")
	// Alone, a name before @ is a token, except over SSH and where the host's own clone URLs have one.
	isOnlyName := !hasPassword && (isHarmless(user) || user == "git" || !containsAny(s.text[max(start-8, 0):start], "http://", "https://") ||
		slices.Contains([]string{"dev.azure.com", "bitbucket.org"}, host))
	if !isOnlyName && (password == "" || !isHarmless(password)) {
		s.report(span{start, start + len(info)}, URL, Placeholder)
	}
}

var secretFlag = regexp.MustCompile(`--(?:(from-literal)[= ]+(["']?)[\w.-]+=|[a-z-]*(?:password|token)[= ]+)("[^"]*"|'[^']*'|[^\s"'-][^\s"']*)`)

// arguments takes the credentials among a command's flags. A command goes on while its lines end in a backslash.
func (s *scanner) arguments() {
	if !containsAny(s.text, "--from-literal", "-password", "-token") {
		return
	}
	for start, end := 0, 0; start < len(s.text); start = end + 1 {
		for end = lineEnd(s.text, start); end < len(s.text) && strings.HasSuffix(s.text[start:end], `\`); {
			end = lineEnd(s.text, end+1)
		}
		line := s.text[start:end]
		if !strings.Contains(line, "--") || !containsAny(line, "kubectl ", "argocd ", "helm ", "kustomize ", "oc ", "secret ") {
			continue
		}
		isConfigMap := containsAny(line, " configmap ", " cm ") && !strings.Contains(line, " secret ")
		for _, found := range secretFlag.FindAllStringSubmatchIndex(line, -1) {
			from, to := found[6], found[7]
			if found[4] < found[5] { // the quote is around KEY=value, so the value may have spaces
				to = from + max(strings.Index(line[from:], line[found[4]:found[5]]), to-from)
			}
			if value := strings.Trim(line[from:to], `"'`); (found[2] < 0 || !isConfigMap) && !isHarmless(value) {
				s.report(span{start + from, start + to}, Argument, Placeholder)
			}
		}
	}
}
