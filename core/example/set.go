package example

import (
	"cmp"
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/genscope/genscope/core/api"
	"github.com/genscope/genscope/core/internal/manifest"
	"github.com/genscope/genscope/core/internal/pathlist"
	"github.com/genscope/genscope/core/paste"
)

const repositoryFolder = "repo"

// These go by words, so that a block keeps its helpers while it does not parse.
var (
	readsClusters = regexp.MustCompile(`\b(?:clusters|clusterDecisionResource)"?:`)
	asksService   = regexp.MustCompile(`\b(?:scmProvider|pullRequest|plugin|clusterDecisionResource)"?:`)
	firstPattern  = regexp.MustCompile(`\b(?:directories|files):[^:]*?\bpath: *["']?([^\s"'}]+)`)
	readsGit      = regexp.MustCompile(`\bgit"?:`)
)

// addSet gives an ApplicationSet, or a part of one, the clusters, fixtures, repository and template that it reads.
func (g *Grouping) addSet(e *Example, set *piece) {
	e.Tool, e.Files = paste.ApplicationSets, []File{set.as("appset.yaml")}
	text := set.File.File.Text
	if lacksTemplate(set) {
		if template := g.marked(markTemplate, set); template != nil {
			e.add(template.as("template.yaml"))
		} else if g.site.Template != "" {
			e.add(File{File: api.File{Name: "template.yaml", Text: g.site.Template}, Block: SiteTemplate})
		}
	}
	if !slices.ContainsFunc(set.objects, isSecret) {
		g.addFleet(e, set, readsClusters.MatchString(text), asksService.MatchString(text))
	}
	for _, p := range g.runs[set.run] {
		if p.kind == paste.Objects && !p.isShared() && slices.ContainsFunc(p.objects, isFixture) && asksService.MatchString(text) {
			e.add(p.as("fixture.yaml"))
		}
	}
	if readsGit.MatchString(text) {
		g.addRepository(e, set)
	}
}

// add numbers a file whose name is taken.
func (e *Example) add(file File) {
	extension := path.Ext(file.File.Name)
	stem := strings.TrimSuffix(file.File.Name, extension)
	for n := 2; e.find(file.File.Name) != nil; n++ {
		file.File.Name = fmt.Sprintf("%s-%d%s", stem, n, extension)
	}
	e.Files = append(e.Files, file)
}

func isSecret(o *manifest.Object) bool { return o.Kind() == "Secret" }

func isFixture(o *manifest.Object) bool { return o.Kind() == "GeneratorFixture" }

// lacksTemplate holds for a fragment of generators. A whole ApplicationSet that lacks one is wrong, and stays so.
func lacksTemplate(p *piece) bool {
	return len(p.objects) > 0 && !slices.ContainsFunc(p.objects, func(o *manifest.Object) bool {
		return len(o.Map("template"))+len(o.Map("spec", "template")) > 0 || o.Name() != "" && !o.IsAbridged() ||
			o.Map("spec") != nil && o.Get("spec", "generators") == nil
	})
}

// addFleet takes the first there is of: the clusters beside the set, the page's, the site's, and the last ones shown.
func (g *Grouping) addFleet(e *Example, set *piece, needsClusters, needsFixtures bool) {
	isFleet := func(p *piece) bool {
		return p.kind == paste.Fleet && !p.isShared() && !slices.ContainsFunc(p.objects, (*manifest.Object).IsAbridged)
	}
	serves := func(text string) bool {
		return needsClusters || needsFixtures && strings.Contains(text, "GeneratorFixture")
	}
	beside := slices.DeleteFunc(slices.Clone(g.runs[set.run]), func(p *piece) bool { return !isFleet(p) })
	switch declared := g.marked(markFleet, set); {
	case len(beside) > 0:
		for _, p := range beside {
			e.add(p.as("clusters.yaml"))
		}
	case declared != nil:
		if serves(declared.File.File.Text) {
			e.add(declared.as("clusters.yaml"))
		}
	case g.site.Fleet != "":
		if serves(g.site.Fleet) {
			e.add(File{File: api.File{Name: "clusters.yaml", Text: g.site.Fleet}, Block: SiteFleet})
		}
	case needsClusters:
		for p := range g.around(set) {
			if isFleet(p) && p.Block < set.Block {
				e.add(p.as("clusters.yaml"))
				return
			}
		}
	}
}

// addRepository lays the listings and the files beside the set over the page's listing, or else the site's.
func (g *Grouping) addRepository(e *Example, set *piece) {
	places := map[string]int{}
	put := func(file File) {
		file.File.Name, file.File.Role = path.Join(repositoryFolder, file.File.Name), api.RoleAsset
		if at, known := places[file.File.Name]; !known {
			places[file.File.Name], e.Files = len(e.Files), append(e.Files, file)
		} else if file.File.Text != "" {
			e.Files[at] = file
		}
		e.Repository = repositoryFolder
	}
	list := func(files []api.File, block int, folder string) {
		for _, file := range files {
			file.Name = path.Join(folder, file.Name)
			put(File{File: file, Block: block, Hidden: true})
		}
	}
	if declared := g.marked(markRepository, set); declared != nil {
		list(declared.listed, declared.Block, "")
	} else {
		list(pathlist.Files(g.site.Repository), SiteRepository, "")
	}
	for _, p := range g.runs[set.run] {
		// Where a listing belongs is a guess, so it does not add to a folder that is known already.
		folder := folderOf(p.listed, set)
		if folder == "" || !slices.ContainsFunc(e.Files, func(f File) bool { return strings.HasPrefix(f.File.Name, repositoryFolder+"/"+folder+"/") }) {
			list(p.listed, p.Block, folder)
		}
		if p.name() != "" && cmp.Or(p.kind, paste.Objects) == paste.Objects && !slices.ContainsFunc(p.objects, isFixture) {
			put(p.File)
		}
	}
}

// folderOf says where in the repository a listing beside a set is. A manual often lists only the folder that the set's
// first pattern leads to.
func folderOf(listed []api.File, set *piece) string {
	found := firstPattern.FindStringSubmatch(set.File.File.Text)
	if found == nil || listed == nil {
		return ""
	}
	steps := strings.Split(found[1], "/")
	for i, step := range steps {
		if slices.ContainsFunc(listed, func(f api.File) bool { return strings.HasPrefix(f.Name+"/", step+"/") }) {
			return path.Join(steps[:i]...)
		}
	}
	// With one folder to go, it could be a typo, which must not be hidden.
	if wild := slices.IndexFunc(steps, func(step string) bool { return strings.ContainsAny(step, "*?[{") }); wild > 1 {
		return path.Join(steps[:wild]...)
	}
	return ""
}
