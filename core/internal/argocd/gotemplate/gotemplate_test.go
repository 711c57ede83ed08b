package gotemplate_test

import (
	"errors"
	"math/rand/v2"
	"strings"
	"testing"
	"text/template"

	"github.com/google/go-cmp/cmp"

	"github.com/genscope/genscope/core/api"
	"github.com/genscope/genscope/core/internal/argocd/budget"
	"github.com/genscope/genscope/core/internal/argocd/funcs"
	"github.com/genscope/genscope/core/internal/argocd/gotemplate"
)

func parameters() map[string]any {
	return map[string]any{
		"name": "Prod_EU", "blank": "", "n": 3.0, "big": 1e6, "on": true, "null": nil,
		"metadata": map[string]any{"labels": map[string]string{"env": "prod", "a.b/c": "x"}},
		"list":     []any{"b", "a", "b"}, "segments": []string{"z", "y"}, "map": map[string]any{"k": map[string]any{"deep": "v"}},
	}
}

func run(engine *gotemplate.Engine, text, option string) (string, error) {
	program, err := engine.Parse(text)
	if err != nil {
		return "", err
	}
	meter, params := budget.New(api.NewWorkspace(api.Limits{}).Limits()), parameters()
	meter.Begin(len(text), parameters())
	output, err := program.Execute(params, gotemplate.Run{Meter: meter, MissingKey: gotemplate.MissingKey(option), Observe: func(gotemplate.Event) {}})
	if meter.Err() != nil {
		return "", meter.Err()
	}
	return output, err
}

var plain = template.New("base").Funcs(funcs.Argo())

func runPlain(text, option string) (string, error) {
	parsed, err := template.Must(plain.Clone()).Option(option).Parse(text)
	if err != nil {
		return "", err
	}
	var output strings.Builder
	if err := parsed.Execute(&output, parameters()); err != nil {
		return "", err
	}
	return output.String(), nil
}

func agree(t *testing.T, engine *gotemplate.Engine, text, option string) (succeeded bool) {
	t.Helper()
	got, err := run(engine, text, option)
	want, wantErr := runPlain(text, option)
	if got != want || (err == nil) != (wantErr == nil) || err != nil && err.Error() != wantErr.Error() {
		t.Fatalf("%s with %s\n got %q, %v\nwant %q, %v", text, option, got, err, want, wantErr)
	}
	return err == nil
}

// The direct path, the probes and the metered functions must all be invisible, in errors too.
func TestAgreesWithTextTemplate(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	pick := func(choices string) string {
		all := strings.Split(choices, ";")
		return all[random.IntN(len(all))]
	}
	var expression func(depth int) string
	operand := func(depth int) string {
		if depth > 0 && random.IntN(4) == 0 {
			return "(" + expression(depth-1) + ")"
		}
		return pick(`.name;.name;.blank;.n;.big;.on;.null;.gone;.gone.x;.name.x;.metadata.labels;.metadata.labels.env;.metadata.labels.no;.metadata.labels.env.x;.list;.segments;.map;.map.k.deep;.null.x;$.name;"env";"k";"a.b/c";"";1;2;nil;true`)
	}
	expression = func(depth int) string {
		text := pick(`A;A;A;A;index A A;index .metadata.labels A;index .map A A;index A;eq A A;eq A A A;eq A;ne A A;lt A A;ge A A;and A A;or A A;not A;len A;printf "%v %5s" A A;print A;list A A;append A A;mustAppend .list A;uniq A;dict A A;merge (dict) A A;mergeOverwrite A A;set (dict) "k" A;hasKey A A;dig "k" "deep" A A;toJson A;toYaml A;slugify A;join A A;sortAlpha A;A A`)
		for strings.Contains(text, "A ") || strings.HasSuffix(text, "A") {
			at := strings.LastIndex(text+" ", "A ")
			text = text[:at] + operand(depth) + text[at+1:]
		}
		return text + pick(`;;;; | lower; | normalize; | default "d"; | upper | trim; | quote; | base`)
	}
	engine, succeeded := new(gotemplate.Engine), 0
	for range 6000 {
		text := pick(`{{E}};{{E}};a {{- E -}} b{{E}};{{if E}}y{{else}}{{E}}{{end}};{{range E}}<{{.}}>{{end}};{{with E}}{{.}}{{end}};{{$v := E}}{{$v}};{{define "d"}}{{.}}{{end}}{{template "d" E}}`)
		for strings.Contains(text, "E") {
			text = strings.Replace(text, "E", expression(1), 1)
		}
		if agree(t, engine, text, gotemplate.Options[random.IntN(3)]) {
			succeeded++
		}
	}
	if succeeded < 1000 {
		t.Errorf("only %d templates ran to the end, which proves little", succeeded)
	}
}

func TestAgreesOnUnusualTemplates(t *testing.T) {
	for _, text := range []string{
		`{{/* only a comment }} */}}`, `{{define "x"}}a{{end}}`, `{{block "b" .name}}{{.}}{{end}}`, `{{template "none"}}`, `{{_step 1 1}}`,
		`{{range $i, $v := .list}}{{if eq $i 1}}{{break}}{{end}}{{$v}}{{end}}`, `{{range 3}}{{continue}}x{{else}}none{{end}}`,
		`{{$a := list 1}}{{$b := append $a 2}}{{$c := append $b 3}}{{$d := append $b 4}}{{$e := append $c 5}}{{$a}}{{$b}}{{$c}}{{$d}}{{$e}}`,
		`{{(semver "1.2.3").Minor}} {{semver "1.2.3"}} {{(semver "1.0.0").Compare (semver "2.0.0")}}`,
		`{{(toDate "2006-01-02" "2024-03-01").Format "Jan 2" | upper}}`, `{{"x" | (toDate "2006" "2024").Nope | upper}}`,
		`{{$d := dict "a" 1}}{{merge $d $d .map}}`, `{{fromYaml "a: &x [1]\nb: *x"}}`, `{{fromYaml "- a"}}`, `{{fromYamlArray ""}}`,
		`{{regexReplaceAll "(o)(d)" .name "$2$1"}}`, `{{seq 3}} {{untilStep 9 0 -4}} {{printf "%*d %.2f" 4 1 .n}}`,
		`{{dateInZone "15:04" 0 "Asia/Tokyo"}}`,
	} {
		agree(t, new(gotemplate.Engine), text, gotemplate.Options[0])
	}
}

const (
	doubledList = `{{$l := list 1}}{{range 60}}{{$l = list $l $l}}{{end}}`
	megabyte    = `{{$s := repeat 1000000 "a"}}`
)

// bombs would take minutes, gigabytes or the whole stack.
var bombs = map[string]string{
	"huge range":         `{{range 1000000000000}}{{end}}`,
	"nested ranges":      `{{$l := until 1000}}{{range $l}}{{range $l}}{{range $l}}{{range $l}}{{end}}{{end}}{{end}}{{end}}`,
	"printing range":     `{{range 1000000000}}` + strings.Repeat("x", 10_000) + `{{end}}`,
	"busy range":         `{{range 1000000000}}{{. | toString | upper | quote}}{{if lt . 0}}{{end}}{{end}}`,
	"recursion":          `{{define "a"}}{{template "a"}}{{end}}{{template "a"}}`,
	"recursion of base":  `{{template "base" .}}`,
	"forking recursion":  `{{define "a"}}{{if .}}{{template "a" (rest .)}}{{template "a" (rest .)}}{{end}}{{end}}{{template "a" (until 50)}}`,
	"repeat":             `{{repeat 10000000000 "ab"}}`,
	"until":              `{{until 10000000000}}`,
	"until downwards":    `{{until -10000000000}}`,
	"untilStep overflow": `{{untilStep 9223372036854775800 9223372036854775807 5000}}`,
	"seq":                `{{seq 1 10000000000}}`,
	"indent":             `{{indent 10000000000 "a"}}`,
	"nindent of lines":   `{{repeat 100000 "\n" | nindent 100000}}`,
	"wide printf":        `{{printf (repeat 1000 "%999999[1]d") 1}}`,
	"padded list":        `{{printf "%999999v" (until 10000)}}`,
	"star printf":        `{{printf (repeat 1000 "%[1]*[1]d") 999999}}`,
	"repeating printf":   megabyte + `{{printf (repeat 10000 "%[1]s") $s}}`,
	"doubled string":     `{{$s := "a"}}{{range 60}}{{$s = print $s $s}}{{end}}`,
	"doubled by quoting": `{{$s := "\\"}}{{range 60}}{{$s = js $s}}{{end}}`,
	"doubled by Format":  `{{$t := toDate "2006" "2024"}}{{$s := "1"}}{{range 999}}{{$s = $t.AppendFormat nil (printf "%s%s" $s $s)}}{{end}}`,
	"concatenated list":  `{{$l := list 1}}{{range 60}}{{$l = concat $l $l}}{{end}}`,
	"printed list":       doubledList + `{{$l}}`,
	"encoded list":       doubledList + `{{toJson $l}}`,
	"compared list":      doubledList + `{{eq $l $l}}`,
	"list as key":        doubledList + `{{dict $l 1}}`,
	"deep list":          `{{$l := list}}{{range 10000}}{{$l = list $l}}{{end}}{{toYaml $l}}`,
	"dict in itself":     `{{$d := dict}}{{$_ := set $d "d" $d}}`,
	"merged into itself": `{{$d := dict}}{{$_ := merge $d (dict "d" $d)}}{{$d}}`,
	"cycle within merge": `{{$a := dict "k" 1}}{{$_ := merge (dict "p" $a "q" (dict "y" $a)) (dict "p" (dict "x" $a) "q" (dict "y" $a))}}{{range 1000000000}}{{end}}`,
	"compared strings":   megabyte + `{{$t := repeat 1000000 "a"}}{{range 100000}}{{if eq $s $t}}{{end}}{{end}}`,
	"sorted to break":    `{{$d := split "" (repeat 20000 "a")}}{{range 100000}}{{range $d}}{{break}}{{end}}{{end}}`,
	"replace":            megabyte + `{{replace "" $s $s}}`,
	"join":               megabyte + `{{until 100000 | join $s}}`,
	"wrapWith":           megabyte + `{{wrapWith 1 $s $s}}`,
	"split":              `{{repeat 8000000 "a" | split ""}}`,
	"uniq":               `{{until 100000 | uniq}}`,
	"regex size":         megabyte + `{{regexMatch "(a?){1000}b" $s}}`,
	"quadratic regex":    `{{regexFindAll "a*b|a" (repeat 100000 "a") -1}}`,
	"regex replacement":  `{{$s := repeat 100000 "a"}}{{regexReplaceAll "" $s $s}}`,
	"deep JSON":          `{{repeat 9000 "[" | fromJson}}`,
	"deep YAML":          `{{repeat 9000 "- " | fromYamlArray}}`,
	"large YAML":         `{{range 100}}{{$_ := repeat 100000 "- a\n" | fromYamlArray}}{{end}}`,
	"YAML printing":      `{{$l := until 20000}}{{range 1000}}{{$_ := toYaml $l}}{{end}}`,
	"random text":        `{{randAlphaNum 1000000000}}`,
	"RSA key":            `{{genPrivateKey "rsa"}}`,
	"certificate":        `{{genCA "x" 1}}`,
	"bcrypt":             `{{range 1000}}{{bcrypt (toString .)}}{{end}}`,
	"scrypt":             `{{range 1000}}{{derivePassword 1 "long" "a" "b" "c"}}{{end}}`,
	"nested if":          strings.Repeat("{{if 1}}", 5000) + strings.Repeat("{{end}}", 5000),
	"chained else":       "{{if 0}}" + strings.Repeat("{{else if 0}}", 5000) + "{{end}}",
	"nested parentheses": "{{" + strings.Repeat("(", 5000) + "1" + strings.Repeat(")", 5000) + "}}",
	"many variables":     strings.Repeat("{{$a := 1}}", 50_000),
}

func TestBombsAreRefused(t *testing.T) {
	engine := new(gotemplate.Engine)
	for name, text := range bombs {
		t.Run(name, func(t *testing.T) {
			var refusal *budget.Refusal
			if _, err := run(engine, text, gotemplate.Options[0]); !errors.As(err, &refusal) {
				t.Errorf("got %.200v, want a refusal", err)
			}
			agree(t, engine, `{{.name | quote}}`, gotemplate.Options[0])
		})
	}
}

// In WebAssembly this is the most stack that a template can take.
func TestTheDeepestTemplateRuns(t *testing.T) {
	const deepValue = `{{$l := list}}{{range 190}}{{$l = list $l}}{{end}}{{toYaml $l | fromYamlArray | deepCopy | toJson | len}}`
	calls := `{{define "a"}}{{if .}}{{template "a" (rest .)}}{{else}}` + deepValue + `{{end}}{{end}}{{template "a" (until 110)}}`
	nested := strings.Repeat("{{range 1}}", 190) + deepValue + strings.Repeat("{{end}}", 190)
	for _, text := range []string{calls, nested, "{{" + strings.Repeat("(lower ", 199) + ".name" + strings.Repeat(")", 199) + "}}"} {
		if !agree(t, new(gotemplate.Engine), text, gotemplate.Options[0]) {
			t.Errorf("%.40s… failed", text)
		}
	}
}

func BenchmarkRefusal(b *testing.B) {
	for _, name := range []string{"huge range", "busy range", "doubled string", "printed list", "bcrypt"} {
		b.Run(name, func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				_, _ = run(new(gotemplate.Engine), bombs[name], gotemplate.Options[0])
			}
		})
	}
}

func TestUses(t *testing.T) {
	const text = `{{index .metadata.labels "a.b"}}{{range $i, $c := .clusters}}{{.name}}{{$c.server}}{{$.top}}{{end}}{{with .values}}{{.x}}{{end}}{{dig "a" "b" "none" .}}`
	program, err := new(gotemplate.Engine).Parse(text)
	if err != nil {
		t.Fatal(err)
	}
	var got []string
	for _, use := range program.Uses {
		got = append(got, text[use.Offset:][:use.Length]+" reads "+strings.Join(use.Keys, "/"))
	}
	want := []string{
		`index .metadata.labels "a.b" reads metadata/labels/a.b`, ".clusters reads clusters", ".name reads clusters/[]/name",
		"$c.server reads clusters/[]/server", "$.top reads top", ".values reads values", ".x reads values/x", `dig "a" "b" "none" . reads a/b`,
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func FuzzExecute(f *testing.F) {
	for _, seed := range []string{`{{.name | lower}}-{{index .metadata.labels "env"}}`, `{{range $i, $v := .list}}{{$v}}{{end}}`, `{{.a-b}} {{/* c */}} {{"}}"}}`} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		_, err := run(new(gotemplate.Engine), text, gotemplate.Options[0])
		if placed := (*gotemplate.Error)(nil); errors.As(err, &placed) && (placed.Offset < 0 || placed.Offset+placed.Length > len(text)) {
			t.Errorf("%v is placed outside the text", placed.Span)
		}
	})
}
