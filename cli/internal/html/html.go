// Package html writes burn's two pages. Each is one file that makes no request:
// its policy allows only the style and the scripts that it was written with.
package html

import (
	"bytes"
	"crypto/sha256"
	"embed"
	"encoding/base64"
	"errors"
	"fmt"
	"html/template"
	"io"
	"io/fs"
	"path"
	"regexp"
	"strings"
	"time"

	"github.com/burn/burn/cli/internal/html/markup"
	"github.com/burn/burn/cli/internal/inspect"
	"github.com/burn/burn/cli/internal/table"
	"github.com/burn/burn/cli/internal/view"
	"github.com/burn/burn/ledger/words"
)

//go:embed assets
var assets embed.FS

// shell is what the two pages have in common.
type shell struct {
	Title   string
	Policy  string
	Styles  []template.CSS
	Scripts []template.JS
	Body    any
}

// tile is one headline figure.
type tile struct{ Name, Figure, Note string }

// write makes a page of assets: it fills the templates, and inlines the styles and the scripts.
func write(out io.Writer, page shell, zone *time.Location, names ...string) error {
	paths := []string{"assets/shell.html"}
	allowed := map[string]string{}
	for _, name := range names {
		kind := path.Ext(name)
		if kind == ".html" {
			paths = append(paths, "assets/"+name)
			continue
		}
		data, err := readAsset(name)
		if err != nil {
			return err
		}
		allowed[kind] += " 'sha256-" + page.inline(kind, data) + "'"
	}
	page.Policy = "default-src 'none'; base-uri 'none'; form-action 'none'; img-src data:; style-src" + allowed[".css"]
	if len(page.Scripts) > 0 {
		page.Policy += "; script-src" + allowed[".js"]
	}
	templates, err := template.New("shell.html").Funcs(functions(zone)).ParseFS(assets, paths...)
	if err != nil {
		return err
	}
	var content bytes.Buffer
	if err := templates.Execute(&content, page); err != nil {
		return err
	}
	_, err = out.Write(withoutControls(content.Bytes()))
	return err
}

// inline adds a style or a script, and gives its hash.
func (s *shell) inline(kind string, data []byte) string {
	data = withoutControls(data) // the hash must be that of what the browser reads
	if kind == ".css" {
		s.Styles = append(s.Styles, template.CSS(data))
	} else {
		s.Scripts = append(s.Scripts, template.JS(data))
	}
	sum := sha256.Sum256(data)
	return base64.StdEncoding.EncodeToString(sum[:])
}

// importLine is how one of a script's modules names what it needs of another.
const importLine = `(?m)^import .*\n`

// readAsset joins the modules that a pattern matches into one script, in which they need no imports.
func readAsset(pattern string) ([]byte, error) {
	names, err := fs.Glob(assets, "assets/"+pattern)
	if len(names) < 2 {
		return assets.ReadFile("assets/" + pattern)
	}
	var joined []byte
	for _, name := range names {
		data, readErr := assets.ReadFile(name)
		err = errors.Join(err, readErr)
		joined = append(joined, data...)
	}
	return regexp.MustCompile(importLine).ReplaceAll(joined, nil), err
}

// withoutControls makes a page safe to print to a terminal, and keeps a file's
// text from being shown in another order than it has.
func withoutControls(page []byte) []byte {
	return bytes.Map(func(r rune) rune {
		switch {
		case r >= ' ' && r <= '~', r == '\n', r == '\t':
			return r
		case r == '\r', r == '\u200e', r == '\u200f':
			return -1
		case table.Unsafe(r):
			return '\uFFFD'
		}
		return r
	}, page)
}

func functions(zone *time.Location) template.FuncMap {
	return template.FuncMap{
		"usd": words.USD, "about": words.About, "amount": amount, "cost": cost, "count": words.Count[int], "tokens": words.Tokens, "plural": words.Plural[int],
		"prices": words.Prices, "gaps": view.Gaps, "changeSentence": view.ChangeSentence, "wasteSentences": view.WasteSentences,
		"record": record, "shownExactly": shownExactly, "doubts": doubts,
		"markdown": markup.Markdown, "verbatim": markup.Verbatim, "sentence": markup.Sentence, "code": markup.Code, "patch": markup.Patch,
		"hunks": inspect.Hunks, "shrinkage": view.Shrinkage, "remarks": view.Remarks,
		"arguments": argumentsOf, "subject": subjectOf, "plain": withoutEscapes, "linesOf": linesOf, "join": strings.Join,
		"when":  func(t time.Time) string { return t.In(zone).Format("Jan 2, 15:04") },
		"dated": func(t time.Time) string { return t.In(zone).Format("Jan 2, 2006, 15:04") },
		"clock": func(t time.Time) string { return t.In(zone).Format("15:04") },
	}
}

// moneyAxis takes an amount in the user's currency, so that the scale's steps are
// round in it, and writes as many decimals as that needs.
func moneyAxis(amount float64) string {
	text := strings.TrimRight(fmt.Sprintf("%.6f", amount), "0")
	switch _, decimals, _ := strings.Cut(text, "."); {
	case amount >= 1000:
		text = countAxis(amount)
	case len(decimals) == 1:
		text += "0"
	}
	return words.Shown().Symbol() + strings.TrimSuffix(text, ".")
}

func countAxis(amount float64) string {
	return strings.Replace(words.Tokens(int64(amount)), ".0", "", 1)
}
