package manifest

// Get returns the value at a path of map keys (string) and list indexes (int) below value, or nil.
func Get(value any, path ...any) any {
	for _, step := range path {
		switch step := step.(type) {
		case string:
			fields, _ := value.(map[string]any)
			value = fields[step]
		case int:
			items, _ := value.([]any)
			if step < 0 || step >= len(items) {
				return nil
			}
			value = items[step]
		}
	}
	return value
}

// Text returns the string at a path below value, or "" if something else is there.
func Text(value any, path ...any) string {
	text, _ := Get(value, path...).(string)
	return text
}

// Map returns the map at a path below value, or nil.
func Map(value any, path ...any) map[string]any {
	fields, _ := Get(value, path...).(map[string]any)
	return fields
}

// List returns the list at a path below value, or nil.
func List(value any, path ...any) []any {
	items, _ := Get(value, path...).([]any)
	return items
}

// JSONType names the type of a value as the errors of encoding/json do.
func JSONType(value any) string {
	switch name := SchemaType(value); name {
	case "boolean":
		return "bool"
	case "integer":
		return "number"
	default:
		return name
	}
}

// SchemaType names the type of a value as JSON Schema does.
func SchemaType(value any) string {
	switch value.(type) {
	case string:
		return "string"
	case bool:
		return "boolean"
	case nil:
		return "null"
	case float64:
		return "number"
	case []any:
		return "array"
	case map[string]any:
		return "object"
	}
	return "integer"
}

// WithTexts returns a copy of a value in which each string has been put through a function.
func WithTexts(value any, change func(string) string) any {
	switch value := value.(type) {
	case string:
		return change(value)
	case []any:
		items := make([]any, len(value))
		for i, item := range value {
			items[i] = WithTexts(item, change)
		}
		return items
	case map[string]any:
		fields := make(map[string]any, len(value))
		for key, item := range value {
			fields[key] = WithTexts(item, change)
		}
		return fields
	}
	return value
}
