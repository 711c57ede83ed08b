package schema

import "maps"

// Fill returns own with its empty parts taken from base, as mergo fills one struct from another: structs and maps join,
// and anything else is taken whole from one side. Both come from [Type.Read], and neither is changed.
func (t *Type) Fill(own, base any) any {
	switch {
	case base == nil:
		return own
	case own == nil, t.Kind != Any && IsZero(own) && t.Kind != Struct:
		return base
	case t.Kind != Struct && t.Kind != Map:
		return own
	}
	filled := maps.Clone(own.(map[string]any))
	for key, value := range base.(map[string]any) {
		filled[key] = t.At(key).Fill(filled[key], value)
	}
	return filled
}
