package funcs

import (
	"errors"
	"math"
	"strings"

	"github.com/genscope/genscope/core/internal/manifest"
)

func occurrences(text, part string) float64 { return float64(strings.Count(text, part)) }

// dictKeys reads the keys, which dict prints.
func dictKeys(c call) float64 {
	for i := 0; i < len(c.args); i += 2 {
		c.table.weigh(c.args[i])
	}
	return 30
}

// counting returns how many numbers lie between start and stop. A counter that overflows never gets there.
func counting(start, stop, step float64) float64 {
	if math.Abs(stop)+math.Abs(step) >= math.MaxInt64/2 {
		return math.Inf(1)
	}
	// Far from zero a float64 cannot tell neighbours apart, which the last term makes up for.
	return math.Abs(stop-start)/max(math.Abs(step), 1) + math.Abs(stop)/(1<<50)
}

func sequence(c call) float64 {
	const stepsPerNumber = 12
	switch len(c.args) {
	case 1:
		return stepsPerNumber * counting(1, c.number(0), 1)
	case 2:
		return stepsPerNumber * counting(c.number(0), c.number(1), 1)
	case 3:
		return stepsPerNumber * counting(c.number(0), c.number(2), c.number(1))
	}
	return 0
}

// formatting prices printf: a width pads every item of a list, and %[1]s can print one argument any number of times.
func formatting(c call) float64 {
	const widest = 1e7 // fmt ignores a larger width
	var padding, repeats, number float64
	inVerb := false
	for _, r := range c.text(0) {
		if inVerb && '0' <= r && r <= '9' {
			number = min(10*number+float64(r-'0'), widest)
			continue
		}
		padding, number = padding+number, 0
		switch {
		case !inVerb:
			inVerb = r == '%'
		case r == '*':
			padding += min(largestInteger(c.args), widest)
		case r == '[':
			repeats++
		default:
			inVerb = strings.ContainsRune("+-# .]", r)
		}
	}
	items := float64(max(c.size.Values-len(c.args), 1))
	return made(4*padding*items) + repeats*float64(c.size.Steps())
}

func largestInteger(args []any) (largest float64) {
	for _, arg := range args[:min(len(args), 100)] {
		switch arg := arg.(type) {
		case int:
			largest = max(largest, math.Abs(float64(arg)))
		case int64:
			largest = max(largest, math.Abs(float64(arg)))
		}
	}
	if len(args) > 100 {
		return math.Inf(1)
	}
	return largest
}

// indented prices a printer whose every line, of a folded string too, is indented by its depth.
func indented(perValue, perByte float64) func(call) float64 {
	return func(c call) float64 {
		return linear(0, perValue, perByte)(c) + made(float64(c.size.Depth*(8*c.size.Values+c.size.Bytes)))
	}
}

// parsing checks YAML or JSON before a parser that knows no limits reads it.
func parsing(perByte float64) func(call) float64 {
	return func(c call) float64 {
		meter, text := c.table.meter, c.text(0)
		c.table.spend(perByte * c.length(0))
		err := manifest.CheckShape(text, meter.Limits())
		if err == nil && strings.Contains(text, "&") && strings.Contains(text, "*") {
			var expanded any
			expanded, err = manifest.Decode(text, meter.Limits())
			c.table.spend(16 * float64(c.table.weigh(expanded).Steps()))
		}
		if limit := (*manifest.LimitError)(nil); errors.As(err, &limit) {
			must(meter.Refuse("%s", limit.Reason))
		}
		return 100
	}
}

func keyGeneration(c call) float64 {
	if kind := c.text(0); kind == "" || kind == "rsa" || kind == "dsa" {
		return rsaGeneration(c)
	}
	return 10_000
}

func rsaGeneration(c call) float64 {
	must(c.table.meter.Refuse("generating an RSA or DSA key takes seconds, so genscope does not do it"))
	return 0
}

// signing is cubic in the length of a key: one of 2,048 bits is about 1,700 bytes of PEM.
func signing(c call) float64 { return 50_000 + 200_000*math.Pow(float64(c.size.Bytes)/1700, 3) }
