package repo

import (
	"cmp"
	"fmt"
	"path"
	"slices"

	"github.com/genscope/genscope/core/api"
	"github.com/genscope/genscope/core/internal/argocd/chain"
	"github.com/genscope/genscope/core/internal/argocd/change"
	"github.com/genscope/genscope/core/internal/argocd/expand"
	"github.com/genscope/genscope/core/internal/argocd/kustomization"
	"github.com/genscope/genscope/core/internal/manifest"
	"github.com/genscope/genscope/core/internal/source"
	"github.com/genscope/genscope/core/settings"
)

// side is one version of the repository.
type side struct {
	w       *api.Workspace
	options Options
	hasDir  bool
	file    *settings.File
	reader  *chain.Reader
}

// sides are both versions, with each Argo CD paired.
type sides struct {
	before, after side
	live          []*manifest.Object
	pairs         []instancePair
}

type instancePair struct{ before, after *chain.Instance }

// followBoth returns nil if the settings cannot be read, or an answer is pending.
func followBoth(w *api.Workspace, o DiffOptions) (*sides, []api.Diagnostic) {
	earlier := cmp.Or(o.Before, &Earlier{Dir: o.Dir, NoDir: o.NoDir})
	s := &sides{before: side{w: w.Before(), options: o.Options, hasDir: !earlier.NoDir}, after: side{w: w, options: o.Options, hasDir: !o.NoDir}}
	s.before.options.Dir, s.after.options.Dir = path.Clean(earlier.Dir), path.Clean(o.Dir)
	notes := s.place(earlier.Repositories)
	if diagnostics := s.readSettings(); diagnostics != nil {
		return nil, diagnostics
	}
	s.live = change.Live(s.before.w, earlier.Live)
	for _, each := range []*side{&s.before, &s.after} {
		if o.Build && each.hasDir {
			each.options.Roots = []string{each.options.Dir}
		}
		each.reader = chain.NewReader(each.w, each.options.Dir)
		each.reader.Stable = true
	}
	// A side that is only a file has no checkout of its own, so it is read against the other's.
	if !s.before.hasDir || !s.after.hasDir {
		dir := map[[2]bool]string{{true, false}: s.before.options.Dir, {false, true}: s.after.options.Dir}[[2]bool{s.before.hasDir, s.after.hasDir}]
		s.before.reader.Dir, s.after.reader.Dir = dir, dir
	}
	s.before.reader.IsLive, s.after.reader.Orphans = len(s.live) > 0, s.before.reader.Managed
	chain.Share(s.before.reader, s.after.reader)
	for _, options := range s.instances() {
		if s.follow(options[0], options[1]); w.Waiting() {
			return nil, nil
		}
	}
	if notes == nil && len(o.Repositories) == 0 {
		notes = s.after.reader.Note(s.pairs[0].after.Options.Repositories)
	}
	return s, notes
}

// place gives the earlier side its own version of each path. If one checkout served both sides of a pull request, a
// folder that the request removes would never show as a deletion.
func (s *sides) place(own []settings.Repository) (notes []api.Diagnostic) {
	given := s.after.options
	pick := func(isAfter bool) settings.Settings {
		return given.WithPaths(func(key, name string) string {
			before, after, areTwins := s.twins(name)
			exists := func(on side, name string) bool {
				_, err := on.w.Tree().Locate(name)
				return err == nil
			}
			switch {
			case key == "roots" && !areTwins && !exists(s.before, name) && !exists(s.after, name):
				before, after = path.Join(s.before.options.Dir, name), path.Join(given.Dir, name)
			case !areTwins, key == "cache", key == "repositories" && len(own) > 0, key != "roots" && (!exists(s.before, before) || !exists(s.after, after)):
				return name
			case key == "repositories" && isAfter:
				notes = append(notes, api.Diagnostic{
					Severity: api.Note, Code: chain.CodeAssumedRepository, Hint: "To say otherwise, use --repo-before.",
					Message: fmt.Sprintf("the repository is taken to be %s before the change, and %s after it", before, after),
				})
			}
			return map[bool]string{false: before, true: after}[isAfter]
		})
	}
	s.before.options.Settings, s.after.options.Settings = pick(false), pick(true)
	if len(own) > 0 {
		s.before.options.Repositories = own
	}
	if before, after, areTwins := s.twins(given.Config); areTwins && given.Config != "" {
		s.before.options.Config, s.after.options.Config = before, after
	}
	return notes
}

// twins returns a path's place in each of two trees. Their roots are the sides, less the path that both end in.
func (s *sides) twins(name string) (inBefore, inAfter string, found bool) {
	absolute := func(on side, name string) string {
		above, rest := name, ""
		for ; above != path.Dir(above); above, rest = path.Dir(above), path.Join(path.Base(above), rest) {
			if entry, err := on.w.Tree().Locate(above); err == nil {
				return path.Join(entry.Name, rest)
			}
		}
		entry, _ := on.w.Tree().Locate(above) // the top of a tree is always there
		return path.Join(entry.Name, rest)
	}
	before, after := s.before.options.Dir, s.after.options.Dir
	if !s.before.hasDir || !s.after.hasDir || absolute(s.before, before) == absolute(s.after, after) {
		return "", "", false
	}
	for path.Base(absolute(s.before, before)) == path.Base(absolute(s.after, after)) {
		before, after = path.Join(before, ".."), path.Join(after, "..")
	}
	roots := []string{absolute(s.after, after), absolute(s.before, before)}
	if _, isNested := source.Below(roots[0], roots[1]); isNested {
		slices.Reverse(roots) // the inner tree has the better claim
	}
	for _, root := range roots {
		if below, isInside := source.Below(root, absolute(s.after, name)); isInside {
			return path.Join(before, below), path.Join(after, below), true
		}
	}
	return "", "", false
}

// readSettings lets a change mend settings that were broken or missing.
func (s *sides) readSettings() (diagnostics []api.Diagnostic) {
	s.before.file, s.after.file = &settings.File{}, &settings.File{}
	if s.after.hasDir || s.after.options.Config != "" {
		s.after.file, diagnostics = settings.Read(s.after.w, s.after.options.Dir, s.after.options.Config)
	}
	if s.before.hasDir || s.before.options.Config != "" {
		earlier, _ := settings.Read(s.before.w, s.before.options.Dir, s.before.options.Config)
		s.before.file = cmp.Or(earlier, s.before.file)
	}
	return diagnostics
}

// instances pairs the Argo CDs by name. One that only a side's settings name is looked for on the other side too, since
// to name or rename an Argo CD deploys nothing. So a root that a change takes out of the settings is still compared.
func (s *sides) instances() (pairs [][2]chain.Options) {
	earlier, later := s.before.options.instances(s.before.file), s.after.options.instances(s.after.file)
	moved := func(file *settings.File, from, to side) []chain.Options {
		return to.options.instances(file.Moved(func(name string) string {
			if within, isInside := source.Below(from.options.Dir, name); isInside && from.hasDir && to.hasDir {
				return path.Join(to.options.Dir, within)
			}
			return name
		}))
	}
	laterInBefore, earlierInAfter := moved(s.after.file, s.after, s.before), moved(s.before.file, s.before, s.after)
	if len(later[0].Roots) == 0 && earlier[0].Name != "" {
		later, laterInBefore = earlierInAfter, earlier
	}
	var covered []string
	for i, options := range later {
		before := laterInBefore[i]
		if at := slices.IndexFunc(earlier, func(other chain.Options) bool { return other.Name == options.Name }); at >= 0 && s.before.file.Written != nil {
			before = earlier[at]
		}
		pairs, covered = append(pairs, [2]chain.Options{before, options}), append(covered, before.Roots...)
	}
	for i, options := range earlier {
		if options.Name != "" && slices.ContainsFunc(options.Roots, func(root string) bool { return !slices.Contains(covered, root) }) {
			pairs = append(pairs, [2]chain.Options{options, earlierInAfter[i]})
		}
	}
	return pairs
}

// follow follows one Argo CD on both sides. An Application that cannot be rendered on one side is taken to produce
// there what it does on the other, since Argo CD then changes none of its children.
func (s *sides) follow(earlier, later chain.Options) {
	var before, after *chain.Instance
	standIn := func(other **chain.Instance) func(*chain.Application) []*manifest.Object {
		return func(a *chain.Application) []*manifest.Object { return (*other).ProducedBy(a) }
	}
	s.before.reader.StandIn, s.after.reader.StandIn = standIn(&after), standIn(&before)
	for range 2 { // the second time, each side knows what the other has shown
		if before = s.before.reader.Follow(earlier); s.after.w.Waiting() {
			return
		}
		held := s.after.reader.Checkouts.Held()
		if after = s.after.reader.Follow(later); s.after.w.Waiting() {
			return
		}
		namespace := change.SharedNamespace(before.Expansion, after.Expansion, s.live)
		isSettled := later.Namespace != "" || before.Expansion.Fleet.Namespace == namespace && after.Expansion.Fleet.Namespace == namespace
		if isSettled && slices.Equal(held, s.after.reader.Checkouts.Held()) && !before.LacksWhat(after) {
			break
		}
		earlier.Namespace, later.Namespace = cmp.Or(earlier.Namespace, later.Namespace, namespace), cmp.Or(later.Namespace, namespace)
	}
	before.FindMoves(after)
	scopes := slices.Compact(slices.Sorted(slices.Values(slices.Concat(before.Competitors(), after.Competitors()))))
	parts := [2][]*chain.Instance{before.Split(scopes), after.Split(scopes)}
	find := func(side int, like *chain.Instance, whole *chain.Instance) *chain.Instance {
		if at := slices.IndexFunc(parts[side], func(in *chain.Instance) bool { return in.Name == like.Name }); at >= 0 {
			return parts[side][at]
		}
		return whole.Empty(like.Name)
	}
	for _, in := range parts[1] {
		s.pairs = append(s.pairs, instancePair{find(0, in, before), in})
	}
	for _, in := range parts[0] {
		if !slices.ContainsFunc(s.pairs, func(pair instancePair) bool { return pair.before == in }) {
			s.pairs = append(s.pairs, instancePair{in, find(1, in, after)})
		}
	}
}

func (s *sides) deployAnything() bool {
	return len(s.live) > 0 || slices.ContainsFunc(s.pairs, func(pair instancePair) bool { return pair.before.Deploys() || pair.after.Deploys() })
}

func (s *sides) arePlainTrees() bool {
	isTree := func(on side) bool {
		return on.hasDir && slices.ContainsFunc(kustomization.FileNames(), func(name string) bool {
			_, err := on.w.Tree().Locate(path.Join(on.options.Dir, name))
			return err == nil
		})
	}
	return isTree(s.before) && isTree(s.after) && !s.deployAnything()
}

// unreadable returns why there is no comparison: a part of the input is missing, and so would seem to be deleted.
func (s *sides) unreadable() (faults []api.Diagnostic) {
	var later []*expand.Expansion
	for _, pair := range s.pairs {
		later = append(later, pair.after.Expansion)
		for _, in := range []*chain.Instance{pair.before, pair.after} {
			for _, d := range change.Unreadable(in.Expansion) {
				if !s.isAsBefore(d) {
					faults = append(faults, d)
				}
			}
		}
		for _, root := range pair.after.Roots {
			if root.Failure == nil || !root.Matters() {
				continue
			}
			if earlier := pair.before.Root(s.after.reader.FromDir(root.Name)); earlier == nil || earlier.Failure == nil {
				faults = append(faults, *root.Failure)
			}
		}
		for _, d := range pair.after.Diagnostics {
			isMissingBefore := slices.ContainsFunc(pair.before.Diagnostics, func(other api.Diagnostic) bool {
				return other.Code == d.Code && s.before.reader.FromDir(other.File) == s.after.reader.FromDir(d.File)
			})
			if d.Code == chain.CodeEndlessApplications || d.Code == chain.CodeMissingRoot && isMissingBefore {
				faults = append(faults, d)
			}
		}
	}
	if faults != nil {
		return faults
	}
	if fault := change.NothingToCompare(s.after.w, s.pairs[0].before.Expansion, later[0], s.deployAnything()); fault != nil {
		return append(slices.Clone(later[0].Diagnostics), *fault)
	}
	return nil
}

// isAsBefore says whether a fault is in a file that was only found, and that the change leaves alone.
func (s *sides) isAsBefore(d api.Diagnostic) bool {
	own, other := s.after, s.before
	if d.Before {
		own, other = other, own
	}
	file, _ := own.w.File(d.File)
	twin, _ := other.w.File(path.Join(other.options.Dir, own.reader.FromDir(d.File)))
	return file.Role == api.RoleFound && twin.Role == api.RoleFound && file.Content() == twin.Content() && d.Code != api.CodeLimitExceeded
}
