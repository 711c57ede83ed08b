package source

import (
	"archive/tar"
	"compress/gzip"
	"io"
	"iter"
	"path"
	"strings"

	"github.com/genscope/genscope/core/api"
)

// Unpacked yields the files of a chart's archive, named from the chart's own folder, up to the input limit. Helm is the
// one to report an archive that is broken.
func Unpacked(packed string, limits api.Limits) iter.Seq2[string, string] {
	return func(yield func(name, content string) bool) {
		plain, err := gzip.NewReader(strings.NewReader(packed))
		if err != nil {
			return
		}
		files := tar.NewReader(io.LimitReader(plain, int64(limits.InputBytes)))
		for header, err := files.Next(); err == nil; header, err = files.Next() {
			content, _ := io.ReadAll(files) // the next header fails too
			if _, name, _ := strings.Cut(path.Clean(header.Name), "/"); !yield(name, string(content)) {
				return
			}
		}
	}
}

// Read returns a file of a tree, which may be within a chart's archive.
func Read(w *api.Workspace, name string) (string, error) {
	if archive, within, isPacked := strings.Cut(name, ".tgz/"); isPacked {
		packed, _ := w.Tree().Read(archive + ".tgz") // a folder may have such a name too
		for other, content := range Unpacked(packed, w.Limits()) {
			if other == within {
				return content, nil
			}
		}
	}
	return w.Tree().Read(name)
}
