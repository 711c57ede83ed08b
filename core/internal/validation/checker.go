package validation

import (
	"encoding/json"
	"slices"
	"strconv"
	"strings"

	"github.com/genscope/genscope/core/internal/kinds"
	"github.com/genscope/genscope/core/internal/match"
)

// maxProblems keeps the answer short for an object with a great many faults.
const maxProblems = 20

// checker collects the problems of one object.
type checker struct {
	written            node
	root, previous     node // as stored
	isUpdate           bool
	lenient            bool // as Check is, and Admit is not
	problems, deferred []Problem
}

// checks has what is checked of each of the API's types, wherever in an object it is.
var checks = map[string]func(*checker, node){
	"meta.LabelSelector":                     (*checker).labelSelector,
	"core.ScopedResourceSelectorRequirement": (*checker).scopeRequirement,
	"core.TopologySelectorLabelRequirement":  (*checker).topologyRequirement,
	"rbac.AggregationRule":                   (*checker).aggregationRule,
	"admissionregistration.ParamRef":         (*checker).paramRef,

	"core.Pod":             (*checker).podUpdate,
	"core.PodTemplateSpec": (*checker).template,
	"core.PodSpec":         (*checker).podSpec,
	"core.Container":       (*checker).container,
	"core.ContainerPort":   (*checker).containerPort,

	"core.NodeSelector":             (*checker).nodeSelector,
	"core.PreferredSchedulingTerm":  (*checker).preferredNodes,
	"core.PodAffinityTerm":          (*checker).podAffinityTerm,
	"core.WeightedPodAffinityTerm":  (*checker).weight,
	"core.TopologySpreadConstraint": (*checker).spread,
	"core.Toleration":               (*checker).toleration,
	"core.Taint":                    (*checker).taint,
	"node.Scheduling":               (*checker).nodeLabels,

	"apps.DeploymentSpec":            (*checker).deployment,
	"apps.DeploymentStrategy":        (*checker).strategy,
	"apps.ReplicaSetSpec":            (*checker).deployment,
	"apps.StatefulSetSpec":           (*checker).statefulSet,
	"apps.DaemonSetSpec":             (*checker).daemonSet,
	"core.ReplicationControllerSpec": (*checker).replicationController,
	"batch.Job":                      (*checker).job,
	"batch.JobTemplateSpec":          (*checker).jobTemplate,
	"policy.PodDisruptionBudgetSpec": (*checker).budget,

	"core.ServiceSpec":             (*checker).service,
	"core.ServicePort":             (*checker).servicePort,
	"networking.NetworkPolicySpec": (*checker).policyTypes,
	"networking.NetworkPolicyPeer": (*checker).peer,
	"networking.NetworkPolicyPort": (*checker).policyPort,
	"networking.IPBlock":           (*checker).ipBlock,

	"core.ConfigMap":                     (*checker).configMap,
	"core.Secret":                        (*checker).secret,
	"core.PersistentVolumeClaimSpec":     (*checker).claim,
	"core.PersistentVolumeClaimTemplate": (*checker).claimTemplate,
	"core.PersistentVolumeSpec":          (*checker).volume,
}

// The API server does not look at the selector of a metric, and drops a trust bundle, which is not turned on.
var unchecked = []string{"autoscaling/v2.MetricIdentifier", "core.ClusterTrustBundleProjection"}

// visit runs the checks of a value and of all that is in it.
func (c *checker) visit(t *kinds.Type, n node) {
	if len(c.problems) == maxProblems || slices.Contains(unchecked, t.Name) {
		return
	}
	if check := checks[t.Name]; check != nil {
		check(c, n)
	}
	if t.Form == kinds.List && t.Item.Form == kinds.Struct {
		for _, item := range n.items() {
			c.visit(t.Item, item)
		}
	}
	fields, _ := n.value.(map[string]any)
	for _, field := range t.Fields {
		isThere := fields[field.Name] != nil || field.Type.Form == kinds.Struct && !field.Pointer
		if isThere && (field.Type.Form == kinds.Struct || field.Type.Form == kinds.List) && field.Name != "status" {
			c.visit(field.Type, n.at(field.Name))
		}
	}
}

func (c *checker) add(p Problem) {
	list := &c.problems
	if c.isFilledInLater(p) {
		list = &c.deferred
	}
	if len(*list) < maxProblems && !slices.ContainsFunc(*list, func(q Problem) bool {
		return q.Message == p.Message && slices.Equal(q.Field, p.Field)
	}) {
		*list = append(*list, p)
	}
}

// isFilledInLater reports whether the text at fault is not yet what the API server will be given.
func (c *checker) isFilledInLater(p Problem) bool {
	text := c.written.at(p.Field...).text()
	if p.InKey {
		text, _ = p.Field[len(p.Field)-1].(string)
	}
	return c.lenient && match.IsFilledInLater(text)
}

// isLeftOut reports whether a file has only sketched an object, without this part.
func (c *checker) isLeftOut(part node) bool {
	return c.lenient && c.written.at(part.path...).value == nil
}

// report adds a problem that the API server reports at the very place where it is written.
func (c *checker) report(cause Cause, at node, complaint, hint string) {
	c.reportAs(cause, at, at.String(), complaint, hint)
}

func (c *checker) reportAs(cause Cause, at node, shownAs, complaint, hint string) {
	c.add(Problem{Cause: cause, Message: shownAs + ": " + complaint, Hint: hint, Field: at.path})
}

// reasons reports what one of apimachinery's checks found wrong with a value.
func (c *checker) reasons(cause Cause, at node, reasons []string, hint string) {
	for _, reason := range reasons {
		c.report(cause, at, invalid(at.value, match.InServerWords(reason)), hint)
	}
}

// oneOf checks a field that has a few possible values.
func (c *checker) oneOf(at node, values ...string) { c.oneOfAs(at, at.String(), values...) }

func (c *checker) oneOfAs(at node, shownAs string, values ...string) {
	if slices.Contains(values, at.text()) {
		return
	}
	hint := "Write one of those."
	for _, value := range values {
		if strings.EqualFold(value, at.text()) {
			hint = "Case matters: write " + value + "."
		}
	}
	c.reportAs(InvalidField, at, shownAs, unsupported(strconv.Quote(at.text()), values...), hint)
}

// unique reports each item whose name an earlier one has.
func (c *checker) unique(items []node) {
	seen := map[string]bool{}
	for _, item := range items {
		name := item.at("name")
		if seen[name.text()] && name.text() != "" {
			c.report(InvalidField, name, "Duplicate value: "+strconv.Quote(name.text()), "Give each a name of its own.")
		}
		seen[name.text()] = true
	}
}

// before returns the previous version's value at the same path.
func (c *checker) before(n node) node { return c.previous.at(n.path...) }

const (
	required = "Required value"
	// goStruct stands for a value that the API server prints as one of its Go structs.
	goStruct = "{…}"
)

func unsupported(written string, values ...string) string {
	return "Unsupported value: " + written + `: supported values: "` + strings.Join(values, `", "`) + `"`
}

func invalid(value any, reason string) string {
	if reason == "" {
		return "Invalid value: " + printed(value)
	}
	return "Invalid value: " + printed(value) + ": " + reason
}

func printed(value any) string {
	if text, isText := value.(string); isText {
		return strconv.Quote(text)
	}
	written, _ := json.Marshal(value) // values come from JSON
	return string(written)
}
