package shell

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/genscope/genscope/core/api"
)

// CodeUnreadableFile is given when an argument names nothing that can be read.
const CodeUnreadableFile api.Code = "unreadable-file"

// StdinName is the name of the file that "-" stands for.
const StdinName = "<stdin>"

// Read loads FILE arguments: "-", a file, or the YAML and JSON files below a folder, in order of path. On failure it
// prints the reason and returns [ErrReported].
func (sh *Shell) Read(arguments ...string) ([]api.File, error) {
	reader := fileReader{disk: newDisk(api.NewWorkspace(api.Limits{}).Limits())}
	for _, argument := range arguments {
		if err := reader.add(argument, sh.Stdin); err != nil {
			return nil, sh.Report([]api.Diagnostic{unreadable(argument, err)})
		}
	}
	return reader.files, nil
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
	disk  *disk
	files []api.File
}

func (r *fileReader) add(argument string, stdin io.Reader) error {
	if argument == "-" {
		return r.addContent(StdinName, api.RoleInput, stdin)
	}
	info, err := os.Stat(argument)
	if err != nil {
		return err
	}
	if !info.IsDir() {
		return r.addFile(argument, api.RoleInput)
	}
	root := argument + string(filepath.Separator) // so that a link to a folder is entered
	return filepath.WalkDir(root, func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.IsDir() && name != root && (entry.Name() == ".git" || entry.Name() == "node_modules"):
			return filepath.SkipDir
		case !slices.Contains([]string{".yaml", ".yml", ".json"}, strings.ToLower(filepath.Ext(name))):
			return nil
		}
		if target, err := os.Stat(name); err != nil || !target.Mode().IsRegular() {
			return nil // a folder, a pipe or a broken link
		}
		return r.addFile(name, api.RoleFound)
	})
}

func (r *fileReader) addFile(name string, role api.Role) error {
	file, err := os.Open(name)
	if err != nil {
		return err
	}
	return errors.Join(r.addContent(filepath.ToSlash(filepath.Clean(name)), role, file), file.Close())
}

func (r *fileReader) addContent(name string, role api.Role, source io.Reader) error {
	content, err := r.disk.take(name, source)
	if err != nil {
		return err
	}
	r.files = append(r.files, api.File{Name: name, Text: content, Role: role})
	return nil
}
