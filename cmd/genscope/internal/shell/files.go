package shell

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/genscope/genscope/core/api"
)

// CodeUnreadableFile is given when an argument names nothing that can be read.
const CodeUnreadableFile api.Code = "unreadable-file"

// StdinName is the name of the file that "-" stands for.
const StdinName = "<stdin>"

// Read loads FILE arguments: "-", a file, or the YAML and JSON files below a folder or in a zip, in order of path. On failure it
// prints the reason and returns [ErrReported].
func (sh *Shell) Read(arguments ...string) ([]api.File, error) {
	return sh.ReadKinds(manifestExtensions, arguments...)
}

var manifestExtensions = []string{".yaml", ".yml", ".json"}

// ReadKinds is [Shell.Read] for other extensions of the files in a folder.
func (sh *Shell) ReadKinds(extensions []string, arguments ...string) ([]api.File, error) {
	return sh.read(sh.newDisk(), extensions, arguments)
}

// ReadBase is [Shell.Read] at the revision of [Shell.Base]. What is not there yet gives no file.
func (sh *Shell) ReadBase(arguments ...string) ([]api.File, error) {
	disk := sh.earlierDisk()
	return sh.read(disk, manifestExtensions, slices.DeleteFunc(slices.Clone(arguments), func(name string) bool {
		_, err := disk.Locate(name)
		return errors.Is(err, fs.ErrNotExist)
	}))
}

func (sh *Shell) read(disk *disk, extensions, arguments []string) ([]api.File, error) {
	reader := fileReader{disk: disk, tree: disk, extensions: extensions}
	for _, argument := range arguments {
		if err := reader.add(argument, sh.Stdin); err != nil {
			return nil, sh.Report([]api.Diagnostic{unreadable(argument, err)})
		}
	}
	return reader.files, sh.Report(reader.skipped)
}

func unreadable(argument string, err error) api.Diagnostic {
	d := api.Diagnostic{Severity: api.Error, Code: CodeUnreadableFile, Hint: "Give a file, a folder, or - for standard input."}
	d.File, d.Message = argument, err.Error()
	if failure := (*fs.PathError)(nil); errors.As(err, &failure) {
		d.File, d.Message = filepath.ToSlash(failure.Path), failure.Err.Error()
	}
	if errors.Is(err, api.ErrTooMuchInput) {
		d.Code, d.Hint = api.CodeLimitExceeded, "Give only the folder that holds the manifests."
	}
	return d
}

type fileReader struct {
	extensions []string
	disk       *disk
	tree       api.Tree
	skipped    []api.Diagnostic
	files      []api.File
}

func (r *fileReader) add(argument string, stdin io.Reader) error {
	if argument == "-" {
		return r.addInput(StdinName, stdin)
	}
	name := filepath.ToSlash(filepath.Clean(argument))
	if info, err := os.Stat(name); err == nil && !info.IsDir() && !info.Mode().IsRegular() {
		pipe, err := os.Open(name) // as in <(kubectl get secrets -o yaml)
		if err != nil {
			return err
		}
		return errors.Join(r.addInput(name, pipe), pipe.Close())
	}
	entry, err := r.tree.Locate(name)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return errors.New("no such file or folder")
	case err != nil:
		return err
	case entry.IsFolder:
		return r.addFolder(name, entry)
	}
	return r.addFile(name, api.RoleInput)
}

func (r *fileReader) addFile(name string, role api.Role) error {
	content, err := r.tree.Read(name)
	if err == nil {
		r.files = append(r.files, api.File{Name: name, Text: content, Role: role})
	}
	return err
}

func (r *fileReader) addInput(name string, source io.Reader) error {
	content, err := r.disk.take(name, source)
	r.files = append(r.files, api.File{Name: name, Text: content})
	return err
}
