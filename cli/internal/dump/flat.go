package dump

import (
	"context"
	"io"

	"github.com/goccy/go-json"

	"github.com/burn/burn/ledger"
	"github.com/burn/burn/ledger/profile"
	"github.com/burn/burn/ledger/waste"
)

// Each page settles the forks' copies anew, so these pages are few and large.
const (
	pageSessions = 5_000
	pageRows     = 20_000
)

// WriteFlat writes one row for each turn of every session that has an entry in
// the span, priced as the profile says. A session goes whole, since a later entry
// can change the figures of an earlier turn.
func WriteFlat(ctx context.Context, out io.Writer, l *ledger.Ledger, span Span, p *profile.Profile, options waste.Options, redactor *Redactor) error {
	pending, err := sessionsIn(ctx, l, span)
	encoder := newEncoder(out)
	var rows []row
	for len(pending) > 0 && err == nil {
		var page profile.Loaded
		standings := map[*ledger.Session]ledger.Standings{}
		if page, err = firstSessions(ctx, l, pending, standings); err != nil {
			return err
		}
		p.Source = page
		p.Scan(profile.Each(true, func(session *profile.Session) {
			if err == nil {
				rows = rowsOf(session, standings[session.Session], options, rows)
				err = writeRows(encoder, rows, redactor)
			}
		}))
		pending = pending[len(page):]
	}
	return err
}

func writeRows(out *json.Encoder, rows []row, redactor *Redactor) error {
	for i := range rows {
		if redactor != nil {
			redactor.row(&rows[i])
		}
		if err := out.Encode(&rows[i]); err != nil {
			return err
		}
	}
	return nil
}

// sessionsIn lists them in the order of the index.
func sessionsIn(ctx context.Context, l *ledger.Ledger, span Span) (sessions []sessionID, err error) {
	touched := map[sessionID]bool{}
	if span.After > 0 {
		for entry, err := range entriesOf(ctx, l, span) {
			if err != nil {
				return nil, err
			}
			touched[sessionID{entry.Source, ledger.NamelessID(entry.SessionID)}] = true
		}
	}
	err = l.View(ctx, func(view *ledger.View) error {
		for _, info := range view.Index() {
			if span.After == 0 || touched[sessionID{info.Source, ledger.NamelessID(info.StoredID())}] {
				sessions = append(sessions, sessionID{info.Source, info.ID})
			}
		}
		return nil
	})
	return sessions, err
}

// firstSessions loads as many of them as fill a page, and notes their standings.
func firstSessions(ctx context.Context, l *ledger.Ledger, sessions []sessionID, standings map[*ledger.Session]ledger.Standings) (page profile.Loaded, err error) {
	picked := map[sessionID]bool{}
	for _, id := range sessions[:min(len(sessions), pageSessions)] {
		picked[id] = true
	}
	isPicked := func(info *ledger.Info) bool { return picked[sessionID{info.Source, info.ID}] }
	err = l.View(ctx, func(view *ledger.View) error {
		count := 0
		for session := range view.Sessions(ledger.Query{Match: isPicked, Details: isPicked}) {
			page = append(page, session)
			standings[session] = view.Standings(session)
			count += len(session.Turns)
			if count >= pageRows {
				break
			}
		}
		if len(page) == 0 {
			return errReplaced(l)
		}
		return ctx.Err()
	})
	return page, err
}
