// Package discovery has the names that Helm's lookup is compiled against. genscope never gives it a cluster.
package discovery

import (
	"errors"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/rest"
)

// Client is never made.
type Client interface {
	ServerResourcesForGroupVersion(string) (*metav1.APIResourceList, error)
}

// NewDiscoveryClientForConfig always fails.
func NewDiscoveryClientForConfig(*rest.Config) (Client, error) { return nil, errors.ErrUnsupported }
