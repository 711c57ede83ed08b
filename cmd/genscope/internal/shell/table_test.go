package shell

import (
	"slices"
	"strings"
	"testing"
)

func TestOneLongNameWidensNoOtherRow(t *testing.T) {
	rows := append(slices.Repeat([][]string{{"short", "a=b"}}, 10_000), []string{strings.Repeat("x", 200_000), "c=d"})
	lines := strings.Split(Table("", rows), "\n")
	if lines[0] != "short   a=b" || len(lines[10_000]) > 2000 || !strings.HasSuffix(lines[10_000], "…   c=d") {
		t.Errorf("the first row has %d bytes, and the last %d", len(lines[0]), len(lines[10_000]))
	}
}
