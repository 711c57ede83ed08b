package example

import (
	"path"
	"slices"
	"strings"

	"github.com/genscope/genscope/core/internal/manifest"
	"github.com/genscope/genscope/core/paste"
)

var kustomizationNames = []string{"kustomization.yaml", "kustomization.yml", "Kustomization"}

// addTree gives a kustomization the blocks that it names, and those that they name.
func (g *Grouping) addTree(e *Example, root *piece) {
	main := root.as(kustomizationNames[0])
	if !slices.Contains(kustomizationNames, path.Base(main.File.Name)) {
		main.File.Name = path.Join(path.Dir(main.File.Name), kustomizationNames[0])
	}
	if path.Dir(main.File.Name) == "." {
		main.File.Name = path.Join(folderFor(root), main.File.Name)
	}
	e.Tool, e.Dir, e.Files = paste.Kustomize, path.Dir(main.File.Name), []File{main}
	queue := []*piece{root}
	for i := 0; i < len(queue); i++ {
		folder := path.Dir(e.Files[i].File.Name)
		for _, entry := range entriesOf(queue[i]) {
			if name, p := g.resolve(folder, entry, root.run); p != nil && p != root && e.find(name) == nil {
				file := p.File
				file.File.Name = name
				queue, e.Files = append(queue, p), append(e.Files, file)
			}
		}
	}
	g.addLoneResource(e, root)
}

// folderFor places a kustomization that has no folder deep enough for the ../ of its entries.
func folderFor(p *piece) string {
	depth := 0
	for _, entry := range entriesOf(p) {
		depth = max(depth, strings.Count(path.Clean(entry), "../"))
	}
	if depth == 0 {
		return "."
	}
	return strings.Repeat("overlays/", min(depth-1, 10)) + "overlay"
}

// entriesOf returns each text of a kustomization that could be a path. In one that does not parse, each word could.
func entriesOf(p *piece) (entries []string) {
	if p.kind != paste.Kustomization {
		return nil
	}
	if len(p.objects) == 0 {
		return strings.Fields(p.File.File.Text)
	}
	for at, value := range manifest.Leaves(p.objects[0].Fields) {
		text := manifest.Text(value)
		if text != "" && !strings.Contains(text, "\n") && !slices.Contains(at, "literals") && !slices.Contains(at, "name") {
			entries = append(entries, text[strings.IndexByte(text, '=')+1:])
		}
	}
	return entries
}

// resolve finds the block for an entry: by its path in the tree, or else by the path as the entry writes it.
func (g *Grouping) resolve(folder, entry string, run int) (string, *piece) {
	at := path.Join(folder, entry)
	for _, shown := range []string{at, strings.TrimPrefix(path.Clean("/"+entry), "/")} {
		if p := g.nearest(shown, run); p != nil {
			return at, p
		}
		for _, name := range kustomizationNames {
			if p := g.nearest(shown+"/"+name, run); p != nil {
				return at + "/" + name, p
			}
		}
	}
	return "", nil
}

// addLoneResource takes the one block of objects with no name for the one resource that has no block.
func (g *Grouping) addLoneResource(e *Example, root *piece) {
	var lacking []string
	for _, object := range root.objects {
		for _, entry := range object.List("resources") {
			if name := path.Join(e.Dir, manifest.Text(entry)); isYAMLName(name) && paste.IsFileName(name) && e.find(name) == nil {
				lacking = append(lacking, name)
			}
		}
	}
	loose := slices.DeleteFunc(slices.Clone(g.runs[root.run]), func(p *piece) bool { return p.kind != paste.Objects || p.name() != "" })
	if len(lacking) == 1 && len(loose) == 1 {
		e.Files = append(e.Files, loose[0].as(lacking[0]))
	}
}
