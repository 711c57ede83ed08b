package jq

import (
	"errors"
	"fmt"
	"reflect"
	"regexp"
	"strconv"
	"strings"
)

// maxTokens also bounds the depth of parsing and of running.
const maxTokens = 200

var token = regexp.MustCompile(`"(?:[^"\\]|\\.)*"|\.?[A-Za-z_]\w*|-?\d+|[=!]=|\S`)

// Parse reads an expression, or says which part of it is beyond this package.
func Parse(expression string) (Path, error) {
	p := parser{tokens: token.FindAllString(expression, maxTokens+1)}
	if len(p.tokens) > maxTokens {
		return Path{}, errors.New("it is too long")
	}
	run := p.pipeline()
	if len(p.tokens) > 0 {
		p.fail(p.tokens[0])
	}
	return Path{run}, p.err
}

type parser struct {
	tokens []string
	err    error
}

func (p *parser) peek() string {
	if len(p.tokens) == 0 {
		return ""
	}
	return p.tokens[0]
}

func (p *parser) next() string {
	first := p.peek()
	p.tokens = p.tokens[min(1, len(p.tokens)):]
	return first
}

func (p *parser) accept(wanted string) bool { return p.peek() == wanted && p.next() == wanted }

func (p *parser) expect(wanted string) {
	if found := p.next(); found != wanted {
		p.fail(found)
	}
}

// fail drops the remaining tokens, which ends every loop.
func (p *parser) fail(found string) filter {
	switch p.tokens = nil; {
	case p.err != nil:
	case found == "":
		p.err = errors.New("it ends too early")
	default:
		p.err = fmt.Errorf("genscope does not know %s there", found)
	}
	return identity
}

func (p *parser) chain(operator string, operand func() filter, join func(a, b filter) filter) filter {
	f := operand()
	for p.accept(operator) {
		f = join(f, operand())
	}
	return f
}

func (p *parser) pipeline() filter { return p.chain("|", p.list, pipe) }
func (p *parser) list() filter     { return p.chain(",", p.or, both) }

func (p *parser) or() filter {
	return p.chain("or", p.and, func(left, right filter) filter {
		return combine(left, right, func(a, b any) bool { return isTrue(a) || isTrue(b) })
	})
}

func (p *parser) and() filter {
	return p.chain("and", p.comparison, func(left, right filter) filter {
		return combine(left, right, func(a, b any) bool { return isTrue(a) && isTrue(b) })
	})
}

func (p *parser) comparison() filter {
	left := p.path()
	if operator := p.peek(); operator == "==" || operator == "!=" {
		p.next()
		return combine(left, p.path(), func(a, b any) bool { return reflect.DeepEqual(a, b) == (operator == "==") })
	}
	return left
}

func (p *parser) path() filter {
	f := filter(identity)
	if !strings.HasPrefix(p.peek(), ".") {
		f = p.term()
	}
	for {
		var step filter
		switch next := p.peek(); {
		case next == ".":
			if p.next(); !strings.HasPrefix(p.peek(), `"`) {
				if strings.HasPrefix(p.peek(), ".") {
					return p.fail("..")
				}
				continue
			}
			step = key(p.text())
		case strings.HasPrefix(next, "."):
			step = key(p.next()[1:])
		case p.accept("["):
			step = p.subscript()
			p.expect("]")
		default:
			return f
		}
		if p.accept("?") {
			step = optional(step)
		}
		f = pipe(f, step)
	}
}

func (p *parser) subscript() filter {
	if p.peek() == "]" {
		return each
	}
	if at, err := strconv.Atoi(p.peek()); err == nil {
		p.next()
		return index(at)
	}
	return key(p.text())
}

func (p *parser) text() string {
	written := p.next()
	text, err := strconv.Unquote(written)
	if err != nil {
		p.fail(written)
	}
	return text
}

var (
	constants   = map[string]any{"true": true, "false": false, "null": nil}
	stringTests = map[string]func(text, argument string) bool{
		"startswith": strings.HasPrefix, "endswith": strings.HasSuffix, "contains": strings.Contains,
	}
)

func (p *parser) term() filter {
	if strings.HasPrefix(p.peek(), `"`) {
		return constant(p.text())
	}
	word := p.next()
	if value, isConstant := constants[word]; isConstant {
		return constant(value)
	}
	if number, err := strconv.ParseInt(word, 10, 64); err == nil {
		return constant(number)
	}
	switch {
	case word == "(":
		defer p.expect(")")
		return p.pipeline()
	case word == "not":
		return test(func(value any) (bool, error) { return !isTrue(value), nil })
	case word == "select" && p.accept("("):
		defer p.expect(")")
		return selectWhere(p.pipeline())
	case (word == "test" || stringTests[word] != nil) && p.accept("("):
		defer p.expect(")")
		return p.stringTest(word, p.text())
	}
	return p.fail(word)
}

func (p *parser) stringTest(name, argument string) filter {
	holds := stringTests[name]
	if holds == nil {
		pattern, err := regexp.Compile(argument)
		if err != nil {
			return p.fail(strconv.Quote(argument))
		}
		holds = func(text, _ string) bool { return pattern.MatchString(text) }
	}
	return test(func(value any) (bool, error) {
		text, isText := value.(string)
		if !isText {
			return false, errFailed
		}
		return holds(text, argument), nil
	})
}
