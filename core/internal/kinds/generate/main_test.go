package main

import (
	"os"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func TestCommittedTableIsCurrent(t *testing.T) {
	if testing.Short() {
		t.Skip("downloads k8s.io/api")
	}
	want, err := generate()
	if err != nil {
		t.Fatal(err)
	}
	got, err := os.ReadFile("../table.txt")
	if err != nil {
		t.Fatal(err)
	}
	if diff := cmp.Diff(want, string(got)); diff != "" {
		t.Errorf("table.txt is out of date; run go generate ./core/internal/kinds:\n%s", diff)
	}
}
