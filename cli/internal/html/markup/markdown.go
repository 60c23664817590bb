// Package markup turns a store's text into HTML in which it is still only text:
// nothing in the result runs, and nothing loads.
package markup

import (
	"bytes"
	"html/template"
	"strings"
	"sync"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/renderer"
	"github.com/yuin/goldmark/renderer/html"
	"github.com/yuin/goldmark/util"
)

// longest is the most text that is parsed or highlighted. Some Markdown takes
// quadratic time, and more than this is a pasted file rather than prose.
const longest = 100_000

var converter = sync.OnceValue(func() goldmark.Markdown {
	return goldmark.New(
		goldmark.WithParser(parserWithoutHTML()),
		// The pages' policy forbids style attributes.
		goldmark.WithExtensions(extension.NewTable(extension.WithTableCellAlignMethod(extension.TableCellAlignAttribute)), extension.Strikethrough),
		goldmark.WithRendererOptions(html.WithHardWraps(), renderer.WithNodeRenderers(util.Prioritized(inert{}, 1))),
	)
})

// Markdown renders text. Line breaks are kept, as they are in a chat.
func Markdown(text string) template.HTML {
	var out bytes.Buffer
	if len(text) > longest || converter().Convert([]byte(text), &out) != nil {
		return Code("", text)
	}
	return template.HTML(out.String())
}

// Sentence renders one of burn's own sentences, whose only markup is `code`.
func Sentence(text string) template.HTML {
	pieces := strings.Split(template.HTMLEscapeString(text), "`")
	if len(pieces)%2 == 0 {
		return template.HTML(strings.Join(pieces, "`"))
	}
	for i := 1; i < len(pieces); i += 2 {
		pieces[i] = "<code>" + pieces[i] + "</code>"
	}
	return template.HTML(strings.Join(pieces, ""))
}

// parserWithoutHTML reads a tag as the characters that it is made of.
func parserWithoutHTML() parser.Parser {
	without := func(parsers []util.PrioritizedValue, unwanted any) (kept []util.PrioritizedValue) {
		for _, p := range parsers {
			if p.Value != unwanted {
				kept = append(kept, p)
			}
		}
		return kept
	}
	return parser.NewParser(
		parser.WithBlockParsers(without(parser.DefaultBlockParsers(), parser.NewHTMLBlockParser())...),
		parser.WithInlineParsers(without(parser.DefaultInlineParsers(), parser.NewRawHTMLParser())...),
		parser.WithParagraphTransformers(parser.DefaultParagraphTransformers()...),
	)
}

// inert renders the nodes that could otherwise load or run something. It writes
// to a buffer, which cannot fail.
type inert struct{}

func (inert) RegisterFuncs(registry renderer.NodeRendererFuncRegisterer) {
	for _, kind := range []ast.NodeKind{ast.KindLink, ast.KindAutoLink, ast.KindImage, ast.KindFencedCodeBlock} {
		registry.Register(kind, func(w util.BufWriter, source []byte, node ast.Node, entering bool) (ast.WalkStatus, error) {
			markup, closing := around(node, source)
			if !entering {
				markup = closing
			}
			_, err := w.WriteString(markup)
			return ast.WalkContinue, err
		})
	}
}

// around gives what goes before a node's children and what goes after them.
func around(node ast.Node, source []byte) (opening, closing string) {
	switch node := node.(type) {
	case *ast.Link:
		if address := string(node.Destination); isWebAddress(address) {
			return anchor(address), "</a>"
		}
		return "", aside(string(node.Destination))
	case *ast.AutoLink:
		label := template.HTMLEscapeString(string(node.Label(source)))
		if address := string(node.URL(source)); isWebAddress(address) {
			return anchor(address) + label, "</a>"
		}
		return "&lt;" + label + "&gt;", ""
	case *ast.Image:
		return "[image: ", "]" + aside(string(node.Destination))
	case *ast.FencedCodeBlock:
		return string(Code(string(node.Language(source)), string(node.Lines().Value(source)))), ""
	}
	return "", ""
}

func isWebAddress(address string) bool {
	scheme, _, found := strings.Cut(strings.ToLower(address), "://")
	return found && (scheme == "https" || scheme == "http")
}

func anchor(address string) string {
	return `<a href="` + template.HTMLEscapeString(address) + `" rel="noreferrer noopener" target="_blank">`
}

func aside(address string) string {
	return ` <span class="address">(` + template.HTMLEscapeString(address) + `)</span>`
}
