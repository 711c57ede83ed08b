package manifest

import (
	"github.com/genscope/genscope/core/api"
)

// Object is a map found in a file: a document, or an item of a List or of a bare array. While its document's text is
// unchanged a kept workspace returns the same *Object, so the pointer can key a cache; its positions may still move.
type Object struct {
	// Fields is the object as kubectl reads it: YAML 1.1 as JSON values, with numbers as int64 or float64. It is
	// shared between requests, so never change it. A Secret's credentials are still in it.
	Fields map[string]any

	kind, name string // asked for so often that the lookups are felt

	document *document
	path     []any
	pieces   []Piece // of one that was assembled
	origin   Origin  // of one that a tool built
}

// withFields completes an object.
func (o *Object) withFields(fields map[string]any) *Object {
	o.Fields, o.kind, o.name = fields, Text(fields, "kind"), Text(fields, "metadata", "name")
	return o
}

// Kind returns the object's kind, or "".
func (o *Object) Kind() string { return o.kind }

// APIVersion returns the object's apiVersion, or "".
func (o *Object) APIVersion() string { return o.Text("apiVersion") }

// Name returns metadata.name, or "".
func (o *Object) Name() string { return o.name }

// Namespace returns metadata.namespace, or "".
func (o *Object) Namespace() string { return o.Text("metadata", "namespace") }

// File returns the name of the file that holds the object.
func (o *Object) File() string { return o.document.start.File }

// Get returns the value at a path of map keys (string) and list indexes (int), or nil.
func (o *Object) Get(path ...any) any { return Get(o.Fields, path...) }

// Text returns the string at a path, or "" if something else is there.
func (o *Object) Text(path ...any) string { return Text(o.Fields, path...) }

// Map returns the map at a path, or nil.
func (o *Object) Map(path ...any) map[string]any { return Map(o.Fields, path...) }

// List returns the list at a path, or nil.
func (o *Object) List(path ...any) []any { return List(o.Fields, path...) }

// At returns where the value at a path is written: a scalar itself, or the key of a map or list. If the path does not
// exist it returns the nearest part that does. The first call on a document parses it again, so call it on demand.
func (o *Object) At(path ...any) api.Position {
	return o.position(path, (*document).valueAt)
}

// KeyAt is like At, but returns where the path's last key is written.
func (o *Object) KeyAt(path ...any) api.Position {
	return o.position(path, (*document).keyAt)
}

// Within returns where length bytes at offset of the string at a path are written, in any style of scalar.
func (o *Object) Within(offset, length int, path ...any) api.Position {
	return o.position(path, func(d *document, at []any) api.Position { return d.within(at, offset, length) })
}
