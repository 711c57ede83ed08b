package gotemplate

import (
	"math"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"text/template/parse"

	"github.com/genscope/genscope/core/internal/argocd/budget"
	"github.com/genscope/genscope/core/internal/argocd/funcs"
)

// maxCallDepth bounds named templates that call each other, each counted with its own nesting.
const maxCallDepth = 3 * budget.MaxDepth

// Oddity is a kind of output that is probably a mistake.
type Oddity int

// The oddities.
const (
	NoValue     Oddity = iota // nothing was there to print
	MissedIndex               // index found no such key, and nothing stands in for it
	Exponent                  // a whole number came out as 1e+06
	WholeMap                  // a map came out as map[a:b]
)

// Event is one odd piece of output.
type Event struct {
	Oddity Oddity
	Print  *Print
	Value  any        // as printed
	Missed funcs.Miss // for MissedIndex
}

// Print is an action that prints.
type Print struct {
	Span             // of its pipeline
	indexed []string // the keys that it gives to index, unless it allows for a missing one
}

// fallbacks are the functions whose use shows that a missing value was expected.
var fallbacks = strings.Fields("default coalesce empty ternary or and not eq ne all any len has contains hasPrefix hasSuffix")

func (p *Program) describePrint(action *parse.ActionNode) *Print {
	written := scanAction(p.Text, strings.LastIndex(p.Text[:action.Pos], "{{"))
	print := &Print{Span: Span{int(action.Pos), len(written.Body)}}
	if !collectIndexed(action.Pipe, &print.indexed) {
		print.indexed = nil
	}
	return print
}

func collectIndexed(pipe *parse.PipeNode, keys *[]string) (unguarded bool) {
	for _, command := range pipe.Cmds {
		name := functionOf(command)
		for _, arg := range command.Args {
			if literal, isLiteral := arg.(*parse.StringNode); isLiteral && name == "index" {
				*keys = append(*keys, literal.Text)
			} else if inner, isPipe := arg.(*parse.PipeNode); isPipe && !collectIndexed(inner, keys) {
				return false
			}
		}
		if slices.Contains(fallbacks, name) {
			return false
		}
	}
	return true
}

func (r *run) step(steps, deeper int) (string, error) {
	if r.depth += deeper; r.depth > maxCallDepth {
		return "", r.Meter.Refuse("named templates call each other too deeply")
	}
	return "", r.Meter.Spend(steps)
}

func (r *run) weigh(value reflect.Value) (reflect.Value, error) {
	switch value.Kind() {
	case reflect.String:
		return value, r.Meter.Spend(2*actionSteps + value.Len())
	case reflect.Map: // sorted by key before the first pass
		return value, r.Meter.Spend(2*actionSteps + 40*value.Len())
	}
	if value.Kind() == reflect.Slice && value.Type().Elem().Kind() == reflect.Uint8 {
		return value, r.Meter.Spend(2*actionSteps + value.Len())
	}
	return value, r.Meter.Spend(2 * actionSteps)
}

func (r *run) print(number int, value reflect.Value) (reflect.Value, error) {
	event := Event{Print: r.program.prints[number], Missed: r.program.engine.functions.Missed}
	r.program.engine.functions.Missed = funcs.Miss{}
	if value.IsValid() {
		event.Value = value.Interface()
	}
	text, isText := event.Value.(string)
	if !isText {
		if _, err := r.Meter.Weigh(event.Value); err != nil {
			return value, err
		}
	}
	fraction, _ := event.Value.(float64)
	switch {
	case event.Missed.Map != nil && slices.Contains(event.Print.indexed, event.Missed.Key):
		event.Oddity = MissedIndex
	case event.Value == nil || strings.Contains(text, "%!s(<nil>)"):
		event.Oddity = NoValue
	case math.Abs(fraction) >= 1e6 || HasExponent(text) && !strings.Contains(r.program.Text, "e+"):
		event.Oddity = Exponent
	case !isText && reflect.ValueOf(event.Value).Kind() == reflect.Map:
		event.Oddity = WholeMap
	default:
		return value, nil
	}
	r.Observe(event)
	return value, r.Meter.Spend(4 * actionSteps)
}

var exponent = regexp.MustCompile(`(?:^|[^\w.+/])\d(?:\.\d+)?e\+\d\d(?:$|[^\w+/])`)

// HasExponent reports whether a short text holds a number as Go prints a large float64.
func HasExponent(text string) bool {
	return len(text) < 100 && strings.Contains(text, "e+") && exponent.MatchString(text)
}
