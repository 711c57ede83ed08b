package api

import (
	"cmp"
	"fmt"
)

// Limits bounds the work of one request. A zero field takes the default that docs/limits.md gives. Work is counted and
// never timed, so that every shell refuses the same inputs.
type Limits struct {
	InputBytes    int `json:"inputBytes,omitempty"`    // all files together
	Files         int `json:"files,omitempty"`         // on one side of a request
	Documents     int `json:"documents,omitempty"`     // YAML documents on one side
	YAMLNodes     int `json:"yamlNodes,omitempty"`     // values in one YAML document, with aliases expanded
	OutputBytes   int `json:"outputBytes,omitempty"`   // what one operation renders or builds
	ParameterSets int `json:"parameterSets,omitempty"` // rows from the generators of one request
	TemplateWork  int `json:"templateWork,omitempty"`  // steps and bytes that templates may spend
	Resources     int `json:"resources,omitempty"`     // objects in one Kustomize build
	Pods          int `json:"pods,omitempty"`          // Pods in the lab
}

// Each tool holds the defaults of the limits that only it reads.
func (l Limits) withDefaults() Limits {
	l.InputBytes = cmp.Or(l.InputBytes, 64<<20)
	l.Files = cmp.Or(l.Files, 50_000)
	l.Documents = cmp.Or(l.Documents, 100_000)
	l.YAMLNodes = cmp.Or(l.YAMLNodes, 1_000_000)
	l.OutputBytes = cmp.Or(l.OutputBytes, 64<<20)
	return l
}

func (w *Workspace) pastLimits() []Diagnostic {
	for _, side := range []*Workspace{w, w.Before()} {
		size := 0
		for _, file := range side.files {
			size += len(file.Text) + len(file.Base64)
		}
		switch {
		case len(side.files) > w.limits.Files:
			return tooMuchInput(fmt.Sprintf("%d files", len(side.files)), w.limits.Files)
		case size > w.limits.InputBytes:
			return tooMuchInput(fmt.Sprintf("%d bytes", size), w.limits.InputBytes)
		}
	}
	return nil
}

func tooMuchInput(amount string, limit int) []Diagnostic {
	return []Diagnostic{{
		Severity: Error,
		Code:     CodeLimitExceeded,
		Message:  fmt.Sprintf("the input has %s, and the limit is %d", amount, limit),
		Hint:     "Give only the folder that holds the manifests.",
	}}
}
