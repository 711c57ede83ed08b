package repository_test

import (
	"strings"
	"testing"

	"github.com/genscope/genscope/core/api"
	"github.com/genscope/genscope/core/internal/argocd/repository"
	"github.com/genscope/genscope/core/internal/source"
)

func open(t *testing.T) *repository.Repository {
	w := api.NewWorkspace(api.Limits{}, api.File{Name: "outside.yaml"})
	for name := range strings.FieldsSeq("top.json a/f.yaml a/b/f.yaml a/b/c/f.yaml a/.h/f.yaml a-1/f.yml .git/config") {
		w.Put(api.File{Name: "repo/" + name})
	}
	checkout, err := repository.Open(w, "./repo/")
	if err != nil {
		t.Fatal(err)
	}
	return checkout
}

// The answers for a pathspec are those of git ls-files.
func TestFind(t *testing.T) {
	checkout := open(t)
	for syntax, patterns := range map[repository.Syntax]map[string]string{
		repository.Directories: {
			"*": "a a-1", "a/*": "a/b", "a/**": "a/b", "*/*/*": "a/b/c", "./a": "", "a/": "", "a/.h": "", "[": "", "a?[0-9]": "a-1",
		},
		repository.Pathspec: {
			"a/*/f.yaml":        "a/.h/f.yaml a/b/c/f.yaml a/b/f.yaml",
			"a/**/f.yaml":       "a/.h/f.yaml a/b/c/f.yaml a/b/f.yaml",
			"a/b":               "a/b/c/f.yaml a/b/f.yaml",
			"a/b/":              "a/b/c/f.yaml a/b/f.yaml",
			"./a//b/../f.yaml":  "a/f.yaml",
			"*.json":            "top.json",
			"a?f.yaml":          "a/f.yaml",
			"a[!/]1/*":          "a-1/f.yml",
			"a[_-][[:digit:]]*": "a-1/f.yml",
			":(glob)a/*.yaml":   "a/f.yaml",
			"a/*/c":             "", "a/f.yaml/": "", "a/{b,c}/f.yaml": "", "*config": "", "a/f": "",
		},
		repository.Doublestar: {
			"a/*.yaml": "a/f.yaml", "a/b/**/f.yaml": "a/b/c/f.yaml a/b/f.yaml", "./{a,a-1}/f.*": "a-1/f.yml a/f.yaml", "a/b": "",
		},
	} {
		for pattern, want := range patterns {
			found, _, err := checkout.Find(pattern, syntax)
			if got := strings.Join(found, " "); err != nil || got != want {
				t.Errorf("syntax %d, %s: got %q and %v, want %q", syntax, pattern, got, err, want)
			}
		}
	}
	for _, pattern := range []string{"/a/*", "../outside.yaml", ":!a"} {
		if _, _, err := checkout.Find(pattern, repository.Pathspec); err == nil {
			t.Errorf("%s: no error", pattern)
		}
	}
}

func TestNearestMiss(t *testing.T) {
	checkout := open(t)
	for pattern, want := range map[string]string{
		"a-1/*.yaml": "a-1/*.yml", "A/f.yaml": "a/f.yaml", "a/b/c/**/f.yaml": "a/b/c/f.yaml", "repo/top.json": "top.json",
		"a/{b,x}/f.yaml": "a/b/f.yaml", "tpo.json": "top.json", "nothing/like.txt": "",
	} {
		if miss, _ := checkout.NearestMiss(pattern, repository.Pathspec); miss.Pattern != want {
			t.Errorf("%s: got %q, want %q", pattern, miss.Pattern, want)
		}
	}
}

func TestNothingExistsOutsideTheRepository(t *testing.T) {
	checkout := open(t)
	if checkout.Kind("a/b") != repository.Folder || checkout.Kind("top.json") != repository.File || checkout.Kind("../outside.yaml") != repository.Missing {
		t.Error("wrong kinds")
	}
	if _, err := checkout.Read("../outside.yaml"); err == nil {
		t.Error("a file outside was read")
	}
}

func TestSpellingsOfOneURLAreEqual(t *testing.T) {
	for _, url := range []string{
		"https://git.example.com/Org/repo.git", "https://me:secret@git.example.com/org/repo/", "git@git.example.com:org/repo.git",
		"ssh://git@git.example.com:22/org/repo", "git.example.com/org/repo",
	} {
		if got := source.Identity(url); got != "git.example.com/org/repo" {
			t.Errorf("%s: got %s", url, got)
		}
	}
}
