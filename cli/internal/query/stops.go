package query

import (
	"cmp"
	"slices"
	"time"

	"github.com/burn/burn/cli/internal/inspect"
	"github.com/burn/burn/ledger"
	"github.com/burn/burn/ledger/profile"
	"github.com/burn/burn/reader"
)

// stopLag is how long after a session's last turn a stop is looked for, as when it is resumed.
const stopLag = 7 * 24 * time.Hour

// stopFinder finds the stops in a profile's period and sessions. It is an analysis
// too, so that it need not read again the sessions that another scan has shown it.
type stopFinder struct {
	profile *profile.Profile
	stops   []inspect.Stop
	passed  map[SessionName]bool
}

func newStopFinder(p *profile.Profile) *stopFinder {
	return &stopFinder{profile: p, stops: []inspect.Stop{}, passed: map[SessionName]bool{}}
}

func (f *stopFinder) NeedsDetails(*ledger.Info) bool { return false }

func (f *stopFinder) Look(session *profile.Session) func() {
	if f.profile.Narrows(profile.OfTurn) && session.Spend().Empty() {
		return func() {}
	}
	name := nameOf(session.Info)
	facts := session.Facts
	return func() {
		f.passed[name] = true
		for i := range facts {
			f.add(name, &facts[i])
		}
	}
}

func (f *stopFinder) add(name SessionName, fact *reader.Fact) {
	stop := inspect.Stop{Source: name.Source, SessionID: name.ID, Time: fact.Time.Time(), Refused: fact.Kind == reader.Refused, Reason: fact.Value}
	isStop := fact.Kind == reader.Stopped || stop.Refused
	if isStop && f.profile.Covers(fact.Time) && !slices.Contains(f.stops, stop) {
		f.stops = append(f.stops, stop)
	}
}

// stops lists them all, the latest first. It has those that no ingest has stored
// yet: a run whose first prompt was refused may leave no session.
func (q *question) stops(f *stopFinder) []inspect.Stop {
	since := max(0, f.profile.Since-reader.Millis(stopLag.Milliseconds()))
	lagging := f.profile.During(since, f.profile.Until)
	left := slices.DeleteFunc(lagging.Sessions(), func(info *ledger.Info) bool { return f.passed[nameOf(info)] })
	lagging.Among(left...).Scan(f)
	for _, one := range q.service.live().Spool() {
		name := SessionName{one.Source, one.SessionID}
		if f.passed[name] || !f.profile.Narrows(profile.OfSession) {
			f.add(name, &one.Stop)
		}
	}
	slices.SortStableFunc(f.stops, func(a, b inspect.Stop) int {
		return cmp.Or(b.Time.Compare(a.Time), cmp.Compare(a.SessionID, b.SessionID))
	})
	return f.stops
}

// stopsOf gives all of one session's, in order.
func (q *question) stopsOf(session *ledger.Info) []inspect.Stop {
	stops := q.stops(newStopFinder(q.Profile.Unfiltered().Among(session)))
	slices.Reverse(stops)
	return stops
}
