package pathlist_test

import (
	"strings"
	"testing"

	"github.com/genscope/genscope/core/internal/pathlist"
)

func TestListings(t *testing.T) {
	const want = "apps/api/.gitkeep apps/web/v1.2/.gitkeep apps/web/values.yaml root.yaml"
	for _, text := range []string{
		"$ tree\n.\n├── apps\n│\u00a0\u00a0 ├── api\n│   └── web\n│       ├── v1.2\n│       └── values.yaml  # per team\n└── root.yaml\n\n4 directories, 2 files\n",
		"apps/\n|-- api/\n`-- web/\n    |-- ...\n    |-- v1.2/\n    `-- values.yaml\nroot.yaml\n",
		".\n./apps\n./apps/api\n./apps/web/v1.2\n./apps/web/values.yaml\r\n./root.yaml\n",
	} {
		var names []string
		for _, file := range pathlist.Files(text) {
			names = append(names, file.Name)
		}
		if got := strings.Join(names, " "); got != want {
			t.Errorf("%q lists %s", text, got)
		}
	}
	for _, text := range []string{"kind: Service\nmetadata:\n  name: web\n", "apps/web\n", "one\ntwo\n", "- a/b\n- c/d\n"} {
		if got := pathlist.Files(text); got != nil {
			t.Errorf("%q lists %v", text, got)
		}
	}
}

func TestTextBelowAFileIsItsContent(t *testing.T) {
	files := pathlist.Files("├── a\n│   └── a.yaml\n│         cluster:\n│           name: a\n└── b.json\n    { \"b\": 1 }\n")
	if len(files) != 2 || files[0].Text != "cluster:\n  name: a\n" || files[1].Text != "{ \"b\": 1 }\n" {
		t.Errorf("got %+v", files)
	}
}
