package paste

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/genscope/genscope/core/api"
	"github.com/genscope/genscope/core/internal/manifest"
	"github.com/genscope/genscope/core/internal/match"
)

const shellWord = `(?:'[^']*'|"[^"]*"|\\.|[^\s'"|;&])+`

var (
	command      = regexp.MustCompile(`^\s*(?:\S*[$%#>❯] +)?(?:sudo +)?(?:kubectl|k|oc|kubecolor|argocd|stern) (?:\\\n|.)*`)
	selectorFlag = regexp.MustCompile(`\s(?:-l[= ]? *|--selector[= ] *)(` + shellWord + `)`)
	fieldFlag    = regexp.MustCompile(`\s--field-selector[= ] *(` + shellWord + `)`)
	unquote      = strings.NewReplacer(`'`, "", `"`, "", `\`, "")
	variable     = regexp.MustCompile(`^[A-Z][A-Z0-9_]*=|(?i)(?:pass|token|secret|key)\w*=`)
)

// selectorsIn finds the selectors of a kubectl command, or a selector alone, and returns the text that follows.
func selectorsIn(w *api.Workspace, text string) (labels, fields, rest string) {
	if line := command.FindString(text); line != "" {
		value := func(flag *regexp.Regexp) string {
			if all := flag.FindAllStringSubmatch(strings.ReplaceAll(line, "\\\n", " "), -1); all != nil {
				return unquote.Replace(all[len(all)-1][1]) // as in kubectl, the last one counts
			}
			return ""
		}
		return value(selectorFlag), value(fieldFlag), text[len(line):]
	}
	alone := strings.TrimSpace(text)
	if len(alone) > 64<<10 {
		return "", "", text
	}
	if !strings.Contains(alone, "\n") && strings.ContainsAny(alone, "=!(") && !variable.MatchString(alone) {
		if _, err := match.Parse(alone); err == nil {
			return alone, "", ""
		}
	}
	if objects := manifest.Read(w, api.File{Text: text}).Objects; len(objects) == 1 && isSelector(objects[0].Fields) {
		return strings.TrimSpace(dedent(text)), "", ""
	}
	return "", "", text
}

func isSelector(fields map[string]any) bool {
	for key := range fields {
		if len(fields) == 1 && (key == "selector" || key == "nodeSelectorTerms" || strings.HasSuffix(key, "Selector")) {
			return true
		} else if key != "matchLabels" && key != "matchExpressions" {
			return false
		}
	}
	return len(fields) > 0
}

type tableKind struct{ kind, apiVersion, columns string }

// The first whose columns follow NAME is taken.
var tableKinds = []tableKind{
	{"Pod", "v1", "READY STATUS"}, {"Service", "v1", "TYPE CLUSTER-IP"}, {"Deployment", "apps/v1", "READY UP-TO-DATE"},
	{"DaemonSet", "apps/v1", "DESIRED CURRENT READY UP-TO-DATE"}, {"ReplicaSet", "apps/v1", "DESIRED CURRENT READY"},
	{"StatefulSet", "apps/v1", "READY AGE"}, {"Node", "v1", "STATUS ROLES"}, {"Namespace", "v1", "STATUS AGE"},
	{"Secret", "v1", "TYPE DATA"}, {"ConfigMap", "v1", "DATA AGE"}, {"Job", "batch/v1", "STATUS COMPLETIONS"},
	{"Job", "batch/v1", "COMPLETIONS"}, {"CronJob", "batch/v1", "SCHEDULE"}, {"Ingress", "networking.k8s.io/v1", "CLASS HOSTS"},
	{"PersistentVolumeClaim", "v1", "STATUS VOLUME"}, {"Object", "v1", ""},
}

// objectsOfTable writes the rows of kubectl get --show-labels as objects. It returns "" for any other text.
func objectsOfTable(text string) string {
	var objects []string
	var header []string
	for line := range strings.Lines(text) {
		cells := strings.Fields(line)
		switch at := slices.Index(cells, "NAME"); {
		case at >= 0 && at < 2 && cells[len(cells)-1] == "LABELS":
			header = cells
		case len(cells) == 0 || command.MatchString(line) || fenceLine.MatchString(strings.TrimSpace(line)):
		case header == nil:
			return ""
		case len(cells) > slices.Index(header, "NAME")+1:
			objects = append(objects, objectOfRow(header, cells))
		}
	}
	if objects == nil {
		return ""
	}
	return "# From a table of kubectl get --show-labels, which has only names and labels.\n" + strings.Join(objects, "---\n")
}

func objectOfRow(header, cells []string) string {
	at := slices.Index(header, "NAME")
	columns := strings.Join(header[at+1:], " ")
	kind := tableKinds[slices.IndexFunc(tableKinds, func(k tableKind) bool { return strings.HasPrefix(columns, k.columns) })]
	name := cells[at][strings.LastIndexByte(cells[at], '/')+1:]
	text := fmt.Sprintf("apiVersion: %s\nkind: %s\nmetadata:\n  name: %s\n", kind.apiVersion, kind.kind, scalar(name))
	if at > 0 {
		text += "  namespace: " + scalar(cells[0]) + "\n"
	}
	labels := map[string]string{}
	for pair := range strings.SplitSeq(cells[len(cells)-1], ",") {
		if key, value, isPair := strings.Cut(pair, "="); isPair {
			labels[key] = value
		}
	}
	if len(labels) > 0 {
		text += "  labels:\n"
	}
	for _, key := range slices.Sorted(maps.Keys(labels)) {
		text += fmt.Sprintf("    %s: %s\n", scalar(key), scalar(labels[key]))
	}
	if kind.kind == "Secret" && labels[clusterLabel] == "cluster" {
		text += fmt.Sprintf("stringData: # the table has neither, so these are made up\n  name: %s\n  server: %s\n", scalar(name), scalar("https://"+name+".invalid"))
	}
	return text
}

var (
	plainWord = regexp.MustCompile(`^[A-Za-z][\w./-]*$`)
	yamlWord  = regexp.MustCompile(`^(?i:y|n|yes|no|on|off|true|false|null)$`)
)

func scalar(text string) string {
	if plainWord.MatchString(text) && !yamlWord.MatchString(text) {
		return text
	}
	return strconv.Quote(text)
}
