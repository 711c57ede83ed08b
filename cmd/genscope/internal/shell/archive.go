package shell

import (
	"archive/zip"
	"errors"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/genscope/genscope/core/api"
)

var zipEnding = regexp.MustCompile(`(?i)\.zip(?:[/\\]|$)`)

// OpenZips makes each zip file that the command line names act as a folder, as in work.zip/overlays/prod. Any other
// zip stays a file, which a generator may well want to embed.
func (sh *Shell) OpenZips(arguments []string) {
	for _, argument := range arguments {
		for _, ending := range zipEnding.FindAllStringIndex(argument, -1) {
			// The name may follow --flag= or URL=, and may hold an = of its own.
			for name, more := argument[:ending[0]+len(".zip")], true; more; _, name, more = strings.Cut(name, "=") {
				if info, err := os.Stat(name); err == nil && info.Mode().IsRegular() {
					sh.zips = append(sh.zips, name)
					break
				}
			}
		}
	}
}

// archive is a zip file that acts as a folder. It is unpacked in memory, when it is first entered.
type archive struct {
	spellings []string // its absolute path as it was given, and with links followed
	tree      api.Tree
}

func newArchive(name string) *archive {
	given, _ := filepath.Abs(name) // on failure no path is inside the archive, and it is read as a file
	resolved, _ := filepath.EvalSymlinks(given)
	return &archive{spellings: []string{filepath.ToSlash(given), filepath.ToSlash(resolved)}}
}

func (a *archive) path() string { return a.spellings[1] }

// inside returns the part of a name that is within the archive.
func (a *archive) inside(name string) (string, bool) {
	absolute, _ := filepath.Abs(name)
	for _, spelling := range a.spellings {
		if rest, found := strings.CutPrefix(filepath.ToSlash(absolute)+"/", spelling+"/"); found && spelling != "" {
			return rest, true
		}
	}
	return "", false
}

func (a *archive) unpack(d *disk) (err error) {
	reader, err := zip.OpenReader(a.path())
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, reader.Close()) }()
	var files []api.File
	for _, entry := range reader.File {
		name := path.Join("/", strings.ReplaceAll(entry.Name, `\`, "/"))
		if entry.FileInfo().IsDir() || strings.HasSuffix(entry.Name, `\`) || strings.HasPrefix(name, "/__MACOSX/") ||
			slices.ContainsFunc(strings.Split(name, "/"), api.IsNeverCommitted) {
			continue
		}
		source, err := entry.Open()
		if err != nil {
			return fmt.Errorf("%s: %w", entry.Name, err)
		}
		content, err := d.take(a.path()+name, source)
		if err := errors.Join(err, source.Close()); err != nil {
			return err
		}
		files = append(files, api.File{Name: name, Text: content})
	}
	a.tree = api.NewWorkspace(d.limits, files...).Tree()
	return nil
}
