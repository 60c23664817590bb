package view

import (
	"cmp"
	"strconv"
	"strings"
	"time"

	"github.com/burn/burn/cli/internal/inspect"
	"github.com/burn/burn/cli/internal/query"
	"github.com/burn/burn/cli/internal/table"
	"github.com/burn/burn/ledger"
	"github.com/burn/burn/ledger/price"
	"github.com/burn/burn/ledger/report"
	"github.com/burn/burn/ledger/words"
	"github.com/burn/burn/reader"
)

// Prompt shows the turns of one.
func Prompt(page *Screen, prompt *report.Prompt, measured *query.Measured) {
	name := query.SessionName{Source: measured.Session.Source, ID: measured.Session.ID}
	page.Heading("Prompt %d of session %s", prompt.Number, page.Names.Short(name.Source, name.ID))
	if text := remarksOn(prompt) + inspect.TextsOf(page.Openings(name)[name])[prompt.MessageID]; text != "" {
		page.Item("  ", "%s", text)
	}
	page.Gap()
	if prompt.Turns == 0 {
		page.Say("It has no turns.")
		return
	}
	page.block(turnsTable(page, prompt, measured.Records))
	page.Say("%s: %s cost %s, which is %s of the session.", page.when(prompt.Time),
		words.Plural(prompt.Turns, "turn"), words.Cost(prompt.Cost), shareOf(prompt.CostUSD, measured.Session.USD()))
}

// didColumn names each turn's tool calls.
const didColumn = 1

func turnsTable(page *Screen, prompt *report.Prompt, session *ledger.Session) table.Table {
	t := table.Table{Columns: []table.Column{
		{Title: "Turn", Right: true},
		{Title: "Did", Shrinks: true, Least: leastTitle},
		{Title: "Cost", Right: true},
		{},
		{Title: "Context", Right: true},
		{Title: "Cached", Right: true, Optional: true},
		{Title: "Output", Right: true, Optional: true},
		{Title: "Time", Optional: true},
		{Title: "Model", Optional: true},
	}}
	calls := callsByTurn(page, session)
	marks := markDearest(prompt.Steps, func(step report.Step) price.USD { return step.CostUSD })
	for i, step := range prompt.Steps {
		did := cmp.Or(strings.Join(calls[turnKey{step.MessageID, reader.Millis(step.Time.UnixMilli())}], ", "), "replied")
		if step.Purpose != reader.Ordinary {
			did = "(" + string(step.Purpose) + ")"
		}
		u := step.Usage
		t.Add(strconv.Itoa(i+1), did, words.Cost(step.Spend.Cost), marks[i], words.Tokens(u.Context()), words.Percent(u.CacheRead, u.Context()),
			words.Tokens(u.Output+u.Reasoning), step.Time.In(page.Now.Location()).Format(time.TimeOnly), step.Model)
	}
	t.Total = []string{"", "Total", words.Cost(prompt.Cost), "", "", "", words.Tokens(prompt.Usage.Output + prompt.Usage.Reasoning)}
	return t
}

// turnKey tells apart the turns that were cut from one message.
type turnKey struct {
	messageID string
	at        reader.Millis
}

// callsByTurn names each tool call with its file or program.
func callsByTurn(page *Screen, session *ledger.Session) map[turnKey][]string {
	keys := make(map[string]turnKey, len(session.Turns))
	for i := range session.Turns {
		turn := &session.Turns[i]
		keys[turn.ID] = turnKey{turn.MessageID(), turn.Time}
	}
	calls := map[turnKey][]string{}
	for _, call := range session.ToolCalls {
		target := page.ShortPath(strings.TrimPrefix(call.Target, session.Project+"/"))
		text := strings.TrimSpace(call.Name + " " + target)
		if call.Outcome == reader.Failed {
			text += " (failed)"
		}
		calls[keys[call.TurnID]] = append(calls[keys[call.TurnID]], text)
	}
	return calls
}
