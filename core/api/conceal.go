package api

import (
	"fmt"
	"reflect"
	"strings"
	"sync"

	"github.com/genscope/genscope/core/internal/credential"
)

// Conceal notes credentials that an operation has met, so that its result and diagnostics show them nowhere.
func (w *Workspace) Conceal(credentials ...string) { w.session.known.Add(credentials...) }

// concealer is the last thing that every result passes. It masks the credentials in each text, in a copy, since a
// result shares memory with the workspace. A field's conceal tag says how the field is judged:
//
//	"never"   it stands in for a real tool's output, or is a file's own text
//	"always"  even the "never" fields below it are masked
//	"value"   it is a value or a manifest, in which keys can be read
//	"Name"    it is such a value, and the field Name holds its key or path
type concealer struct {
	known   *credential.Known
	always  bool
	isValue bool
	key     string
	judged  map[[2]string]string // short values by key and text, which a table repeats in every row
}

func conceal[T any](w *Workspace, value T) T {
	masked, _ := concealer{known: &w.session.known, judged: map[[2]string]string{}}.value(reflect.ValueOf(value))
	return masked.Interface().(T)
}

func (c concealer) text(text string) string {
	if c.isValue {
		last := strings.TrimSuffix(c.key, `"]`)
		last = last[strings.LastIndexByte(last, '"')+1:]
		if strings.HasSuffix(last, "value") && c.known.Has(text) {
			return credential.Mask
		}
		masked, known := c.judged[[2]string{last, text}]
		if !known {
			if masked = credential.MaskValue(last, text); len(text) < 200 && len(c.judged) < 50_000 {
				c.judged[[2]string{last, text}] = masked
			}
		}
		text = masked
	}
	return c.known.Mask(text)
}

func (c concealer) value(v reflect.Value) (_ reflect.Value, changed bool) {
	switch v.Kind() {
	case reflect.String:
		if v.Len() == 0 {
			break
		}
		if masked := c.text(v.String()); masked != v.String() {
			return reflect.ValueOf(masked).Convert(v.Type()), true
		}
	case reflect.Interface:
		if number := v.Elem(); number.IsValid() && (number.CanInt() || number.CanFloat()) && c.isValue {
			v = reflect.ValueOf(fmt.Sprint(number))
			return c.value(v)
		}
		return c.value(v.Elem())
	case reflect.Pointer:
		if masked, changed := c.value(v.Elem()); changed {
			pointer := reflect.New(masked.Type())
			pointer.Elem().Set(masked)
			return pointer, true
		}
	case reflect.Slice:
		return c.items(v)
	case reflect.Map:
		if v.Len() > 0 {
			return c.entries(v)
		}
	case reflect.Struct:
		return c.fields(v)
	}
	return v, false
}

func (c concealer) items(list reflect.Value) (_ reflect.Value, changed bool) {
	for i := 0; i < list.Len() && list.Type().Elem().Kind() != reflect.Uint8; i++ {
		if masked, differs := c.value(list.Index(i)); differs {
			if !changed {
				list, changed = reflect.AppendSlice(reflect.Zero(list.Type()), list), true
			}
			list.Index(i).Set(masked)
		}
	}
	return list, changed
}

func (c concealer) entries(fields reflect.Value) (_ reflect.Value, changed bool) {
	original := fields
	pair, _ := fields.Interface().(map[string]any)
	for key, value := range original.Seq2() {
		c.key = credential.KeyIn(pair, key.String())
		if masked, differs := c.value(value); differs {
			if !changed {
				fields, changed = reflect.MakeMap(fields.Type()), true
				for key, value := range original.Seq2() {
					fields.SetMapIndex(key, value)
				}
			}
			fields.SetMapIndex(key, masked)
		}
	}
	return fields, changed
}

func (c concealer) fields(v reflect.Value) (_ reflect.Value, changed bool) {
	for _, field := range concealedFields(v.Type()) {
		inner := c
		switch field.tag {
		case "":
			inner.isValue = false
		case "never":
			if inner.isValue = true; !c.always {
				continue
			}
		case "always":
			inner.always = true
		case "value":
			inner.isValue = true
		default:
			inner.isValue, inner.key = true, v.FieldByName(field.tag).String()
		}
		if masked, differs := inner.value(v.Field(field.index)); differs {
			if !changed {
				copied := reflect.New(v.Type()).Elem()
				copied.Set(v)
				v, changed = copied, true
			}
			v.Field(field.index).Set(masked)
		}
	}
	return v, changed
}

type concealedField struct {
	index int
	tag   string
}

var concealedByType sync.Map

func concealedFields(t reflect.Type) []concealedField {
	if known, isKnown := concealedByType.Load(t); isKnown {
		return known.([]concealedField)
	}
	var fields []concealedField
	for i := range t.NumField() {
		if field := t.Field(i); field.IsExported() && field.Type.Kind() > reflect.Complex128 {
			fields = append(fields, concealedField{i, field.Tag.Get("conceal")})
		}
	}
	concealedByType.Store(t, fields)
	return fields
}

// revealing options let the user ask for a result as it is.
type revealing interface{ ShowsSecrets() bool }
