package main

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func TestCommittedTypesAreCurrent(t *testing.T) {
	const root = "../../.."
	for name, want := range generate(root) {
		got, err := os.ReadFile(filepath.Join(root, outputFolder, name))
		if err != nil {
			t.Fatal(err)
		}
		if diff := cmp.Diff(want, string(got)); diff != "" {
			t.Errorf("%s is out of date; run make types:\n%s", name, diff)
		}
	}
}
