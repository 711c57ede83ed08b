// Package snapshot holds what a result of the lab shows of its cluster.
package snapshot

// Event is one thing that a controller did, or pointedly did not do, and why.
type Event struct {
	Actor  string `json:"actor"`  // ReplicaSet web-5d9c7b6f4
	Action string `json:"action"` // released Pod web-5d9c7b6f4-x2v9q
	Reason string `json:"reason"` // it no longer matches the selector: app is held, not web
}

// State sums the cluster up without any generated name, so that it can be compared with a real one.
type State struct {
	Pods        map[string]int               `json:"pods"`        // by label set, without pod-template-hash
	Unowned     int                          `json:"unowned"`     // Pods with no controller
	ReplicaSets map[string][]int             `json:"replicaSets"` // by Deployment: the replicas of each, ascending
	Endpoints   map[string]int               `json:"endpoints"`   // by Service
	ConfigMaps  []string                     `json:"configMaps"`
	Secrets     []string                     `json:"secrets"`
	Env         map[string]map[string]string `json:"env" conceal:"never"` // by Deployment: what its oldest started Pod started with
}

// Picture is the cluster as a page draws it. It holds no value from a Secret.
type Picture struct {
	Deployments []DeploymentView `json:"deployments"`
	ReplicaSets []ReplicaSetView `json:"replicaSets"` // those with no owner
	Pods        []PodView        `json:"pods"`        // those with no owner
	Services    []ServiceView    `json:"services"`
	Sources     []SourceView     `json:"sources"` // ConfigMaps, then Secrets
	Nodes       []NodeView       `json:"nodes"`
}

// NodeView is a Node in a [Picture].
type NodeView struct {
	Name     string            `json:"name"`
	Labels   map[string]string `json:"labels"`
	Taints   []string          `json:"taints"` // as kubectl taint takes them
	Cordoned bool              `json:"cordoned,omitempty"`
	Pods     int               `json:"pods"`
	Plain    bool              `json:"plain,omitempty"` // the cluster began with it, and it is unchanged
}

// DeploymentView is a Deployment in a [Picture].
type DeploymentView struct {
	Name        string           `json:"name"`
	Selector    string           `json:"selector"`
	Replicas    int              `json:"replicas"`
	Ready       int              `json:"ready"`
	Stalled     string           `json:"stalled,omitempty"` // why its rollout is not complete
	ReplicaSets []ReplicaSetView `json:"replicaSets"`       // the latest revision first
}

// ReplicaSetView is a ReplicaSet in a [Picture].
type ReplicaSetView struct {
	Name     string    `json:"name"`
	Selector string    `json:"selector"`
	Replicas int       `json:"replicas"`
	Revision int       `json:"revision,omitempty"`
	Current  bool      `json:"current,omitempty"` // it has its Deployment's template
	Uses     []UseView `json:"uses"`
	Pods     []PodView `json:"pods"`
}

// UseView is a ConfigMap or Secret that a Pod template names.
type UseView struct {
	Kind    string `json:"kind"`
	Name    string `json:"name"`
	Missing bool   `json:"missing,omitempty"` // it is needed, and does not exist
}

// PodView is a Pod in a [Picture].
type PodView struct {
	Name    string            `json:"name"`
	Labels  map[string]string `json:"labels"`
	Status  string            `json:"status"`
	Node    string            `json:"node,omitempty"`
	Waiting string            `json:"waiting,omitempty"` // why it is not ready
	Env     []Variable        `json:"env"`
	Stale   bool              `json:"stale,omitempty"` // a Pod that started now would have another environment
	New     bool              `json:"new,omitempty"`   // the last step created it
}

// ServiceView is a Service in a [Picture].
type ServiceView struct {
	Name      string   `json:"name"`
	Selector  string   `json:"selector"`
	Endpoints []string `json:"endpoints"` // names of Pods
	Trail     []int    `json:"trail"`     // how their number moved during the last step
}

// SourceView is a ConfigMap or Secret in a [Picture].
type SourceView struct {
	Kind      string     `json:"kind"`
	Name      string     `json:"name"`
	Immutable bool       `json:"immutable,omitempty"`
	Data      []Variable `json:"data"`
}

// Variable is one entry in a container's environment.
type Variable struct {
	Name   string `json:"name"`
	Value  string `json:"value" conceal:"Name"` // "" if it is from a Secret
	Source string `json:"source,omitempty"`     // ConfigMap settings
	Secret bool   `json:"secret,omitempty"`
}
