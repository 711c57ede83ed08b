package repository

import (
	"cmp"

	"github.com/genscope/genscope/core/internal/source"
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
	c.named[source.Identity(url)] = checkout
}

// IsEmpty says whether no repository is available.
func (c *Catalog) IsEmpty() bool { return c.fallback == nil && len(c.named) == 0 }

// Find returns the checkout for a URL, or nil.
func (c *Catalog) Find(url string) *Repository {
	if len(c.named) == 0 {
		return c.fallback
	}
	return cmp.Or(c.named[source.Identity(url)], c.fallback)
}
