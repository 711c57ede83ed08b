// Package kubernetes is imported by Helm only to have client-go's version among the build information.
package kubernetes
