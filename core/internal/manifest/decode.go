package manifest

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v2"

	"github.com/genscope/genscope/core/api"
)

var (
	errMapAsKey  = errors.New("yaml: invalid map key")
	errNotFinite = errors.New("json: unsupported value: .inf or .nan")
)

// Decode reads the first document of YAML or JSON text within the limits, with no clean-up. It gives the values of
// sigs.k8s.io/yaml, with numbers as int64 or float64, without that library's trip through JSON text.
func Decode(text string, limits api.Limits) (any, error) {
	value, _, err := decode(text, limits, false)
	return value, err
}

// decode also returns the parser, to look for more, unless the text was JSON.
func decode(text string, limits api.Limits, strict bool) (value any, rest *yaml.Decoder, err error) {
	if err := CheckShape(text, limits); err != nil {
		return nil, nil, err
	}
	if trimmed := strings.TrimSpace(text); trimmed != "" && (trimmed[0] == '{' || trimmed[0] == '[') && json.Valid([]byte(text)) {
		decoder := json.NewDecoder(strings.NewReader(text))
		decoder.UseNumber()
		err = decoder.Decode(&value)
	} else {
		rest = yaml.NewDecoder(strings.NewReader(text))
		rest.SetStrict(strict)
		err = rest.Decode(&value)
	}
	if err != nil && !errors.Is(err, io.EOF) {
		return nil, nil, err
	}
	value, err = (&converter{limits: limits, allowance: 10*len(text) + 1<<20}).convert(value, 0)
	return value, rest, err
}

// converter makes JSON values, and measures them now that aliases are expanded.
type converter struct {
	limits            api.Limits
	values, allowance int
}

func (c *converter) convert(value any, depth int) (_ any, err error) {
	if depth > MaxDepth {
		return nil, tooDeep(0)
	}
	if c.values++; c.values > c.limits.YAMLNodes {
		return nil, tooManyValues(0, c.limits)
	}
	switch typed := value.(type) {
	case string:
		return value, c.spend(typed)
	case int:
		return int64(typed), nil
	case uint64:
		return float64(typed), nil
	case float64:
		return number(typed)
	case json.Number:
		if whole, err := typed.Int64(); err == nil {
			return whole, nil
		}
		fraction, _ := typed.Float64() // out of range gives an infinity, which number refuses
		return number(fraction)
	case []any:
		for i := 0; i < len(typed) && err == nil; i++ {
			typed[i], err = c.convert(typed[i], depth+1)
		}
	case map[string]any:
		for key, item := range typed {
			if typed[key], err = c.convert(item, depth+1); err != nil {
				break
			}
		}
	case map[any]any:
		return c.convertMap(typed, depth)
	case nil, bool, int64:
	default:
		return fmt.Sprint(value), nil // an explicit !!timestamp
	}
	return value, err
}

func (c *converter) convertMap(source map[any]any, depth int) (any, error) {
	fields := make(map[string]any, len(source))
	for key, item := range source {
		name, err := keyText(key)
		if err == nil {
			err = c.spend(name)
		}
		if err == nil {
			fields[name], err = c.convert(item, depth+1)
		}
		if err != nil {
			return nil, err
		}
	}
	return fields, nil
}

func (c *converter) spend(text string) error {
	if c.allowance -= len(text); c.allowance < 0 {
		return &LimitError{Reason: "aliases expand the YAML document to more than ten times its size"}
	}
	return nil
}

// number gives a whole float as JSON would bring it back: 1.0 is written as 1, and read as an integer.
func number(value float64) (any, error) {
	switch {
	case math.IsInf(value, 0) || math.IsNaN(value):
		return nil, errNotFinite
	case value == math.Trunc(value) && math.Abs(value) < 1<<53:
		return int64(value), nil
	}
	return value, nil
}

func keyText(key any) (string, error) {
	switch key := key.(type) {
	case string:
		return key, nil
	case float64:
		return strconv.FormatFloat(key, 'g', -1, 32), nil
	case bool, int, int64, uint64:
		return fmt.Sprint(key), nil
	}
	return "", errMapAsKey
}
