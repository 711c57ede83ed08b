package funcs

import (
	"math"
	"reflect"
	"slices"
	"strings"

	"github.com/genscope/genscope/core/internal/argocd/budget"
)

const (
	callSteps          = 30
	madeBytesPerStep   = 8
	hashedBytesPerStep = 64
)

// reading says how far a function looks into its arguments.
type reading int

const (
	readsAll      reading = iota // the safe default: it may print or compare them
	readsTopLevel                // it copies a list or a map, but not the items
	readsNothing                 // it only picks or holds them
)

// price is what a call costs beyond reading its arguments and holding its result.
type price struct {
	reads reading
	extra func(c call) float64 // steps, known before the call
}

// call is the arguments of one call, with their size if all of them are read.
type call struct {
	table *Table
	args  []any
	size  budget.Size
}

func (c call) text(i int) string    { return c.args[i].(string) }
func (c call) length(i int) float64 { return float64(len(c.text(i))) }
func (c call) number(i int) float64 { return float64(c.args[i].(int)) }

func made(bytes float64) float64 { return max(bytes, 0) / madeBytesPerStep }

func fixed(steps float64) func(call) float64 { return func(call) float64 { return steps } }

func linear(base, perValue, perByte float64) func(call) float64 {
	return func(c call) float64 { return base + perValue*float64(c.size.Values) + perByte*float64(c.size.Bytes) }
}

// prices lists the functions that are not simply linear in what they read. Each key is a list of names.
var prices = map[string]price{
	"list tuple get set unset hasKey dig pluck first mustFirst last mustLast default empty coalesce all any ternary": {reads: readsNothing},
	"kindOf kindIs typeOf typeIs typeIsLike append push mustAppend mustPush":                                         {reads: readsNothing},
	"dict": {readsNothing, dictKeys},
	"prepend mustPrepend rest mustRest initial mustInitial reverse mustReverse concat compact mustCompact": {reads: readsTopLevel},
	"keys values pick omit chunk mustChunk": {reads: readsTopLevel},

	"repeat":          {extra: func(c call) float64 { return made(c.number(0) * c.length(1)) }},
	"indent nindent":  {extra: func(c call) float64 { return made(2 * c.number(0) * float64(strings.Count(c.text(1), "\n")+2)) }},
	"replace":         {extra: func(c call) float64 { return occurrences(c.text(2), c.text(0)) * (1 + made(c.length(1))) }},
	"join":            {extra: func(c call) float64 { return made(c.length(0) * float64(c.size.Values)) }},
	"wrapWith":        {extra: func(c call) float64 { return made(c.length(1) * c.length(2)) }},
	"trimAll trimall": {extra: func(c call) float64 { return c.length(0) * c.length(1) / hashedBytesPerStep }},
	"splitList":       {extra: func(c call) float64 { return 2 * occurrences(c.text(1), c.text(0)) }},
	"split":           {extra: func(c call) float64 { return 16 * occurrences(c.text(1), c.text(0)) }},
	"splitn":          {extra: func(c call) float64 { return 16 * occurrences(c.text(2), c.text(0)) }},
	"printf":          {extra: formatting},

	"until":     {extra: func(c call) float64 { return 4 * counting(0, c.number(0), 1) }},
	"untilStep": {extra: func(c call) float64 { return 4 * counting(c.number(0), c.number(1), c.number(2)) }},
	"seq":       {extra: sequence},

	"without mustWithout":       {extra: func(c call) float64 { return float64(len(c.args) * c.size.Steps()) }},
	"addf add1f subf mulf divf": {extra: func(c call) float64 { return 100 * math.Pow(float64(len(c.args)), 2) }},
	"deepCopy mustDeepCopy":     {extra: linear(0, 40, 0)},
	"sortAlpha":                 {extra: linear(0, 10, 0)},
	"semver semverCompare":      {extra: linear(200, 0, 40)},
	"slugify":                   {extra: linear(100, 0, 1)},
	"js html urlquery quote shuffle snakecase camelcase kebabcase swapcase": {extra: linear(0, 0, 1)},
	"dateInZone date_in_zone htmlDateInZone":                                {extra: fixed(1000)},

	"merge mergeOverwrite mustMerge mustMergeOverwrite": {extra: linear(0, 12, 0)},
	"toJson mustToJson toRawJson mustToRawJson":         {extra: linear(0, 6, 0)},
	"toPrettyJson mustToPrettyJson":                     {extra: indented(10, 0)},
	"toYaml":                                            {extra: indented(80, 2)},
	"fromJson mustFromJson":                             {extra: parsing(4)},
	"fromYaml fromYamlArray":                            {extra: parsing(10)},

	"regexMatch mustRegexMatch regexFind mustRegexFind":                                     {extra: matchingOnce},
	"regexFindAll mustRegexFindAll regexSplit mustRegexSplit":                               {extra: matchingAll},
	"regexReplaceAll mustRegexReplaceAll regexReplaceAllLiteral mustRegexReplaceAllLiteral": {extra: replacingAll},

	"randAlpha randAlphaNum randAscii randNumeric": {extra: func(c call) float64 { return 60 * max(c.number(0), 0) }},
	"randBytes":                             {extra: func(c call) float64 { return max(c.number(0), 0) }},
	"derivePassword":                        {extra: fixed(5_000_000)},
	"genPrivateKey":                         {extra: keyGeneration},
	"genCA genSelfSignedCert genSignedCert": {extra: rsaGeneration},
	"genCAWithKey genSelfSignedCertWithKey genSignedCertWithKey buildCustomCert": {extra: signing},
}

func priceOf(name string) price {
	for names, price := range prices {
		if strings.Contains(names, name) && slices.Contains(strings.Fields(names), name) {
			return price
		}
	}
	return price{}
}

func (t *Table) chargeCall(p price, args []any) {
	c := call{table: t, args: args}
	steps := callSteps + 4*len(args)
	for _, arg := range args {
		if text, isText := arg.(string); isText && p.reads != readsAll {
			steps += len(text) / hashedBytesPerStep
		} else if p.reads == readsTopLevel {
			steps += 2 * topLevel(arg)
		}
	}
	t.spend(float64(steps))
	if p.reads == readsAll {
		c.size = t.weigh(args)
	}
	if p.extra != nil {
		t.spend(p.extra(c))
	}
}

// topLevel returns the steps for the memory that a value takes, without that of its items.
func topLevel(value any) int {
	switch value := reflect.ValueOf(value); value.Kind() {
	case reflect.String:
		return value.Len() / madeBytesPerStep
	case reflect.Slice:
		return 2 * value.Len()
	case reflect.Map:
		return 30 + 8*value.Len()
	}
	return 0
}
