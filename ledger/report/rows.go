package report

import (
	"cmp"
	"slices"

	"github.com/goccy/go-json"

	"github.com/burn/burn/ledger/profile"
	"github.com/burn/burn/reader"
)

// Row is the spend of one group.
type Row struct {
	// Labels become fields of their dimensions' names.
	Labels profile.Labels `json:"-"`
	profile.Spend
	// PullRequest is set where the group is a branch.
	PullRequest string `json:"pullRequest,omitempty" csv:"2,optional"`
	// Subject is set where the group is a commit whose repository is on the disk.
	Subject string `json:"subject,omitempty" csv:"3,optional"`
	// Merged is set where the group has merged work, and the question names an outcome or a commit.
	Merged *Merged `json:"merged,omitempty"`
}

// Label gives the row's value in the dimension of a name.
func (r Row) Label(name string) string { return r.Labels.Get(profile.Named(name)) }

// MarshalJSON puts the labels first.
func (r Row) MarshalJSON() ([]byte, error) {
	type figures Row
	rest, err := json.MarshalWithOption(figures(r), json.DisableHTMLEscape())
	if err != nil {
		return nil, err
	}
	labels, err := r.Labels.AppendJSON([]byte("{"))
	return append(labels, rest[1:]...), err
}

// Grouping is the analysis that gives rows.
type Grouping struct {
	*profile.Fold[rowSum, *rowSum]
}

// NewGrouping groups by some dimensions.
func NewGrouping(by ...*profile.Dimension) *Grouping {
	return &Grouping{profile.NewFold[rowSum](by...)}
}

// Rows are in date order, and the costliest first within a date.
func (g *Grouping) Rows() []Row {
	rows := make([]Row, len(g.Fold.Rows()))
	for i, row := range g.Fold.Rows() {
		rows[i] = Row{Labels: row.Labels, Spend: row.Sum.Spend, Merged: row.Sum.merged.result()}
		if row.Labels.Get(profile.ByCommit) != "" {
			rows[i].Subject = row.Sum.subject
		}
		if row.Sum.link != nil && row.Labels.Get(profile.ByBranch) != "" {
			rows[i].PullRequest = row.Sum.link.Value
		}
	}
	slices.SortFunc(rows, func(a, b Row) int {
		// An unknown cost sorts as the least.
		if order := cmp.Or(a.Labels.CompareDates(b.Labels), cmp.Compare(b.USD(), a.USD())); order != 0 {
			return order
		}
		return a.Labels.Compare(b.Labels)
	})
	return rows
}

// rowSum has the latest pull request that was linked on the branch of its first turn in any session.
type rowSum struct {
	profile.Spend
	link    *reader.Fact
	subject string
	merged  mergedSum
}

func (r *rowSum) AddSample(sample *profile.Sample) {
	if r.Turns == 0 {
		r.link = pullRequestOf(sample.Session, sample.Turn.Time)
	}
	r.Spend.AddSample(sample)
	if sample.Share != nil {
		r.subject = cmp.Or(r.subject, sample.Share.Subject)
		r.merged.addSample(sample)
	}
}

func (r *rowSum) Add(other *rowSum) {
	r.Spend.Add(&other.Spend)
	r.subject = cmp.Or(r.subject, other.subject)
	r.merged.add(&other.merged)
	if other.link != nil && (r.link == nil || other.link.Time >= r.link.Time) {
		r.link = other.link
	}
}

// pullRequestOf is that of the branch at a time, or nil. It looks at the whole session,
// since a pull request is opened after the work.
func pullRequestOf(session *profile.Session, at reader.Millis) (latest *reader.Fact) {
	for i := range session.Facts {
		fact := &session.Facts[i]
		if fact.Kind == reader.PullRequest && session.FactAt(reader.Branch, fact.Time) == session.FactAt(reader.Branch, at) {
			latest = fact
		}
	}
	return latest
}
