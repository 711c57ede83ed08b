package lab

import (
	"maps"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/genscope/genscope/core/api"
	"github.com/genscope/genscope/core/internal/charset"
	"github.com/genscope/genscope/core/lab/internal/cluster"
	"github.com/genscope/genscope/core/lab/internal/kubectl"
)

// KeepOptions is a script that was played on the workspace's earlier side.
type KeepOptions struct {
	Script string `json:"script,omitempty"`
}

// Kept is a script whose steps still do what they did, once the files in Copies have been copied.
type Kept struct {
	Script string   `json:"script" conceal:"never"`
	Folder string   `json:"folder"`
	Copies []string `json:"copies" conceal:"never"` // files of the earlier side, each to go under Folder by the same name
}

// Keep stops an edit of the files from changing the steps already taken, so that applying them again is a new step.
var Keep = api.Define("lab.keep", func(w *api.Workspace, o KeepOptions) (*Kept, []api.Diagnostic) {
	kept, folder, copies := keepSteps(w, o.Script)
	return &Kept{kept, folder, copies}, nil
})

// earlierMark, and then a folder, ends a line whose files have been edited since.
const earlierMark = " # files: "

var earlierNote = regexp.MustCompile(earlierMark + `(` + regexp.QuoteMeta(api.LabCopies) + `/\d+)$`)

// keepSteps returns a script that does on w's files what script did on those of w's earlier side. Each step whose files
// differ now reads them from folder, and copies names the earlier files that must be copied there.
func keepSteps(w *api.Workspace, script string) (kept, folder string, copies []string) {
	folder = freeFolder(w, script)
	sessions := [2]*kubectl.Session{}
	for i, side := range []*api.Workspace{w.Before(), w} {
		sessions[i] = &kubectl.Session{Cluster: cluster.New(w.Limits()), Workspace: side, Built: map[string]bool{}}
	}
	script = charset.Decode(script)
	lines := strings.Split(script, "\n")
	for _, step := range readSteps(script) {
		if step.Earlier != "" || len(step.Command) > maxLineBytes || len(sessions[0].Built) > maxBuilds {
			continue
		}
		if was := sessions[0].Reads(step.Command); !maps.Equal(was, sessions[1].Reads(step.Command)) {
			clear(lines[step.Line:min(step.lastLine, len(lines))])
			lines[step.Line-1] = step.Command + earlierMark + folder
			copies = slices.AppendSeq(copies, maps.Keys(was))
		}
	}
	slices.Sort(copies)
	return strings.Join(lines, "\n"), folder, slices.Compact(copies)
}

func freeFolder(w *api.Workspace, script string) string {
	taken := map[string]bool{}
	for _, step := range readSteps(script) {
		taken[step.Earlier] = true
	}
	for number := 1; ; number++ {
		folder := path.Join(api.LabCopies, strconv.Itoa(number))
		if _, err := w.Tree().Locate(folder); err != nil && !taken[folder] {
			return folder
		}
	}
}
