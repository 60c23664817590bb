package dump

import (
	"cmp"
	"maps"
	"slices"
	"time"

	"github.com/burn/burn/ledger"
	"github.com/burn/burn/ledger/price"
	"github.com/burn/burn/ledger/waste"
	"github.com/burn/burn/reader"
)

// FlatOptions say how rows are priced.
type FlatOptions struct {
	Prices *price.Book
	Now    time.Time
}

// row is one turn. docs/teams/schema.sql has a column for each field.
type row struct {
	Source    string         `json:"source"`
	SessionID string         `json:"sessionId"`
	TurnID    string         `json:"turnId"`
	Time      string         `json:"ts"`
	Host      string         `json:"host"`
	Project   string         `json:"project"`
	ParentID  string         `json:"parentId"`
	Provider  string         `json:"provider"`
	Model     string         `json:"model"`
	Agent     string         `json:"agent"`
	Purpose   reader.Purpose `json:"purpose"`
	reader.Usage
	CostUSD price.USD `json:"costUsd"`
	// Compactions are those charged to this turn, and CompactionUSD is what was
	// paid for them.
	Compactions   int       `json:"compactions"`
	CompactionUSD price.USD `json:"compactionUsd"`

	// The rest lets the database choose among the rows that it was sent.
	Key         reader.Hash   `json:"callKey"`
	Origin      reader.Origin `json:"origin"`
	Claim       string        `json:"claim"`
	Revision    string        `json:"revision"`
	FirstSeenMs reader.Millis `json:"firstSeenMs"`
	// SessionTurns tells a sender that has all of a session from one with a stale copy.
	SessionTurns int   `json:"sessionTurns"`
	SentMs       int64 `json:"sentMs"`
	// Withdrawn is 1 in a row that only takes back the earlier rows of its turn.
	Withdrawn uint8 `json:"withdrawn"`
}

// timeLayout has a fixed width, so that its text sorts.
const timeLayout = "2006-01-02T15:04:05.000Z"

func (o FlatOptions) rowsOf(session *ledger.Session, standings map[string]ledger.Standing) []row {
	blank := func(turn *reader.Turn) row {
		standing := standings[turn.ID]
		return row{
			Source: session.Source, SessionID: session.ID, TurnID: turn.ID, Time: turn.Time.Time().Format(timeLayout),
			Host: session.Host(turn), Project: session.Project, ParentID: session.ParentID,
			Key: turn.Key, Origin: turn.Origin, Claim: standing.Claim, Revision: standing.Revision,
			FirstSeenMs: standing.FirstSeen, SessionTurns: len(standings), SentMs: o.Now.UnixMilli(),
		}
	}
	rows := make([]row, len(session.Turns))
	for i := range session.Turns {
		turn, r := &session.Turns[i], &rows[i]
		*r = blank(turn)
		r.Provider, r.Model, r.Agent, r.Purpose = turn.Provider, turn.Model, turn.Agent, turn.Purpose
		r.Usage, r.CostUSD = turn.Usage, o.Prices.Quote(turn).USD
	}
	if len(rows) > 0 && len(session.Compactions) > 0 {
		o.chargeCompactions(session, rows)
	}
	for _, id := range slices.Sorted(maps.Keys(standings)) {
		if standings[id].Withdrawn {
			rows = append(rows, blank(&reader.Turn{Identity: reader.Identity{ID: id, Time: session.First}}))
			rows[len(rows)-1].Withdrawn = 1
		}
	}
	return rows
}

func (o FlatOptions) chargeCompactions(session *ledger.Session, rows []row) {
	options := waste.Options{Prices: o.Prices, Now: o.Now, Kinds: []waste.Kind{waste.KindCompaction}}
	for _, account := range waste.Analyze(slices.Values([]*ledger.Session{session}), options).Compactions {
		r := &rows[carrier(session, reader.Millis(account.Time.UnixMilli()))]
		r.Compactions, r.CompactionUSD = r.Compactions+1, r.CompactionUSD+account.PaidUSD
	}
}

// carrier picks the turn to charge a compaction to: the next one, or else the
// last. One that a fork inherited goes to an inherited turn, so that both drop
// out together if another machine sends the original.
func carrier(session *ledger.Session, at reader.Millis) int {
	next, _ := slices.BinarySearchFunc(session.Turns, at, func(t reader.Turn, at reader.Millis) int { return cmp.Compare(t.Time, at) })
	inherited := at < session.Created || slices.ContainsFunc(session.Compactions, func(c reader.CompactionEvent) bool {
		return c.Time == at && c.Origin == reader.Copy
	})
	if inherited || next == len(session.Turns) {
		return max(0, next-1)
	}
	return next
}
