// Package source is what the tools that render an Application's source have in common: their options, the objects that
// they give, and the store of what is remote. These types cross between modules and processes as JSON.
package source

import (
	"github.com/genscope/genscope/core/api"
	"github.com/genscope/genscope/core/internal/manifest"
)

// The private operations that render one source. Each gives an [Output].
const (
	KustomizeOp = "kustomize.source"
	HelmOp      = "helm.source"
	JsonnetOp   = "jsonnet.source"
)

// Setup is what every tool is told, whatever the source.
type Setup struct {
	Root        string // the repository, which nothing may leave; "" for a tree that the user named
	Store       Store
	KubeVersion string
	APIVersions []string
	HasCluster  bool // a chart is also told of the kinds that every cluster serves
	// Stable gives a chart's random functions fixed values, so that two renders can be compared.
	Stable bool
}

// Kustomize is a kustomization with an Application's overrides.
type Kustomize struct {
	Setup
	Dir          string
	BuildOptions string // flags of kustomize build
	Overrides    Overrides
	Partial      bool              // give the objects that can be built without what is not available
	Rendered     map[string]string // the files that hold the output of its plugins, by Kind/name
}

// Overrides are the edits that Argo CD makes to the top kustomization, with variables filled in.
type Overrides struct {
	NamePrefix, NameSuffix, Namespace string
	Images, Components                []string
	Replicas                          []Replica
	Patches                           []Fields
	CommonLabels, CommonAnnotations   map[string]string

	ForceCommonLabels, ForceCommonAnnotations   bool
	LabelWithoutSelector, LabelIncludeTemplates bool
	IgnoreMissingComponents                     bool
}

// Replica sets the replicas of the workloads of one name.
type Replica struct {
	Name  string
	Count any // a number, or its text
}

// Helm is one run of helm template.
type Helm struct {
	Setup
	Chart              string // a folder or an archive
	Release, Namespace string
	Values             []Values    // the weakest first
	Parameters         []Parameter // likewise

	SkipCRDs, SkipTests, SkipHooks, SkipSchema bool
	// ForKustomize asks for YAML in place of objects, and builds no dependencies, as Kustomize builds none.
	ForKustomize bool
}

// Values are a file's, or else written out.
type Values struct {
	File, Text string
	Field      string // the override that names them, for [Idle]
}

// Parameter is a --set, a --set-string or, with File, a --set-file.
type Parameter struct {
	Name, Value, File string
	ForceString       bool
	Field             string
}

// Jsonnet is one file to evaluate.
type Jsonnet struct {
	Setup
	File          string
	Paths         []string // where imports are looked for, the weakest first
	TLAs, ExtVars []Variable
}

// Variable is an argument of a Jsonnet program.
type Variable struct {
	Name, Value string
	Code        bool
}

// Output is what a tool made of a source. A tool that fails gives none. With an unmet [Need] it holds no objects.
type Output struct {
	Objects []Object `json:",omitempty"`
	YAML    string   `json:",omitempty"`
	Needs   []Need   `json:",omitempty"`
	Idle    []Idle   `json:",omitempty"`
	// Copied holds the values that the build took out of Secrets, and may have put in other objects or made keys of.
	Copied []string `json:",omitempty"`
	// Random holds, for YAML, the paths of the values that differ on each render, by Kind/name.
	Random map[string][]string `json:",omitempty"`
}

// Unmet returns the first thing that the source needs and that is not available, or nil.
func (o *Output) Unmet() *Need {
	for i := range o.Needs {
		if !o.Needs[i].AtHand {
			return &o.Needs[i]
		}
	}
	return nil
}

// ShowsSecrets keeps an answer exact. It is masked where it is shown.
func (Setup) ShowsSecrets() bool { return true }

// Idle is an override that changes nothing.
type Idle struct {
	Field         string // below the source's helm or kustomize, such as images/0
	Message, Hint string
}

// Fields is an object whose numbers come back from JSON as the manifest package reads them.
type Fields map[string]any

// UnmarshalJSON implements [json.Unmarshaler].
func (f *Fields) UnmarshalJSON(encoded []byte) error {
	value, err := manifest.Decode(string(encoded), api.Limits{YAMLNodes: len(encoded)})
	*f = manifest.Map(value)
	return err
}
