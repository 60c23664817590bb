package report

import (
	"cmp"
	"slices"
	"time"

	"github.com/burn/burn/ledger"
	"github.com/burn/burn/ledger/price"
	"github.com/burn/burn/ledger/profile"
	"github.com/burn/burn/reader"
)

// Session is one session's own figures.
type Session struct {
	ID       string  `json:"id"`
	Source   string  `json:"source"`
	Title    string  `json:"title"`
	Project  string  `json:"project"`
	ParentID *string `json:"parentId"`
	// Started and LastActive are those of its turns that pass the filter.
	Started    time.Time `json:"started"`
	LastActive time.Time `json:"lastActive"`
	profile.Spend
	Compactions int `json:"compactions"`
	// Subagents counts the listed sessions below this one, at any depth, and
	// WithSubagentsUSD adds their cost to its own.
	Subagents        int       `json:"subagents"`
	WithSubagentsUSD price.USD `json:"withSubagentsUsd"`
	// The line counts are net, and cover the whole session whatever the filter.
	// They are nil until SetChanges, and after it if the store has no counts.
	LinesAdded   *int   `json:"linesAdded"`
	LinesRemoved *int   `json:"linesRemoved"`
	FilesChanged *int   `json:"filesChanged"`
	Repo         string `json:"repo" csv:"2"`
	// Branch is that of its last turn that passes, and PullRequest the one that it linked there.
	Branch      string `json:"branch" csv:"2"`
	PullRequest string `json:"pullRequest" csv:"2"`
	// PeakContext is the most tokens that one of those turns sent. It is nil if the agent kept only totals, or no counts.
	PeakContext *int64 `json:"peakContext" csv:"2"`
	// Below is the spend of those subagents.
	Below profile.Spend `json:"-"`
	// Depth is how many listed sessions are above this one.
	Depth int `json:"-"`
}

// Peak is PeakContext, or zero.
func (s *Session) Peak() int64 { return *cmp.Or(s.PeakContext, new(int64)) }

// WithSubagents is its own spend and theirs.
func (s *Session) WithSubagents() profile.Spend { return s.Plus(s.Below) }

// Lister is the analysis that lists sessions.
type Lister struct{ rows []*Session }

// NeedsDetails implements [profile.Analysis].
func (*Lister) NeedsDetails(*ledger.Info) bool { return false }

// Look implements [profile.Analysis].
func (l *Lister) Look(session *profile.Session) func() {
	row := Describe(session)
	if row.Empty() && row.Compactions == 0 && !session.PassesWhole() {
		return func() {}
	}
	return func() { l.rows = append(l.rows, &row) }
}

// Sessions has the latest first, and its subagents after each.
func (l *Lister) Sessions() []Session {
	slices.SortStableFunc(l.rows, func(a, b *Session) int { return b.LastActive.Compare(a.LastActive) })
	return nest(l.rows)
}

// Describe gives the figures of one session, without those of its subagents.
func Describe(session *profile.Session) Session {
	row := Session{
		ID: session.ID, Source: session.Source, Title: session.Title, Project: session.Project, Repo: session.Repo,
		Spend: *session.Spend(), Compactions: len(compactionsOf(session)),
	}
	row.UncountedCalls = session.UncountedCalls()
	if session.ParentID != "" {
		row.ParentID = new(session.ParentID)
	}
	var first, last reader.Millis
	var peak int64
	for i := range session.Turns {
		if turn := &session.Turns[i]; session.Passes(turn) {
			first = cmp.Or(first, turn.Time)
			last = turn.Time
			peak = max(peak, turn.Usage.Context())
		}
	}
	if last == 0 && !row.Empty() { // it has only totals
		last = session.Last
	} else if peak > 0 || row.UncountedCalls == 0 {
		row.PeakContext = &peak
	}
	last = cmp.Or(last, session.Created, session.Last)
	row.Branch = session.FactAt(reader.Branch, last)
	if link := pullRequestOf(session, last); link != nil {
		row.PullRequest = link.Value
	}
	row.Started = cmp.Or(first, session.Created, session.First).Time()
	row.LastActive = last.Time()
	row.WithSubagentsUSD = row.CostUSD
	return row
}

// SetChanges fills in the line counts from the session's [Diff].
func (s *Session) SetChanges(changes Changes) {
	if changes.Known() {
		s.LinesAdded = new(changes.Added)
		s.LinesRemoved = new(changes.Removed)
		s.FilesChanged = new(len(changes.Files))
	}
}

func nest(rows []*Session) []Session {
	type name struct{ source, id string }
	byName := map[name]*Session{}
	for _, row := range rows {
		byName[name{row.Source, row.ID}] = row
	}
	children := map[*Session][]*Session{}
	var tops []*Session
	for _, row := range rows {
		var parent *Session
		if row.ParentID != nil {
			parent = byName[name{row.Source, *row.ParentID}]
		}
		if parent != nil {
			children[parent] = append(children[parent], row)
		} else {
			tops = append(tops, row)
		}
	}
	nested := make([]Session, 0, len(rows))
	placed := map[*Session]bool{}
	var place func(row *Session, depth int) profile.Spend
	place = func(row *Session, depth int) profile.Spend {
		if placed[row] {
			return profile.Spend{}
		}
		at, spend := len(nested), row.Spend
		nested = append(nested, *row)
		placed[row] = true
		var below profile.Spend
		for _, child := range children[row] {
			below = below.Plus(place(child, depth+1))
		}
		spend.Add(&below)
		nested[at].Below = below
		nested[at].Depth = depth
		nested[at].Subagents = len(nested) - at - 1
		nested[at].WithSubagentsUSD = spend.CostUSD
		return spend
	}
	// Going on through all the rows catches any whose parents form a cycle.
	for _, row := range append(tops, rows...) {
		place(row, 0)
	}
	return nested
}
