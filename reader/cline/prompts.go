package cline

import (
	"slices"
	"strings"
	"unicode/utf16"

	"github.com/burn/burn/reader"
	"github.com/burn/burn/reader/internal/jsonrec"
	"github.com/burn/burn/reader/internal/kit"
)

// prompt takes off the <user_input mode="act"> in which a typed one is wrapped.
func (p *parser) prompt(identity reader.Identity, content kit.Content, injected bool) {
	text := content.Opening()
	rest, wrapped := strings.CutPrefix(text, `<user_input mode="`)
	mode, words, closed := strings.Cut(rest, `">`)
	if wrapped && closed && slices.Contains([]string{"act", "plan", "yolo"}, mode) {
		p.Agent = mode
		content.Text[0] = jsonrec.Quote(strings.TrimSuffix(words, "</user_input>"))
		injected = false
	}
	if p.Title != "" && !injected { // after /undo, a later prompt gives the title
		p.NoteOpening(withoutMarkup(text))
	}
	p.Prompt(identity, content, injected)
}

// isInjected reports whether Cline itself wrote a message on the user's side.
func (m *message) isInjected(content kit.Content) bool {
	return m.Metadata.DisplayRole == "system" || content.Opens("[SYSTEM] ")
}

// isMidRun reports whether a message was added while the agent was working.
func (m *message) isMidRun() bool { return m.Metadata.Span.Valid && m.Metadata.Span.N == 0 }

// entitle takes the title, which unless the user has set it is a prompt's first line.
func (p *parser) entitle() {
	const cutAt = 120
	p.Title = p.manifest.Metadata.Title
	p.NoteOpening(withoutMarkup(p.manifest.Prompt))
	if len(utf16.Encode([]rune(p.Title))) >= cutAt { // it may end in part of a key
		p.DropTitle()
	}
}

var markup = reader.Pattern(`</?user_(input|command)[^>]*>|<mode_notice>[^<]*</mode_notice>`)

// withoutMarkup gives the start of a prompt as Cline makes a title of it.
func withoutMarkup(prompt string) string {
	const enough = 600
	return markup().ReplaceAllString(prompt[:min(len(prompt), enough)], "")
}
