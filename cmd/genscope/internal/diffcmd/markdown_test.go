package diffcmd

import (
	"fmt"
	"strings"
	"testing"

	"github.com/genscope/genscope/core/changes"
	"github.com/genscope/genscope/core/repo"
)

func TestProseKeepsUsersTextInert(t *testing.T) {
	for text, want := range map[string]string{
		"prod_EU no longer matches env=prod: env is qa": "prod_EU no longer matches env=prod: env is qa",
		"ask @team about #12":                           "ask `@team` about `#12`",
		"<img src=x> [a](b) _c_ **d**":                  "`<img` `src=x>` `[a](b)` `_c_` `**d**`",
		"https://example.com www.example.com :+1:":      "`https://example.com` `www.example.com` `:+1:`",
		"a|b `c`":      "`a\\|b` `` `c` ``",
		"a\n| b\x1b[m": "`a␊\\|` `b␛[m`",
	} {
		if got := prose(text); got != want {
			t.Errorf("%q gives %q, want %q", text, got, want)
		}
	}
}

func TestMarkdownFitsAComment(t *testing.T) {
	long := strings.Repeat("é`|", 10_000)
	c := &repo.Comparison{Comparison: changes.Comparison{Total: 1000}}
	for i := range c.Total {
		field := changes.FieldChange{Path: long, Before: long, After: long + strings.Repeat("\n"+long, 2)}
		c.Failed = append(c.Failed, long)
		c.Changes = append(c.Changes, changes.Change{Action: changes.Update, Name: fmt.Sprint("web-", i), Cause: long, Fields: []changes.FieldChange{field}})
	}
	text := asMarkdown(c)
	if len(text) > maxComment || !strings.Contains(text, "`web-0`") || !strings.Contains(text, "more changes do not fit here") {
		t.Errorf("%d bytes, ending in %q", len(text), text[len(text)-200:])
	}
}
