// Package dynamic has the names that Helm's lookup is compiled against. genscope never gives it a cluster.
package dynamic

import (
	"context"
	"errors"

	"k8s.io/client-go/rest"
)

type content interface{ UnstructuredContent() map[string]any }

// ResourceInterface is never implemented.
type ResourceInterface interface {
	Get(ctx context.Context, name string, options any) (content, error)
	List(ctx context.Context, options any) (content, error)
}

// NamespaceableResourceInterface is never implemented.
type NamespaceableResourceInterface interface {
	ResourceInterface
	Namespace(string) ResourceInterface
}

// Client is never made.
type Client interface {
	Resource(any) NamespaceableResourceInterface
}

// NewForConfig always fails.
func NewForConfig(*rest.Config) (Client, error) { return nil, errors.ErrUnsupported }
