// Package rest has the type that Helm's lookup would reach a cluster with. genscope never gives it one.
package rest

// Config says nothing.
type Config struct{}
