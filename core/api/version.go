package api

// The release of genscope, and of each real tool whose answers it gives.
const (
	Version           = "0.1.0"
	ArgoCDVersion     = "3.5.1"
	KustomizeVersion  = "5.8.1"
	HelmVersion       = "4.2.1"
	KubernetesVersion = "1.34"
)
