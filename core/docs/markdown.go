package docs

import (
	"bytes"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"

	"github.com/genscope/genscope/core/example"
)

// fence is a fenced block, and its place in the Markdown.
type fence struct {
	example.Block
	line    int    // of the opening fence
	lines   int    // between the two fences
	margins []int  // how many columns of each line belong to the lists and quotes around it
	prefix  string // what a new line of it starts with
}

var (
	markAbove    = regexp.MustCompile(`^[\s>]*(?:<!--|\{/\*) *genscope: *(.*?) *(?:-->|\*/\})\s*$`)
	infoLanguage = regexp.MustCompile(`^[\s{]*\.?([\w+-]+)(?:$|[^\w+=-])`)
	infoTitle    = regexp.MustCompile(`\b(?:title|filename|file|data-file)=(?:"([^"]*)"|'([^']*)'|([^\s,}]+))`)
	notAMargin   = regexp.MustCompile(`[^\s>]`)
)

var markdown = parser.NewParser(parser.WithBlockParsers(
	util.Prioritized(parser.NewSetextHeadingParser(), 100),
	util.Prioritized(parser.NewThematicBreakParser(), 200),
	util.Prioritized(parser.NewListParser(), 300),
	util.Prioritized(parser.NewListItemParser(), 400),
	util.Prioritized(indented{}, 500),
	util.Prioritized(parser.NewATXHeadingParser(), 600),
	util.Prioritized(parser.NewFencedCodeBlockParser(), 700),
	util.Prioritized(parser.NewBlockquoteParser(), 800),
	util.Prioritized(comments{parser.NewHTMLBlockParser()}, 900),
	util.Prioritized(parser.NewParagraphParser(), 1000),
))

// fencesIn returns the fenced blocks of a page whose lines end in line feeds.
func fencesIn(page string) (fences []fence) {
	source, lines := []byte(page), strings.Split(page, "\n")
	starts := make([]int, len(lines))
	for i := 1; i < len(lines); i++ {
		starts[i] = starts[i-1] + len(lines[i-1]) + 1
	}
	lineOf := func(offset int) int {
		after, _ := slices.BinarySearch(starts, offset+1)
		return after - 1
	}
	section := 0
	_ = ast.Walk(markdown.Parse(text.NewReader(source)), func(node ast.Node, entering bool) (ast.WalkStatus, error) { // it returns no error
		if entering && node.Kind() == ast.KindHeading {
			section++
		}
		block, isFence := node.(*ast.FencedCodeBlock)
		if !entering || !isFence {
			return ast.WalkContinue, nil
		}
		at := lineOf(block.Pos())
		f := fence{line: at + 1, lines: block.Lines().Len(), Block: example.Block{Section: section, Text: string(block.Lines().Value(source))}}
		f.prefix = notAMargin.ReplaceAllString(lines[at][:max(strings.IndexAny(lines[at], "`~"), 0)], " ")
		for i := range f.lines {
			segment := block.Lines().At(i)
			f.margins = append(f.margins, utf8.RuneCount(source[starts[lineOf(segment.Start)]:segment.Start])-segment.Padding)
		}
		if block.Info != nil {
			f.readInfo(string(block.Info.Segment.Value(source)))
		}
		f.Marks = marksAbove(lines[:at])
		fences = append(fences, f)
		return ast.WalkContinue, nil
	})
	return fences
}

func (f *fence) readInfo(info string) {
	if found := infoLanguage.FindStringSubmatch(info); found != nil && found[1] != "genscope" {
		f.Language = found[1]
	}
	if found := infoTitle.FindStringSubmatch(info); found != nil {
		f.Title = found[1] + found[2] + found[3]
	}
}

func marksAbove(lines []string) string {
	for _, line := range slices.Backward(lines) {
		if found := markAbove.FindStringSubmatch(line); found != nil {
			return found[1]
		} else if notAMargin.MatchString(line) {
			break
		}
	}
	return ""
}

// indented takes what CommonMark calls an indented code block for more Markdown. That is what it is in MkDocs'
// admonitions and tabs, and in MDX.
type indented struct{}

const indentWidth = 4

func (indented) Trigger() []byte                             { return nil }
func (indented) Close(ast.Node, text.Reader, parser.Context) {}
func (indented) CanInterruptParagraph() bool                 { return true }
func (indented) CanAcceptIndentedLine() bool                 { return true }

func (indented) Open(_ ast.Node, reader text.Reader, context parser.Context) (ast.Node, parser.State) {
	const deepest = 50
	if line, _ := reader.PeekLine(); util.IsBlank(line) || len(context.OpenedBlocks()) > deepest || !skipIndent(reader) {
		return nil, parser.NoChildren
	}
	return ast.NewBlockquote(), parser.HasChildren
}

func (indented) Continue(_ ast.Node, reader text.Reader, _ parser.Context) parser.State {
	if line, _ := reader.PeekLine(); skipIndent(reader) || util.IsBlank(line) {
		return parser.Continue | parser.HasChildren
	}
	return parser.Close
}

func skipIndent(reader text.Reader) bool {
	line, _ := reader.PeekLine()
	position, padding := util.IndentPosition(line, reader.LineOffset(), indentWidth)
	if position >= 0 {
		reader.AdvanceAndSetPadding(position, padding)
	}
	return position >= 0
}

// comments reads HTML comments, and leaves other tags to be text, so that a fence right below <details> is found.
type comments struct{ parser.BlockParser }

func (c comments) Open(parent ast.Node, reader text.Reader, context parser.Context) (ast.Node, parser.State) {
	if line, _ := reader.PeekLine(); !bytes.HasPrefix(bytes.TrimLeft(line, " "), []byte("<!--")) {
		return nil, parser.NoChildren
	}
	return c.BlockParser.Open(parent, reader, context)
}
