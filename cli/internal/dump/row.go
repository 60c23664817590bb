package dump

import (
	"cmp"
	"slices"

	"github.com/cespare/xxhash/v2"

	"github.com/burn/burn/ledger"
	"github.com/burn/burn/ledger/price"
	"github.com/burn/burn/ledger/profile"
	"github.com/burn/burn/ledger/waste"
	"github.com/burn/burn/reader"
)

// row is one turn. docs/teams/schema.sql has a column for each field.
type row struct {
	Source    string         `json:"source"`
	SessionID string         `json:"sessionId"`
	TurnID    string         `json:"turnId"`
	Time      string         `json:"ts"`
	Host      string         `json:"host"`
	Project   string         `json:"project"`
	Repo      string         `json:"repo"`
	Branch    string         `json:"branch"`
	ParentID  string         `json:"parentId"`
	Provider  string         `json:"provider"`
	Model     string         `json:"model"`
	Agent     string         `json:"agent"`
	Effort    string         `json:"effort"`
	Purpose   reader.Purpose `json:"purpose"`
	reader.Usage
	CostUSD price.USD `json:"costUsd"`
	// PartUSDs add up to CostUSD, and Parts names each.
	Parts    []string    `json:"parts,omitempty"`
	PartUSDs []price.USD `json:"partUsds,omitempty"`
	compactions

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
	// OtherKey is the callKey of those copies of the call that cannot have its own.
	OtherKey reader.Hash `json:"otherKey,omitempty"`
}

// compactions are those that came just before a turn, or after a session's last.
// They have claims of their own, since a fork may copy one without any turn.
type compactions struct {
	IDs     []string        `json:"compactionIds,omitempty"`
	Times   []string        `json:"compactionTimes,omitempty"`
	PaidUSD []price.USD     `json:"compactionUsds,omitempty"`
	Keys    []reader.Hash   `json:"compactionKeys,omitempty"`
	Origins []reader.Origin `json:"compactionOrigins,omitempty"`
	Claims  []string        `json:"compactionClaims,omitempty"`
}

// timeLayout has a fixed width, so that its text sorts.
const timeLayout = "2006-01-02T15:04:05.000Z"

// rowsOf overwrites some spare rows.
func rowsOf(session *profile.Session, standings ledger.Standings, options waste.Options, spare []row) []row {
	code := ledger.NamelessID(session.ID)
	blank := func(turn *reader.Turn) row {
		standing := standings.Turns[turn.ID]
		return row{
			Source: session.Source, SessionID: session.ID, TurnID: turn.ID, Time: turn.Time.Time().Format(timeLayout),
			Host: session.Host(turn), Project: session.Project, Repo: session.Repo, ParentID: session.ParentID,
			Key: callKey(turn), OtherKey: cmp.Or(otherKey(turn), namelessKey(session.ID, code, turn.ID)), Origin: turn.Origin, Claim: standing.Claim, Revision: standing.Revision,
			FirstSeenMs: standing.FirstSeen, SessionTurns: len(standings.Turns), SentMs: options.Now.UnixMilli(),
		}
	}
	paid := session.PartsByTurn()
	rows := spare[:0]
	for i := range session.Turns {
		turn := &session.Turns[i]
		rows = append(rows, blank(turn))
		r := &rows[i]
		r.Branch = session.FactAt(reader.Branch, turn.Time)
		r.Provider = turn.Provider
		r.Model = turn.Model
		r.Agent = turn.Agent
		r.Effort = turn.Effort
		r.Purpose = turn.Purpose
		r.Usage = turn.Usage
		r.CostUSD = session.Quotes()[i].USD
		r.PartUSDs = paid[turn][:0]
		r.Parts = make([]string, 0, len(profile.Parts))
		for part, usd := range paid[turn] {
			if usd > 0 {
				r.Parts = append(r.Parts, profile.Parts[part])
				r.PartUSDs = append(r.PartUSDs, usd)
			}
		}
	}
	if len(rows) > 0 && len(session.Compactions) > 0 {
		addCompactions(rows, session, standings.CompactionClaims, options)
	}
	for id, standing := range standings.Turns {
		if standing.Withdrawn {
			rows = append(rows, blank(&reader.Turn{Identity: reader.Identity{ID: id, Time: session.First}}))
			rows[len(rows)-1].Withdrawn = 1
		}
	}
	slices.SortFunc(rows[len(session.Turns):], func(a, b row) int { return cmp.Compare(a.TurnID, b.TurnID) })
	return rows
}

// callKey is the same only in a call and its copies.
func callKey(turn *reader.Turn) reader.Hash {
	if turn.WeakKey {
		return turn.Key + reader.Hash(turn.Time)
	}
	return turn.Key
}

func otherKey(turn *reader.Turn) reader.Hash {
	if turn.WeakKey {
		return turn.Key
	}
	return turn.CopyKey
}

// namelessKey is shared by a call's plain and redacted rows, if their sessions' ids differ.
func namelessKey(sessionID, code, turnID string) reader.Hash {
	if code == sessionID {
		return 0
	}
	return reader.Hash(xxhash.Sum64String(code + turnID))
}

// yieldToPlain makes a row whose session's id is to be hidden count only in a database that lacks the plain one.
func (r *row) yieldToPlain(code string) {
	if r.Origin == reader.Own && r.OtherKey == namelessKey(r.SessionID, code, r.TurnID) { // other calls may have its own key
		r.Key, r.OtherKey = r.OtherKey, r.Key
	}
	r.Origin = cmp.Or(r.Origin, reader.Unmarked)
	r.Claim += "+"
	for i := range r.Origins {
		r.Origins[i] = cmp.Or(r.Origins[i], reader.Unmarked)
		r.Claims[i] += "+"
	}
}

func addCompactions(rows []row, session *profile.Session, claims map[string]string, options waste.Options) {
	options.Kinds = []waste.Kind{waste.KindCompaction}
	paid := map[string]price.USD{}
	for _, account := range waste.Examine(session, &options).Compactions {
		paid[account.ID] = account.PaidUSD
	}
	next := 0
	for _, event := range session.Compactions {
		for next < len(rows)-1 && session.Turns[next].Time < event.Time {
			next++
		}
		c := &rows[next].compactions
		c.IDs = append(c.IDs, event.ID)
		c.Times = append(c.Times, event.Time.Time().Format(timeLayout))
		c.Keys = append(c.Keys, event.Key)
		c.Origins = append(c.Origins, event.Origin)
		c.PaidUSD = append(c.PaidUSD, paid[event.ID])
		c.Claims = append(c.Claims, claims[event.ID])
	}
}
