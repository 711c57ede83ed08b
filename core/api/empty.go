package api

import "reflect"

// FillEmpty makes the lists of a result empty and not nil, as [Engine] sends them.
func FillEmpty(result any) { fillEmpty(reflect.ValueOf(result)) }

// fillEmpty replaces nil slices and maps in a result's structs with empty ones, so that JSON clients never meet null
// where the type says list. Free-form values are left alone, since there null is data.
func fillEmpty(value reflect.Value) {
	switch value.Kind() {
	case reflect.Pointer:
		fillEmpty(value.Elem())
	case reflect.Struct:
		for i := range value.NumField() {
			if field := value.Field(i); field.CanSet() {
				fillEmpty(field)
			}
		}
	case reflect.Map:
		if value.IsNil() {
			value.Set(reflect.MakeMap(value.Type()))
		}
	case reflect.Slice:
		switch element := value.Type().Elem().Kind(); {
		case element == reflect.Uint8:
		case value.IsNil():
			value.Set(reflect.MakeSlice(value.Type(), 0, 0))
		case element == reflect.Struct || element == reflect.Pointer || element == reflect.Slice:
			for i := range value.Len() {
				fillEmpty(value.Index(i))
			}
		}
	}
}
