package repository

import (
	"cmp"
	"strings"
)

// Catalog finds the checkout for a repository's URL.
type Catalog struct {
	named    map[string]*Repository
	fallback *Repository
}

// Add lets a checkout stand for a URL or, if that is empty, for every URL that no other stands for.
func (c *Catalog) Add(url string, checkout *Repository) {
	if url == "" {
		c.fallback = checkout
		return
	}
	if c.named == nil {
		c.named = map[string]*Repository{}
	}
	c.named[Identity(url)] = checkout
}

// IsEmpty says whether no repository is at hand.
func (c *Catalog) IsEmpty() bool { return c.fallback == nil && len(c.named) == 0 }

// Find returns the checkout for a URL, or nil.
func (c *Catalog) Find(url string) *Repository {
	if len(c.named) == 0 {
		return c.fallback
	}
	return cmp.Or(c.named[Identity(url)], c.fallback)
}

// Identity reduces a URL to its host and path, so that its HTTPS and SSH spellings are equal. It holds no password.
func Identity(url string) string {
	url = strings.ToLower(strings.TrimSpace(url))
	_, rest, hasScheme := strings.Cut(url, "://")
	if !hasScheme {
		rest = strings.Replace(url, ":", "/", 1) // git@host:path
	}
	host, at, _ := strings.Cut(rest, "/")
	host, _, _ = strings.Cut(host[strings.LastIndexByte(host, '@')+1:], ":")
	return strings.TrimSuffix(strings.TrimRight(host+"/"+strings.TrimLeft(at, "/"), "/"), ".git")
}
