package manifest

import "slices"

// Piece says that an object, or what is Below a path of it, stands At a path of another.
type Piece struct {
	At, Below Path
	Of        *Object
}

// Assemble returns an object whose positions lead into the text of its pieces. A path is looked up in the last piece
// that holds it, and one that none holds leads to the start of the first.
func Assemble(fields map[string]any, pieces ...Piece) *Object {
	return (&Object{document: pieces[0].Of.document, path: pieces[0].Of.path, pieces: pieces}).withFields(fields)
}

// Follows says whether the object is a later item of the bare list that holds another.
func (o *Object) Follows(other *Object) bool {
	return o.document == other.document && len(o.path) == 1 && len(other.path) == 1
}

// locate returns the document in which a path of the object is written, and the path there.
func (o *Object) locate(path []any) (*document, []any) {
	if o.pieces == nil {
		return o.document, slices.Concat(o.path, path)
	}
	for _, piece := range slices.Backward(o.pieces) {
		if len(path) >= len(piece.At) && slices.Equal(path[:len(piece.At)], piece.At) {
			return piece.Of.locate(piece.Below.Then(path[len(piece.At):]...))
		}
	}
	return o.document, o.path
}
