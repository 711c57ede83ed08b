package objectdiff

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/genscope/genscope/core/changes"
	"github.com/genscope/genscope/core/internal/credential"
	"github.com/genscope/genscope/core/internal/manifest"
	"github.com/genscope/genscope/core/internal/workload"
	"github.com/genscope/genscope/internal/spelling"
)

// configKey is how a Pod names a ConfigMap or Secret.
type configKey struct{ kind, namespace, name string }

func findRollouts(pairs []*Pair) {
	changed := map[configKey]*Pair{}
	for _, p := range pairs {
		if o := p.After; p.Before != nil && o.isConfig() && (len(p.Keys) > 0 || p.IsRenamed()) {
			for _, name := range append([]string{o.Name(), o.Stem}, o.Aliases...) {
				changed[configKey{o.Kind(), o.Namespace, name}] = p
			}
		}
	}
	for _, p := range pairs {
		// A name that an object has now belongs to it, whatever else once had it.
		if key := (configKey{p.After.Kind(), p.After.Namespace, p.After.Name()}); changed[key] != p {
			delete(changed, key)
		}
	}
	for _, p := range pairs {
		if template, runsPods := workload.Template(p.After.Fields); runsPods && p.Before != nil && (p.Differs() || len(changed) > 0) {
			p.judgeRollout(template, changed)
		}
	}
}

func (p *Pair) judgeRollout(template manifest.Path, changed map[configKey]*Pair) {
	if len(template) == 0 {
		template = manifest.Path{"spec"}
	}
	edits := slices.DeleteFunc(slices.Clone(p.Fields), func(f Field) bool {
		return len(f.At) < len(template) || !slices.Equal(f.At[:len(template)], template)
	})
	stale, consequences := p.findConfigs(changed)
	rollout, reasons := changes.RollsOut, p.templateReasons(edits, template.Dotted())
	switch held := heldBack(p.After); {
	case p.Refusal != "":
		rollout, reasons = changes.RolloutFails, append(reasons, p.Refusal)
	case p.After.Kind() == "CronJob":
		rollout, reasons = changes.NextRun, append(reasons, stale...)
	case len(edits) > 0 && held != "":
		rollout, reasons, p.Stays = changes.NoRestart, append(reasons, held), ": "+held
	case len(edits) == 0 && len(stale) > 0:
		rollout, reasons, p.Stays = changes.NoRestart, consequences, ", though "+stale[0]
	}
	if len(reasons) > 0 {
		p.Rollout, p.Reasons = rollout, reasons
	}
}

// heldBack says why a new template would not replace running Pods.
func heldBack(o *Object) string {
	switch spec := o.Fields["spec"]; {
	case o.Kind() == "ReplicaSet" || o.Kind() == "ReplicationController":
		return "a " + o.Kind() + " uses its template only for new Pods"
	case manifest.Text(spec, "updateStrategy", "type") == "OnDelete":
		return "its update strategy is OnDelete"
	case manifest.Get(spec, "paused") == true:
		return "it is paused"
	}
	return ""
}

// findConfigs fills in Configs. It words those that change and get no new name, alone and with what follows from that.
func (p *Pair) findConfigs(changed map[configKey]*Pair) (stale, consequences []string) {
	for _, use := range workload.Uses(p.After.Fields) {
		config := changed[configKey{use.Kind, p.After.Namespace, use.Name}]
		if config == nil {
			continue
		}
		isRead := use.Key == "" || slices.ContainsFunc(config.Keys, func(key Field) bool { return key.At[1] == use.Key })
		text, consequence := use.Kind+" "+use.Name+" changes under the same name", ": running Pods keep their old environment"
		switch {
		case config.IsRenamed() && use.Name == config.After.Name():
			p.Configs = append(p.Configs, config)
			continue
		case use.How == "imagePullSecrets", config.Refusal != "", !isRead:
			continue
		case use.Name != config.After.Name():
			text, consequence = use.Kind+" "+use.Name+" changes, and the reference to it is not rewritten", ""
		case use.How == "volumes":
			consequence = ": mounted files are refreshed in time, except through subPath, and the program must read them again"
		}
		if !slices.Contains(consequences, text+consequence) {
			stale, consequences, p.Configs = append(stale, text), append(consequences, text+consequence), append(p.Configs, config)
		}
	}
	return stale, consequences
}

// follows returns the generated object whose new suffix a field takes, or nil.
func (p *Pair) follows(f Field) *Pair {
	at := slices.IndexFunc(p.Configs, func(config *Pair) bool { return config.IsRenamed() && f.After == config.After.Name() })
	if at < 0 {
		return nil
	}
	return p.Configs[at]
}

func (p *Pair) templateReasons(edits []Field, template string) (reasons []string) {
	var others []string
	for _, edit := range edits {
		reason := ""
		if config := p.follows(edit); config != nil {
			reason = fmt.Sprintf("%s %s becomes %s", config.After.Kind(), config.Before.Name(), config.After.Name())
		} else if image := manifest.Text(edit.After); strings.HasSuffix(edit.Name, ".image") && edit.Before != nil && image != "" {
			reason = credential.MaskShapes(fmt.Sprintf("the image %v becomes %s", edit.Before, image))
		} else {
			others = append(others, cmp.Or(strings.TrimPrefix(strings.TrimPrefix(edit.Name, template+"."), "spec."), edit.Name))
		}
		if reason != "" && !slices.Contains(reasons, reason) {
			reasons = append(reasons, reason)
		}
	}
	if len(others) > 0 {
		reasons = append(reasons, "its Pod template changes at "+spelling.List(others))
	}
	return reasons
}
