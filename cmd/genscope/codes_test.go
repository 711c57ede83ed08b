package main

import (
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func TestEveryCodeHasOneSectionInTheManual(t *testing.T) {
	declaration := regexp.MustCompile(`\bCode += +"([a-z0-9-]+)"|\bfail(?:ure|ed)\(\s*"([a-z0-9-]+)"`)
	declared := map[string]bool{}
	for _, folder := range []string{"cmd", "core", "web/src", "web/edge", "web/package"} {
		err := filepath.WalkDir(filepath.Join(root, folder), func(name string, _ fs.DirEntry, err error) error {
			if strings.HasSuffix(name, ".ts") || strings.HasSuffix(name, ".go") && !strings.HasSuffix(name, "_test.go") {
				for _, found := range declaration.FindAllStringSubmatch(string(must(os.ReadFile(name))), -1) {
					declared[found[1]+found[2]] = true
				}
			}
			return err
		})
		if err != nil {
			t.Fatal(err)
		}
	}
	var documented []string
	manual := string(must(os.ReadFile(filepath.Join(root, "docs/diagnostics.md"))))
	for _, found := range regexp.MustCompile(`(?m)^### (.*)$`).FindAllStringSubmatch(manual, -1) {
		documented = append(documented, found[1])
	}
	if diff := cmp.Diff(slices.Sorted(maps.Keys(declared)), slices.Sorted(slices.Values(documented))); diff != "" {
		t.Errorf("(-declared +documented):\n%s", diff)
	}
}
