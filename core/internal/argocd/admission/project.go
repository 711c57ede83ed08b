package admission

import (
	"fmt"
	"maps"
	"slices"

	"github.com/genscope/genscope/core/api"
	"github.com/genscope/genscope/core/internal/manifest"
	"github.com/genscope/genscope/internal/spelling"
)

// CodeUnknownProject is given when an Application's project is not among the AppProjects.
const CodeUnknownProject api.Code = "unknown-project"

// Projects returns the names of the AppProjects in Argo CD's namespace, or nil if the objects hold none at all.
func Projects(objects []*manifest.Object, namespace string) map[string]bool {
	var projects map[string]bool
	for _, object := range objects {
		if object.Kind() != "AppProject" || object.Name() == "" {
			continue
		}
		if projects == nil {
			projects = map[string]bool{"default": true} // Argo CD makes it at start-up
		}
		if object.Namespace() == "" || object.Namespace() == namespace {
			projects[object.Name()] = true
		}
	}
	return projects
}

func (c *Checker) missingProject(application Application) *finding {
	project := application.text("spec", "project")
	if project != "" && (c.projects == nil || c.projects[project]) {
		return nil
	}
	return &finding{
		Fault{CodeUnknownProject, fmt.Sprintf("application references project %s which does not exist", project)},
		[]any{"spec", "project"},
		func() string {
			known := slices.Sorted(maps.Keys(c.projects))
			if project == "" {
				return application.skipped() + "Its project is empty: write default, or give the parameter a value."
			}
			if nearest, found := spelling.Nearest(project, known); found {
				return application.skipped() + fmt.Sprintf("Did you mean %q?", nearest)
			}
			return application.skipped() + fmt.Sprintf("The AppProjects in the namespace %s are: %s.", c.fleet.Namespace, spelling.List(known))
		},
	}
}
