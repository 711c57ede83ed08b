package manifest

import "github.com/genscope/genscope/core/api"

// Origin finds the text behind an object that a tool has built.
type Origin interface {
	// Written returns an object that has the same value as the built one has at a path, and where; or nil.
	Written(path Path) (*Object, Path)
	// Near returns the line that comes closest. It has no column, so that no fix is made there.
	Near(path Path) api.Position
}

// Built returns an object that a tool has made from a file.
func Built(fields map[string]any, file string, origin Origin) *Object {
	return (&Object{document: &document{start: api.Position{File: file}}, origin: origin}).withFields(fields)
}

// IsBuilt says whether the object comes from [Built].
func (o *Object) IsBuilt() bool { return o.origin != nil }

// position applies find to the document that holds the text at a path.
func (o *Object) position(path Path, find func(*document, []any) api.Position) api.Position {
	if o.origin == nil {
		return find(o.locate(path))
	}
	if written, at := o.origin.Written(path); written != nil {
		return written.position(at, find)
	}
	return o.origin.Near(path)
}
