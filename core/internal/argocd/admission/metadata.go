package admission

import (
	"fmt"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation"

	"github.com/genscope/genscope/core/api"
	"github.com/genscope/genscope/core/internal/argocd/cluster"
	"github.com/genscope/genscope/core/internal/manifest"
)

// The codes of an Application that the API server refuses.
const (
	CodeInvalidName  api.Code = "invalid-application-name"
	CodeInvalidLabel api.Code = "invalid-application-label"
)

// RefusalOfName returns what the API server says of an Application's name, or "" if it takes it.
func RefusalOfName(name string) string {
	if isPlainName(name) {
		return ""
	}
	if name == "" {
		return "resource name may not be empty"
	}
	if faults := validation.IsDNS1123Subdomain(name); len(faults) > 0 {
		return refusal(name, fmt.Sprintf("metadata.name: Invalid value: %.300q: %s", name, faults[0]))
	}
	return ""
}

func invalidName(application Application) *finding {
	name := application.name()
	message := RefusalOfName(name)
	hint := "Use nameNormalized or basenameNormalized, or in a Go template pipe the value through normalize."
	switch {
	case message == "":
		return nil
	case name == "":
		hint = "Give the template a metadata.name whose parameters have values."
	case len(name) > validation.DNS1123SubdomainMaxLength:
		hint = "Shorten it: in a Go template, with trunc or slugify."
	case strings.Trim(name, "-.") != name:
		hint = "A parameter at its start or end is probably empty."
	}
	return &finding{Fault{CodeInvalidName, message}, []any{"metadata", "name"}, func() string { return application.refused() + hint }}
}

// isPlainName passes most names without the cost of Kubernetes' regular expression.
func isPlainName(name string) bool {
	isOdd := func(r rune) bool { return (r < 'a' || r > 'z') && (r < '0' || r > '9') && r != '-' }
	return name != "" && len(name) <= validation.DNS1123SubdomainMaxLength && strings.Trim(name, "-") == name && !strings.ContainsFunc(name, isOdd)
}

// invalidLabel reports the first bad label by key, or else the first bad annotation key.
func invalidLabel(application Application) *finding {
	for _, field := range [...]string{"labels", "annotations"} {
		var firstKey string
		var first error
		values := manifest.Map(application.Fields, "metadata", field)
		for key, value := range values {
			checkedKey, checkedValue := strings.ToLower(key), ""
			if field == "labels" {
				checkedKey = key
				checkedValue, _ = value.(string)
			}
			if err := cluster.CheckLabel(checkedKey, checkedValue); err != nil && (first == nil || key < firstKey) {
				firstKey, first = key, err
			}
		}
		if first == nil {
			continue
		}
		hint := "A key is a name of at most 63 letters, digits, -, _ and ., after an optional prefix/."
		if field == "labels" && cluster.CheckLabel(firstKey, "") == nil {
			hint = "Pipe the value through slugify in a Go template, or make it an annotation."
		}
		return &finding{
			Fault{CodeInvalidLabel, refusal(application.name(), fmt.Sprintf("metadata.%s: %v", field, first))},
			[]any{"metadata", field, firstKey},
			func() string { return application.refused() + hint },
		}
	}
	return nil
}

func refusal(name, cause string) string {
	return fmt.Sprintf("Application.argoproj.io %.300q is invalid: %s", name, cause)
}

func (a Application) refused() string {
	subject := "the Application"
	if a.Origin != "" {
		subject += " for " + a.Origin
	}
	return "The API server refuses " + subject + ", and until that is fixed the ApplicationSet deletes nothing. "
}
