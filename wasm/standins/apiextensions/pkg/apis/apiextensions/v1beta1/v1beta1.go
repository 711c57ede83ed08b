// Package v1beta1 has what Helm needs to make its default list of API versions, which genscope does not use.
package v1beta1

// AddToScheme adds nothing.
func AddToScheme(any) error { return nil }
