package mcp

import (
	"fmt"
	"strings"

	"github.com/burn/burn/cli/internal/query"
	"github.com/burn/burn/cli/internal/table"
	"github.com/burn/burn/ledger/profile"
	"github.com/burn/burn/ledger/words"
)

// longestLine bounds what a store's names can add to an answer.
const longestLine = 600

type answer struct{ text strings.Builder }

// line keeps a store's text from starting a line of its own.
func (a *answer) line(format string, args ...any) {
	fmt.Fprintf(&a.text, "%.*s\n", longestLine, table.Clean(fmt.Sprintf(format, args...)))
}

// heading says which turns the answer is about.
func (a *answer) heading(meta *query.Meta, spend *profile.Spend) {
	text := words.Cost(spend.Cost) + " in " + words.Plural(spend.Turns, "turn")
	if meta.Session != nil {
		text += " of session " + meta.Names.Short(meta.Session.Source, meta.Session.ID)
	}
	if since := meta.Profile.Since; since != 0 {
		text += " since " + since.Time().In(meta.Now.Location()).Format("2006-01-02 15:04")
	}
	a.line("%s.", text)
	for _, mark := range words.Marks(spend.Cost) {
		a.line("%s", mark)
	}
}
