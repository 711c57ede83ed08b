package budget

import "reflect"

// MaxDepth bounds the nesting of values and of a template's actions. In WebAssembly a stack overflow is fatal.
const MaxDepth = 200

const maxValues = 2_000_000

// Size is that of a value written out in full: a part that it holds twice counts twice.
type Size struct {
	Values int
	Bytes  int
	Depth  int
}

// Steps is the work of reading or printing that much.
func (s Size) Steps() int { return 4*s.Values + s.Bytes/2 }

// Measure returns the size of value. It stops early on one that is past a limit, so it ends on a cycle too.
func Measure(value any) Size {
	var size Size
	size.add(value, 0)
	return size
}

func (s *Size) add(value any, depth int) bool {
	s.Values, s.Depth = s.Values+1, max(s.Depth, depth)
	if s.Values > maxValues || depth > MaxDepth {
		return false
	}
	switch value := value.(type) {
	case nil, bool, int, int64, float64:
	case string:
		s.Bytes += len(value)
	case map[string]string:
		s.Values += len(value)
		for key, item := range value {
			s.Bytes += len(key) + len(item)
		}
	case map[string]any:
		for key, item := range value {
			if s.Bytes += len(key); !s.add(item, depth+1) {
				return false
			}
		}
	case []any:
		for _, item := range value {
			if !s.add(item, depth+1) {
				return false
			}
		}
	default:
		return s.addOther(reflect.ValueOf(value), depth)
	}
	return true
}

func (s *Size) addOther(value reflect.Value, depth int) bool {
	switch value = reflect.Indirect(value); value.Kind() {
	case reflect.Slice:
		for i := range value.Len() {
			if !s.add(value.Index(i).Interface(), depth+1) {
				return false
			}
		}
	case reflect.Struct: // a version, a time or a certificate
		for i := range value.NumField() {
			if field := value.Field(i); field.Kind() == reflect.String {
				s.Bytes += field.Len()
			}
		}
	}
	return true
}
