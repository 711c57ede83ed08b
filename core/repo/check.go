package repo

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/genscope/genscope/core/api"
	"github.com/genscope/genscope/core/internal/credential"
	"github.com/genscope/genscope/core/settings"
	"github.com/genscope/genscope/internal/spelling"
)

// CodeNothingToCheck is given for a folder that holds no manifest.
const CodeNothingToCheck api.Code = "nothing-to-check"

// CheckOptions are those of [Check].
type CheckOptions struct {
	Options
	// OnlyNew leaves out the problems that the workspace's earlier side has too.
	OnlyNew bool `json:"onlyNew,omitempty"`
}

// Coverage is the result of [Check]: what was looked at. The problems are its diagnostics.
type Coverage struct {
	Sets         int `json:"sets"`         // ApplicationSets
	Applications int `json:"applications"` // those that were rendered, or that fail
	NotRendered  int `json:"notRendered"`  // those that need what is not available
	Overlays     int `json:"overlays"`     // the kustomizations that no Application or other kustomization uses
	Incomplete   int `json:"incomplete"`   // those of them that were built without a remote part
	Files        int `json:"files"`        // the manifests that nothing uses
	Objects      int `json:"objects"`
	Ignored      int `json:"ignored"`     // warnings and errors that the settings silence
	Preexisting  int `json:"preexisting"` // warnings and errors that the earlier side has too
}

// checker judges one version of a repository.
type checker struct {
	*followed
	w        *api.Workspace
	coverage Coverage
	used     map[string]bool // the files, from the repository's folder, that something renders or builds
	applied  []string        // the folders whose plain files Flux applies
	problems problemList
}

func check(w *api.Workspace, o CheckOptions) (*Coverage, []api.Diagnostic) {
	c, diagnostics := checkSide(w, o.Options)
	if c == nil {
		return nil, diagnostics
	}
	if o.OnlyNew {
		if earlier, problems := checkSide(w.Before(), o.Options); earlier != nil {
			diagnostics = c.withoutPreexisting(diagnostics, earlier, problems)
		}
	}
	if c.coverage == (Coverage{}) && len(diagnostics) == 0 {
		diagnostics = append(diagnostics, api.Diagnostic{
			Severity: api.Warning, Code: CodeNothingToCheck, Message: "no Application, kustomization or manifest was found in " + c.reader.Dir,
			Hint: "Name the folder at the repository's root.",
		})
	}
	return &c.coverage, withFewNotes(diagnostics)
}

func checkSide(w *api.Workspace, o Options) (*checker, []api.Diagnostic) {
	f, diagnostics := follow(w, o)
	if f == nil {
		return nil, diagnostics
	}
	for _, in := range f.instances {
		in.Render(in.Applications)
	}
	if w.Waiting() {
		return nil, nil
	}
	c := &checker{followed: f, w: w, used: map[string]bool{}}
	units := c.applications()
	units = append(units, c.overlays()...)
	if c.build(units); w.Waiting() {
		return nil, nil
	}
	c.judge(append(units, c.looseFiles(len(units) == 0)...))
	c.doubtMissingProjects(units)
	c.problems.add("", f.reader.Note(f.instances[0].Options.Repositories)...)
	return c, slices.DeleteFunc(c.problems.sorted(), func(d api.Diagnostic) bool {
		isIgnored := slices.ContainsFunc(f.file.Ignore, func(rule settings.Ignore) bool { return rule.Silences(d, f.reader.FromDir(d.File)) })
		if isIgnored && d.Severity != api.Note {
			c.coverage.Ignored++
		}
		return isIgnored
	})
}

var missingProject = regexp.MustCompile(`^(?:error getting|application references) project ([^\s:]+)`)

// doubtMissingProjects takes a project to exist if it is named in the values of a chart that is not available.
func (c *checker) doubtMissingProjects(units []*unit) {
	for _, d := range c.problems.all {
		project := missingProject.FindStringSubmatch(d.Message)
		for i := 0; project != nil && i < len(units); i++ {
			if u := units[i]; u.isPartial && u.mentions != nil && u.mentions(project[1], "roject") {
				d.Severity, d.Hint = api.Note, "It may be made by what "+u.name+" needs, which is not available."
				break
			}
		}
	}
}

// problemList holds each problem once, however many Applications and overlays have it.
type problemList struct {
	all    []*api.Diagnostic
	atLine map[problemLine][]*api.Diagnostic
}

type problemLine struct {
	code api.Code
	file string
	line int
}

// add notes the problems of an Application or overlay, or with "" of none. Their words may differ by its names, so its
// first problem of a kind at a line is taken for the first of any other there.
func (l *problemList) add(affected string, diagnostics ...api.Diagnostic) {
	if l.atLine == nil {
		l.atLine = map[problemLine][]*api.Diagnostic{}
	}
	for _, d := range diagnostics {
		key := problemLine{d.Code, d.File, d.Line}
		known := l.atLine[key]
		at := slices.IndexFunc(known, func(other *api.Diagnostic) bool { return other.Message == d.Message })
		if at < 0 && affected != "" && d.Line > 0 {
			at = slices.IndexFunc(known, func(other *api.Diagnostic) bool {
				return other.Column == d.Column && (len(other.Affects) == 0 || other.Affects[len(other.Affects)-1] != affected)
			})
		}
		if at < 0 {
			at, l.atLine[key], l.all = len(known), append(known, &d), append(l.all, &d)
		}
		problem := l.atLine[key][at]
		if d.Severity == api.Error || problem.Severity == api.Note {
			problem.Severity = d.Severity
		}
		if affected != "" && (len(problem.Affects) == 0 || problem.Affects[len(problem.Affects)-1] != affected) {
			problem.Affects = append(problem.Affects, affected)
		}
	}
}

func (l *problemList) sorted() []api.Diagnostic {
	diagnostics := make([]api.Diagnostic, len(l.all))
	for i, d := range l.all {
		diagnostics[i] = *d
		if diagnostics[i].Affects = nil; d.Severity != api.Note {
			diagnostics[i].Affects = slices.Compact(slices.Sorted(slices.Values(d.Affects)))
		}
	}
	slices.SortStableFunc(diagnostics, func(a, b api.Diagnostic) int { return cmp.Or(strings.Compare(a.File, b.File), a.Line-b.Line) })
	return diagnostics
}

// withoutPreexisting pairs each problem with at most one earlier. Lines move, messages count clusters and files are
// renamed, so it is enough that two of the file, the message and the line's text agree.
func (c *checker) withoutPreexisting(diagnostics []api.Diagnostic, earlier *checker, problems []api.Diagnostic) []api.Diagnostic {
	type likeness struct {
		code     api.Code
		severity api.Severity
		parts    [3]string
	}
	texts := map[api.Position]*credential.Text{}
	likenessOf := func(side *checker, d api.Diagnostic, without int) likeness {
		file := side.w.Start(d.File)
		if texts[file] == nil {
			content, _ := side.w.Tree().Read(d.File) // then the line is just not compared
			texts[file] = credential.NewText(d.File, content)
		}
		l := likeness{d.Code, d.Severity, [3]string{side.reader.FromDir(d.File), side.withoutFolder(d.Message), strings.TrimSpace(texts[file].Line(d.Line))}}
		if without >= 0 && (d.Line > 0 || without == 2) {
			l.parts[without] = ""
		}
		return l
	}
	for _, without := range []int{-1, 2, 1, 0} {
		unpaired := map[likeness]int{}
		for _, d := range problems {
			unpaired[likenessOf(earlier, d, without)]++
		}
		paired := map[likeness]int{}
		diagnostics = slices.DeleteFunc(diagnostics, func(d api.Diagnostic) bool {
			l := likenessOf(c, d, without)
			if paired[l] == unpaired[l] {
				return false
			}
			if paired[l]++; d.Severity != api.Note {
				c.coverage.Preexisting++
			}
			return true
		})
		problems = slices.DeleteFunc(problems, func(d api.Diagnostic) bool {
			l := likenessOf(earlier, d, without)
			paired[l]--
			return paired[l] >= 0
		})
	}
	return diagnostics
}

// withoutFolder takes the side's own place out of a message.
func (c *checker) withoutFolder(message string) string {
	folder, _ := c.w.Tree().Locate(c.reader.Dir) // it has been read
	return strings.NewReplacer(strings.TrimSuffix(folder.Name, "/")+"/", "", c.reader.Dir+"/", "").Replace(message)
}

// withFewNotes lists three notes of each code, and counts the rest.
func withFewNotes(diagnostics []api.Diagnostic) (kept []api.Diagnostic) {
	const most = 3
	counts, last := map[api.Code]int{}, map[api.Code]int{}
	for _, d := range diagnostics {
		if d.Severity == api.Note {
			if counts[d.Code]++; counts[d.Code] > most {
				continue
			}
			last[d.Code] = len(kept)
		}
		kept = append(kept, d)
	}
	for code, count := range counts {
		if d := &kept[last[code]]; count > most {
			d.Hint = strings.TrimSpace(fmt.Sprintf("%s\nNot listed: %s of this kind.", d.Hint, spelling.Count(count-most, "more note")))
		}
	}
	return kept
}
