// Package admission finds the generated Applications that Argo CD or the API server would not accept.
package admission

import (
	"fmt"

	"github.com/genscope/genscope/core/api"
	"github.com/genscope/genscope/core/internal/argocd/cluster"
	"github.com/genscope/genscope/core/internal/manifest"
	"github.com/genscope/genscope/internal/spelling"
)

// Words are what a file found in a folder must hold to be worth reading for the checks; see [manifest.ReadAll].
func Words() []string { return []string{"AppProject"} }

// Set is what one ApplicationSet generated.
type Set struct {
	Name, Namespace string
	Applications    []Application
	// At returns where a field of the Application with that index is written in its template.
	At func(application int, path ...any) api.Position
}

// Application is a rendered Application.
type Application struct {
	Fields map[string]any
	Origin string // what it was made for, such as "cluster prod_EU"
}

func (a Application) text(path ...any) string { return manifest.Text(a.Fields, path...) }

func (a Application) name() string { return a.text("metadata", "name") }

// Fault is why an Application is neither created nor updated. Its zero value is no fault.
type Fault struct {
	Code    api.Code
	Message string // in the words of Argo CD or of the API server
}

// Halts says whether the fault comes only when the Application is written. The controller then ends its round before
// it deletes anything; with any other fault it skips the Application and goes on.
func (f Fault) Halts() bool {
	return f.Code == CodeInvalidName || f.Code == CodeInvalidLabel || f.Code == CodeSharedApplication
}

// finding is a fault with what a diagnostic needs. The hint is lazy, since few of many findings are shown.
type finding struct {
	Fault
	path []any
	hint func() string
}

// Checker checks the ApplicationSets of one Argo CD.
type Checker struct {
	fleet    *cluster.Fleet
	projects map[string]bool // nil when none is given
	owners   map[[2]string]string
}

// New returns a checker that knows a fleet and the AppProjects among objects.
func New(fleet *cluster.Fleet, objects []*manifest.Object) *Checker {
	return &Checker{fleet: fleet, projects: Projects(objects, fleet.Namespace), owners: map[[2]string]string{}}
}

// Set returns the fault of each Application, and warnings of them. The checker remembers the names, to notice when a
// later ApplicationSet generates one again.
func (c *Checker) Set(set Set) ([]Fault, []api.Diagnostic) {
	named := make(map[string][]int, len(set.Applications))
	for i, application := range set.Applications {
		named[application.name()] = append(named[application.name()], i)
	}
	faults := make([]Fault, len(set.Applications))
	warnings := warnings{set: set, told: map[Fault]bool{}, shown: map[api.Code][]int{}}
	for i, application := range set.Applications {
		// In the controller's order, so that the first finding is the one that Argo CD reports.
		for _, found := range [...]*finding{
			duplicateName(set, named[application.name()]),
			c.missingProject(application),
			c.unknownDestination(application),
			invalidName(application),
			invalidLabel(application),
			c.sharedName(set, application),
		} {
			if found == nil {
				continue
			}
			if faults[i].Code == "" {
				faults[i] = found.Fault
			}
			warnings.add(i, found)
		}
	}
	return faults, warnings.finish()
}

// warnings folds the findings of a whole fleet into a few diagnostics.
type warnings struct {
	set   Set
	list  []api.Diagnostic
	more  []int // for each in list, how many unlisted faults of its code follow
	told  map[Fault]bool
	shown map[api.Code][]int
}

func (w *warnings) add(application int, found *finding) {
	const mostOfOneCode = 5
	if w.told[found.Fault] {
		return
	}
	w.told[found.Fault] = true
	if shown := w.shown[found.Code]; len(shown) == mostOfOneCode {
		w.more[shown[len(shown)-1]]++
		return
	}
	w.shown[found.Code] = append(w.shown[found.Code], len(w.list))
	w.more = append(w.more, 0)
	w.list = append(w.list, api.Diagnostic{
		Severity: api.Warning, Code: found.Code, Message: found.Message, Hint: found.hint(),
		Position: w.set.At(application, found.path...),
	})
}

func (w *warnings) finish() []api.Diagnostic {
	for i, more := range w.more {
		if more > 0 {
			w.list[i].Hint += fmt.Sprintf(" Not listed: %s of this kind.", spelling.Count(more, "more fault"))
		}
	}
	return w.list
}

// skipped starts a hint with what becomes of an Application.
func (a Application) skipped() string {
	if a.Origin == "" {
		return "Argo CD skips the Application. "
	}
	return "Argo CD skips the Application for " + a.Origin + ". "
}
