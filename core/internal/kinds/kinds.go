// Package kinds knows Kubernetes 1.34's own kinds: which versions are served, their scopes, their fields, and what the
// API server does to an object that it stores.
//
// table.txt is generated from k8s.io/api, which is too large to link. That has no defaults or immutable fields, so
// rules.go lists those.
package kinds

import (
	"cmp"
	"slices"
	"strings"
)

//go:generate go run ./generate

// Scope says whether a kind's objects are in a namespace.
type Scope int

// The scopes.
const (
	UnknownScope Scope = iota // the kind is not one of Kubernetes' own
	Namespaced
	ClusterScoped
)

// Kind is one version of one of Kubernetes' own kinds.
type Kind struct {
	APIVersion, Name string
	Scope            Scope
	Served           bool   // by default; an alpha or beta version that is not removed can be turned on
	RemovedIn        string // the release that stopped serving it, or ""
	Type             *Type  // never nil; where k8s.io/api does not have the kind's fields, only metadata is known
}

// Group returns the group of an apiVersion: "" for v1.
func Group(apiVersion string) string { return apiVersion[:max(0, strings.IndexByte(apiVersion, '/'))] }

// Versions returns every version of the kinds with that name, those that are served first.
func Versions(name string) []*Kind { return load().byName[name] }

// Find returns a version of a kind, or nil.
func Find(apiVersion, name string) *Kind {
	for _, k := range Versions(name) {
		if k.APIVersion == apiVersion {
			return k
		}
	}
	return nil
}

// Served returns the kinds that a cluster serves by default, in order of apiVersion and name.
func Served() []*Kind { return load().served }

// ScopeOf returns the scope of a kind in any of its versions.
func ScopeOf(group, name string) Scope {
	for _, k := range Versions(name) {
		if Group(k.APIVersion) == group {
			return k.Scope
		}
	}
	return UnknownScope
}

// APIVersions returns each "group/version" and "group/version/Kind" that a cluster serves by default, sorted.
func APIVersions() []string {
	var versions []string
	for _, k := range Served() {
		versions = append(versions, k.APIVersion, k.APIVersion+"/"+k.Name)
	}
	slices.Sort(versions)
	return slices.Compact(versions)
}

// Of returns the kind that an object means to be, even if its apiVersion is missing, wrong or no longer served. It
// returns nil for any other object, such as Knative's Service.
func Of(object map[string]any) *Kind {
	name, _ := object["kind"].(string)
	apiVersion, _ := object["apiVersion"].(string)
	group, versions := Group(apiVersion), Versions(name)
	// A custom resource's group must have a dot.
	if len(versions) == 0 || strings.Contains(group, ".") && ScopeOf(group, name) == UnknownScope {
		return nil
	}
	return cmp.Or(Find(apiVersion, name), versions[0])
}

// BuiltIn returns the name of the kind that [Of] finds, or "".
func BuiltIn(object map[string]any) string {
	if k := Of(object); k != nil {
		return k.Name
	}
	return ""
}

// TypeOf returns an object's type. Of a kind that is not Kubernetes' own, only metadata is known.
func TypeOf(object map[string]any) *Type {
	if k := Of(object); k != nil {
		return k.Type
	}
	return MetadataOnly()
}

// MetadataOnly returns the type that every object has.
func MetadataOnly() *Type { return load().metadataOnly }
