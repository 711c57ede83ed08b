package cluster

import (
	"fmt"
	"strings"
	"testing"

	"github.com/genscope/genscope/core/internal/manifest"
)

func TestCredentialsInParameters(t *testing.T) {
	annotated := func(value string) string {
		return secret("a", "", typed, "  annotations: {extra: "+manifest.Quoted(value)+"}\n"+plain("oslo"))
	}
	for _, test := range []struct {
		name, text, kept string
		notes            int
	}{
		{"a password in the server", secret("a", "", typed, encoded("oslo", "https://me:hunter2@oslo")), "https://REDACTED@oslo", 1},
		{"a listed cluster named for its server", `{name: "https://me:hunter2@oslo", server: "https://me:hunter2@oslo", connectionState: {}}`, "https://REDACTED@oslo", 2},
		{"a token in a repository's URL", annotated("https://hunter2@git.example.com/web.git"), "https://REDACTED@git.example.com/web.git", 1},
		{"a token in a query", annotated("https://git.example.com/web?token=hunter2"), "web?token=REDACTED", 1},
		{"a copy in YAML", annotated("kind: Secret\ndata:\n  config: hunter2\n"), "name: oslo", 1},
		{"a config", annotated(`{"username": "me", "password": "hunter2"}`), "name: oslo", 1},
		{"an SSH user", annotated("ssh://git@git.example.com/web.git"), "ssh://git@git.example.com/web.git", 0},
		{"a query", annotated("https://git.example.com/web?ref=main"), "web?ref=main", 0},
		{"the name of a Secret", annotated("password-of-oslo"), "password-of-oslo", 0},
	} {
		t.Run(test.name, func(t *testing.T) {
			fleet, diagnostics := read(test.text, Settings{})
			told := fmt.Sprintf("%#v", diagnostics)
			if written := fleet.YAML(); strings.Contains(written+told, "hunter2") || !strings.Contains(written, test.kept) {
				t.Errorf("want %q and no credential in:\n%s%s", test.kept, written, told)
			}
			if len(diagnostics) != test.notes || strings.Count(told, string(CodeCredentialLeftOut)) != test.notes {
				t.Errorf("want %d notes, got %s", test.notes, told)
			}
		})
	}
}

func TestASecretStillHasAnnotationsWhenAllAreLeftOut(t *testing.T) {
	text := secret("a", "", typed, "  annotations: {kubectl.kubernetes.io/last-applied-configuration: hunter2}\n"+plain("oslo"))
	for range 2 { // as given, and as written
		fleet, _ := read(text, Settings{})
		if got := fleet.Clusters[0].Annotations; got == nil || len(got) > 0 {
			t.Fatalf("want an empty map, got %#v from:\n%s", got, text)
		}
		text = fleet.YAML()
	}
}
