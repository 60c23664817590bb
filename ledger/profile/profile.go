// Package profile is the one model under every view of a bill. Sessions and
// prices go in, and sums of samples come out.
//
// A [Sample] is a slice of some turns' cost. A [Dimension] gives each sample a
// label. A [Profile] is the samples that pass some filters, and a [Fold] adds
// them up by any dimensions. Samples are never all held.
package profile

import (
	"slices"
	"sync"
	"time"

	"github.com/burn/burn/ledger"
	"github.com/burn/burn/ledger/price"
	"github.com/burn/burn/ledger/spare"
	"github.com/burn/burn/reader"
)

// Profile is the samples that pass its filters. Only Source and Prices are required.
type Profile struct {
	Source Source
	Prices *price.Book
	// Since is inclusive and Until exclusive. Zero means no bound.
	Since, Until reader.Millis
	// Zone is where days begin; nil means UTC.
	Zone *time.Location
	// MonthStart is the day on which months begin; zero means the first.
	MonthStart int
	Payers     Payers
	// Tags names a session's tags, and ToolItem the item of a tool that has no kind. Either may give "".
	Tags     func(*ledger.Info) string
	ToolItem func(source, tool string) string
	// BuiltIn, if set, gives an agent's own share of a prefix.
	BuiltIn func(source string, caller reader.Caller) reader.BuiltIn
	// Reprice, if set, gives the turn whose price a priced turn is to have.
	Reprice func(*reader.Turn) *reader.Turn
	// WorkOf says what became of the work of one of a profile's sessions. Without it, that is unknown.
	WorkOf func(*Profile, *ledger.Info) *Work

	filters  [levels][]func(*Sample) bool
	breakers *breakers
	spare    *spare.Pool[memory]
}

// Source is where a profile's sessions come from.
type Source interface {
	Index() []*ledger.Info
	// Look calls look on the sessions that the query picks, several at once. It
	// calls what look returns one at a time, in the order of the index. look may call it too.
	Look(query ledger.Query, look func(*ledger.Session) (add func()))
}

// Loaded is the Source of sessions that are in memory.
type Loaded []*ledger.Session

// Index implements [Source].
func (l Loaded) Index() []*ledger.Info {
	index := make([]*ledger.Info, len(l))
	for i, session := range l {
		index[i] = session.Info
	}
	return index
}

// Look implements [Source].
func (l Loaded) Look(query ledger.Query, look func(*ledger.Session) func()) {
	for _, session := range l {
		if query.Match(session.Info) {
			look(session)()
		}
	}
}

// During gives the same profile over another period.
func (p Profile) During(since, until reader.Millis) *Profile {
	p.Since = since
	p.Until = until
	p.breakers = nil
	return &p
}

// Where keeps the samples that pass a test, which may look no deeper than its level.
func (p Profile) Where(level Level, keep func(*Sample) bool) *Profile {
	p.filters[level] = append(slices.Clip(p.filters[level]), keep)
	return &p
}

// Only keeps the samples that have one of some labels.
func (p *Profile) Only(d *Dimension, labels ...string) *Profile {
	wanted := make(map[string]bool, len(labels))
	for _, label := range labels {
		wanted[label] = true
	}
	return p.Where(d.Level, func(sample *Sample) bool { return wanted[d.Label(sample)] })
}

// Among keeps the samples of some sessions.
func (p *Profile) Among(sessions ...*ledger.Info) *Profile {
	wanted := make(map[*ledger.Info]bool, len(sessions))
	for _, info := range sessions {
		wanted[info] = true
	}
	return p.Where(OfSession, func(sample *Sample) bool { return wanted[sample.Info] })
}

// Unfiltered gives every sample of the source.
func (p Profile) Unfiltered() *Profile {
	p.filters = [levels][]func(*Sample) bool{}
	return p.During(0, 0)
}

// Covers reports whether a time lies in the profile's period.
func (p *Profile) Covers(t reader.Millis) bool { return t >= p.Since && (p.Until == 0 || t < p.Until) }

// Narrows reports whether a filter looks as deep as a level, or deeper.
func (p *Profile) Narrows(level Level) bool {
	for _, filters := range p.filters[level:] {
		if len(filters) > 0 {
			return true
		}
	}
	return false
}

// MayHold reports whether any of a session's samples can pass.
func (p *Profile) MayHold(info *ledger.Info) bool {
	if info.IsOrphan() || info.Last < p.Since || p.Until != 0 && info.First >= p.Until {
		return false
	}
	if len(p.filters[OfSession]) == 0 {
		return true
	}
	probe := probes.Get().(*Sample)
	defer probes.Put(probe)
	probe.Info = info
	probe.profile = p
	return p.passes(OfSession, probe)
}

// probes saves allocating a sample for each session that a filter is asked about.
var probes = sync.Pool{New: func() any { return &Sample{} }}

// Sessions lists those that may hold any of its samples.
func (p *Profile) Sessions() (infos []*ledger.Info) {
	for _, info := range p.Source.Index() {
		if p.MayHold(info) {
			infos = append(infos, info)
		}
	}
	return infos
}

// SessionLabel gives a session's label in a dimension of the level OfSession.
func (p *Profile) SessionLabel(d *Dimension, info *ledger.Info) string {
	return d.Label(&Sample{Info: info, profile: p})
}

func (p *Profile) passes(level Level, sample *Sample) bool {
	for _, keep := range p.filters[level] {
		if !keep(sample) {
			return false
		}
	}
	return true
}
