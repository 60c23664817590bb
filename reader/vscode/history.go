package vscode

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/burn/burn/reader"
	"github.com/burn/burn/reader/internal/jsonrec"
	"github.com/burn/burn/reader/internal/kit"
)

func (p *parser) loadHistory() {
	path := beside(p.Path, historyFile)
	list, err := readList(path)
	if err != nil {
		p.Doubt(path, err)
		return
	}
	p.history = make([]message, len(list.Messages))
	for i, text := range list.Messages {
		if err := jsonrec.DecodeLeniently(text, &p.history[i]); err != nil && list.Damage == nil {
			list.Damage = fmt.Errorf("message %d: %w", i+1, err)
		}
	}
	p.Doubt(path, list.Damage)
	// Where a call was given up and made again, the history has the later one's messages.
	for _, c := range slices.Backward(p.calls) {
		if c.index.Valid {
			p.date(c.index.N+1, c.start)
			p.date(c.index.N+2, c.start+1)
		}
	}
}

// date gives a time to a message that has none.
func (p *parser) date(index int64, at reader.Millis) {
	if index >= 0 && index < int64(len(p.history)) {
		p.history[index].Time = cmp.Or(p.history[index].Time, at)
	}
}

// advance takes the history up to a call's reply, and gives that, or nil if it has none.
func (p *parser) advance(c *call) (reply *message) {
	var added int64
	for reply == nil && len(p.history) > 0 && !c.isOverBy(&p.history[0]) {
		m := &p.history[0]
		p.history = p.history[1:]
		switch {
		case m.IsSummary, m.IsMarker:
		case m.Role == "user":
			added += p.readAnswers(m)
		case m.Role == "assistant":
			p.interrupt()
			if m.Time > c.start {
				reply = m
			}
		}
	}
	p.Injected += max(0, added-p.accounted)
	p.accounted = 0
	return reply
}

// isOverBy reports whether a message is a later call's. A reply may be saved in the very millisecond that the next call starts.
func (c *call) isOverBy(m *message) bool {
	return c.next != 0 && (m.Time > c.next || m.Time == c.next && m.Role == "user")
}

// readAnswers gives the open requests their results, and gives the size of the rest of the message.
func (p *parser) readAnswers(m *message) (rest int64) {
	blocks := kit.Blocks(m.Content)
	for i := 0; i < len(blocks); i++ {
		block := &blocks[i]
		content := kit.ContentOf(blocks[i : i+1])
		if block.Type == "tool_result" {
			content = kit.Read(block.Content)
		}
		text, details := cutDetails(join(content.Text))
		p.readDetails(details)
		text, isResult := cutHeading(text)
		if isResult && text == "" && block.Type == "text" && i+1 < len(blocks) { // the heading was a block of its own
			i++
			text = jsonrec.Text(blocks[i].Text)
		}
		at := slices.IndexFunc(p.open, func(r request) bool { return r.id != "" && r.id == block.ToolUseID })
		if at < 0 && isResult && len(p.open) > 0 { // results in plain text come in order
			at = 0
		}
		rest += int64(len(details))
		if at < 0 || len(p.open[at].uses) == 0 {
			rest += int64(len(text))
		}
		if at >= 0 {
			p.answer(&p.open[at], text, content.Attachments, block.IsError)
			p.open = slices.Delete(p.open, at, at+1)
		}
	}
	return rest
}

func join(texts []jsonrec.Raw) string {
	parts := make([]string, len(texts))
	for i, text := range texts {
		parts[i] = jsonrec.Text(text)
	}
	return strings.Join(parts, "\n")
}

// cutHeading takes off the "[read_file for 'a.go'] Result:" that opens a result.
func cutHeading(text string) (rest string, found bool) {
	if !strings.HasPrefix(text, "[") {
		return text, false
	}
	if _, rest, found = strings.Cut(text, "] Result:"); !found {
		return text, false
	}
	return strings.TrimPrefix(rest, "\n"), true
}

// cutDetails takes off the state of the editor, which ends each message to the model.
func cutDetails(text string) (rest, details string) {
	if !strings.HasSuffix(text, "</environment_details>") {
		return text, ""
	}
	at := max(0, strings.LastIndex(text, "<environment_details>"))
	return text[:at], text[at:]
}

var (
	modeLines  = reader.Pattern(`\n# Current Mode\n<slug>(\S{1,100})</slug>\n<name>.*</name>\n<model>(.{1,200})</model>`)
	folderLine = reader.Pattern(`\n# Current Work(?:ing|space) Directory \(((?:/|[A-Za-z]:).{0,999})\) Files\n`)
	// With several folders open, Cline gives only the main one's name there.
	firstFolder = reader.Pattern(`\n# Workspace Configuration\n{\s*"workspaces": {\s*(".{1,1000}"): {`)
)

// readDetails finds the working folder, and the model, which Roo Code keeps nowhere else.
func (p *parser) readDetails(details string) {
	if match := modeLines().FindStringSubmatch(details); match != nil {
		p.told = model{Mode: strings.Clone(match[1]), ID: strings.Clone(match[2])}
	}
	if p.Session.Project != "" {
		return
	}
	if match := folderLine().FindStringSubmatch(details); match != nil {
		p.Session.Project = strings.Clone(match[1])
	} else if match := firstFolder().FindStringSubmatch(details); match != nil {
		p.Session.Project, _ = strconv.Unquote(match[1]) // or it stays unknown
	}
}
