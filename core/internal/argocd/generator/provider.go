package generator

import (
	"cmp"
	"fmt"
	"regexp"
	"strings"

	"github.com/genscope/genscope/core/internal/manifest"
)

var providers = []string{"github", "gitlab", "gitea", "bitbucketServer", "bitbucket", "azureDevOps", "azuredevops", "awsCodeCommit"}

// provider returns the name and the settings of the service that an scmProvider or pullRequest generator asks.
func provider(spec map[string]any) (string, map[string]any) {
	for _, name := range providers {
		if settings := manifest.Map(spec, name); settings != nil {
			return name, settings
		}
	}
	return "", nil
}

func ownerOf(settings map[string]any) string {
	return cmp.Or(manifest.Text(settings, "organization"), manifest.Text(settings, "owner"), manifest.Text(settings, "group"), manifest.Text(settings, "project"))
}

func providerSummary(spec map[string]any) string {
	name, settings := provider(spec)
	return strings.Trim(name+" "+ownerOf(settings)+"/"+manifest.Text(settings, "repo"), " /")
}

// filter is one item of filters, with its regular expressions by field.
type filter struct {
	spec     map[string]any
	patterns map[string]*regexp.Regexp
}

const maxFilterLength = 1000

// filters compiles the regular expressions in the given fields of each filter.
func (c *call) filters(fields ...string) ([]filter, bool) {
	var filters []filter
	for i, item := range manifest.List(c.spec, "filters") {
		f := filter{manifest.Map(item), map[string]*regexp.Regexp{}}
		for _, field := range fields {
			text, stated := f.spec[field].(string)
			if !stated {
				continue
			}
			err := fmt.Errorf("genscope reads at most %d characters", maxFilterLength)
			if len(text) <= maxFilterLength {
				f.patterns[field], err = regexp.Compile(text)
			}
			if err != nil {
				name := strings.ToUpper(field[:1]) + field[1:]
				c.abort(problem{code: CodeInvalidGenerator, err: fmt.Errorf("error listing repos: error compiling %s regexp %q: %w", name, text, err),
					path: []any{"filters", i, field}, hint: "This is a regular expression, not a glob: write .* for any text."})
			}
			if err != nil || !c.spend(cost{work: runCost * (1 + len(text))}) {
				return nil, false
			}
		}
		filters = append(filters, f)
	}
	return filters, true
}

// mismatch words a condition that does not hold for any of the texts, or returns "".
func (c *call) mismatch(f filter, field string, texts ...string) string {
	pattern := f.patterns[field]
	if pattern == nil {
		return ""
	}
	for _, text := range texts {
		if !c.spend(cost{work: 1 + len(text)*len(pattern.String())/8}) || pattern.MatchString(text) {
			return ""
		}
	}
	return fmt.Sprintf("%s %s does not match %q", field, pattern, strings.Join(texts, ", "))
}

// refusal says why no filter lets something through, or returns "" if one does or there is none.
func (c *call) refusal(filters []filter, mismatch func(filter) string) string {
	var reasons []string
	for _, f := range filters {
		reason := mismatch(f)
		if reason == "" || !c.spend(cost{work: 1 + len(reason)/4}) {
			return ""
		}
		reasons = append(reasons, reason)
	}
	if len(reasons) == 0 {
		return ""
	}
	return "no filter takes it: " + strings.Join(reasons, "; ")
}

// addAnswer adds a row of a service's answer, dropped if there is a reason.
func (c *call) addAnswer(row *Row, reason string) bool {
	if reason != "" {
		row.drop(reason)
		return c.add(row)
	}
	return c.addWithValues(row, "failed to append templated values: ")
}

func short(sha string, length int) string { return sha[:min(len(sha), length)] }
