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
		if got := strings.Join(pathlist.Read(text), " "); got != want {
			t.Errorf("%q lists %s", text, got)
		}
	}
	for _, text := range []string{"kind: Service\nmetadata:\n  name: web\n", "apps/web\n", "one\ntwo\n", "- a/b\n- c/d\n"} {
		if got := pathlist.Read(text); got != nil {
			t.Errorf("%q lists %s", text, got)
		}
	}
}
