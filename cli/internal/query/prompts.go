package query

import (
	"cmp"
	"context"
	"strconv"

	"github.com/burn/burn/cli/internal/inspect"
	"github.com/burn/burn/ledger"
	"github.com/burn/burn/ledger/profile"
	"github.com/burn/burn/ledger/report"
)

// WithContext gives one whose readings of the stores end with another context than the question's.
func (m Meta) WithContext(ctx context.Context) *Meta {
	m.ctx = ctx
	return &m
}

// Openings gives the opening words of each of the sessions' typed prompts, in order. They
// come from the agents' stores, and it leaves out what it cannot read: figures stand without them.
func (m *Meta) Openings(sessions ...SessionName) map[SessionName][]inspect.Said {
	openings := map[SessionName][]inspect.Said{}
	excerpt := inspect.NewExcerpter(m.service.Home)
	_ = m.readPrompts(sessions, func(name SessionName, prompts []inspect.Said) {
		known := inspect.TextsOf(openings[name])
		for _, prompt := range prompts {
			if _, again := known[prompt.MessageID]; !again {
				openings[name] = append(openings[name], inspect.Said{MessageID: prompt.MessageID, Text: excerpt.Opening(prompt.Text)})
			}
		}
	})
	return openings
}

// Titles gives each session's title, or else its first prompt, or else its project.
func (m *Meta) Titles(sessions []SessionName) []string {
	openings := m.Openings(matching(sessions, m.goesByPrompt)...)
	return mapped(sessions, func(name SessionName) string { return m.Title(name, openings[name]) })
}

// Title is Titles for one session, whose prompts have been read.
func (m *Meta) Title(name SessionName, prompts []inspect.Said) string {
	if m.goesByPrompt(name) && len(prompts) > 0 {
		return prompts[0].Text
	}
	return m.Names.Title(name)
}

func (m *Meta) goesByPrompt(name SessionName) bool {
	return !m.service.NoTitles && m.Names.Untitled(name)
}

// RowTitles is Titles for rows by session.
func (m *Meta) RowTitles(rows []report.Row) []string { return m.Titles(mapped(rows, SessionOf)) }

// SessionOf names the session of a row by session.
func SessionOf(row report.Row) SessionName {
	return SessionName{row.Labels.Get(profile.BySource), row.Labels.Get(profile.BySession)}
}

// PromptTexts gives, for rows by prompt, the opening words of each, or "". It gives nil if none is known.
func (m *Meta) PromptTexts(rows []report.Row) []string {
	if m.service.NoTitles {
		return nil
	}
	openings := m.Openings(mapped(rows, SessionOf)...)
	byNumber := map[SessionName]map[string]string{}
	_, _, _ = ask(m.ctx, m.service, Scope{}, func(q *question) (any, error) { // as in Openings, a failure only leaves texts out
		stored := func(sample *profile.Sample) bool { return openings[nameOf(sample.Info)] != nil }
		q.Profile.Where(profile.OfSession, stored).Scan(profile.Each(true, func(session *profile.Session) {
			name := nameOf(session.Info)
			byNumber[name] = textsByNumber(report.Prompts(session), openings[name])
		}))
		return nil, nil
	})
	texts := mapped(rows, func(row report.Row) string { return byNumber[SessionOf(row)][row.Labels.Get(profile.ByPrompt)] })
	if cmp.Or(texts...) == "" {
		return nil
	}
	return texts
}

func textsByNumber(prompts []report.Prompt, said []inspect.Said) map[string]string {
	byMessage := inspect.TextsOf(said)
	texts := map[string]string{}
	for i := range prompts {
		texts[strconv.Itoa(prompts[i].Number)] = byMessage[prompts[i].MessageID]
	}
	return texts
}

// readPrompts visits those of the sessions that a store still holds, one at a time. It may visit one again.
func (m *Meta) readPrompts(sessions []SessionName, visit func(SessionName, []inspect.Said)) error {
	wanted := map[SessionName]bool{}
	for _, name := range sessions {
		wanted[name] = true
	}
	bySource := map[string][]*ledger.Info{}
	for _, info := range m.Names.index {
		if wanted[nameOf(info)] {
			bySource[info.Source] = append(bySource[info.Source], info)
		}
	}
	for source, infos := range bySource {
		stores, err := m.service.stores(m.ctx, source)
		if err != nil {
			return err
		}
		stores.ReadPrompts(m.ctx, infos, func(id string, prompts []inspect.Said) {
			visit(SessionName{source, id}, prompts)
		})
	}
	return m.ctx.Err()
}
