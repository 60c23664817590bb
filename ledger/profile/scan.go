package profile

import (
	"slices"

	"github.com/burn/burn/ledger"
)

// Analysis is anything that is worked out session by session.
type Analysis interface {
	// NeedsDetails reports whether it will look at a session's prompts and tool calls.
	NeedsDetails(*ledger.Info) bool
	// Look may run beside other calls of it. What it returns runs alone, in the sessions'
	// order. By then the session is gone, and only its Info, its facts and its strings are valid.
	Look(*Session) (add func())
}

// Scan shows each session to all the analyses, in one pass over the ledger.
func (p *Profile) Scan(analyses ...Analysis) {
	p = p.SharingBreakers()
	query := ledger.Query{Match: p.MayHold, Lifetime: ledger.DuringLook}
	query.Details = func(info *ledger.Info) bool {
		return p.Narrows(OfPrompt) || slices.ContainsFunc(analyses, func(a Analysis) bool { return a.NeedsDetails(info) })
	}
	if slices.ContainsFunc(analyses, isEach) {
		query.Lifetime = ledger.UntilAdded
	}
	p.Source.Look(query, func(records *ledger.Session) func() {
		session := p.Open(records)
		add := LookAll(session, analyses...)
		if query.Lifetime == ledger.DuringLook {
			session.release()
			return add
		}
		return func() {
			add()
			session.release()
		}
	})
}

// LookAll is Look for several analyses as one.
func LookAll(session *Session, analyses ...Analysis) (add func()) {
	adds := make([]func(), len(analyses))
	for i, analysis := range analyses {
		adds[i] = analysis.Look(session)
	}
	return func() {
		for _, add := range adds {
			add()
		}
	}
}

// AnalysisFunc is the Analysis of a Look that needs the details.
type AnalysisFunc func(*Session) (add func())

// NeedsDetails implements [Analysis].
func (AnalysisFunc) NeedsDetails(*ledger.Info) bool { return true }

// Look implements [Analysis].
func (look AnalysisFunc) Look(session *Session) func() { return look(session) }

// Each is the Analysis of a function that sees one session at a time. It is the slowest sort.
func Each(details bool, see func(*Session)) Analysis { return each{details, see} }

type each struct {
	details bool
	see     func(*Session)
}

func (e each) NeedsDetails(*ledger.Info) bool { return e.details }

func (e each) Look(session *Session) func() { return func() { e.see(session) } }

func isEach(analysis Analysis) bool {
	_, is := analysis.(each)
	return is
}
