package library

import (
	"errors"
	"fmt"
	"io/fs"
	"path"
	"path/filepath"

	"sigs.k8s.io/kustomize/kyaml/filesys"
)

// fileSystem shows the library a plan's files. A build calls only the two methods below.
type fileSystem struct {
	filesys.FileSystem
	build *Build
}

// CleanedAbs fails in the words of the library's own disk, whatever the tree is.
func (f fileSystem) CleanedAbs(name string) (filesys.ConfirmedDir, string, error) {
	entry, err := f.build.Plan.Locate(name)
	if errors.Is(err, fs.ErrNotExist) {
		err = fmt.Errorf("lstat %s: no such file or directory", name)
	}
	switch {
	case err != nil:
		return "", "", fmt.Errorf("evalsymlink failure on '%s' : %w", name, err)
	case entry.IsFolder:
		return filesys.ConfirmedDir(filepath.FromSlash(entry.Name)), "", nil
	}
	return filesys.ConfirmedDir(filepath.Dir(entry.Name)), path.Base(entry.Name), nil
}

func (f fileSystem) ReadFile(name string) ([]byte, error) {
	b, name := f.build, filepath.ToSlash(name)
	file, err := b.Plan.Read(name)
	if b.loading != nil && b.loading.IsGenerator() {
		if err != nil {
			return nil, err
		}
		return []byte(file.Content), nil
	}
	if err == nil {
		b.Parsed = append(b.Parsed, file)
		if b.loading == nil {
			b.Sources = append(b.Sources, file)
		}
	}
	text, err := b.Plan.Serve(name)
	return []byte(text), err
}
