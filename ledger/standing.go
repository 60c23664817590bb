package ledger

import (
	"fmt"
	"strconv"

	"github.com/burn/burn/reader"
)

// Standing is what another database needs to settle the turns of several
// ledgers as merging them would. Its strings are only for comparing.
type Standing struct {
	// Revision is greatest for the winner among the turns with one session and ID.
	Revision string
	// Claim is least for the session in which the turns with one Key count. A
	// tie goes to the least session id.
	Claim string
	// FirstSeen is least for the sighting whose host is the turn's.
	FirstSeen reader.Millis
	// Withdrawn marks a turn that counts in another session, although its Key
	// and Origin once said otherwise.
	Withdrawn bool
}

// Standings is the standing of one session's records, by their ids.
type Standings struct {
	// Turns includes the copies that count elsewhere.
	Turns map[string]Standing
	// CompactionClaims are to compactions what Claim is to turns.
	CompactionClaims map[string]string
}

// Standings ranks the records of a session that came from this view.
func (v *View) Standings(session *Session) Standings {
	weakness := make(map[reader.Hash]int, len(session.Turns))
	for _, claim := range v.claimsBy(session.Info) {
		if least, found := weakness[claim.key]; !found || claim.weakness < least {
			weakness[claim.key] = claim.weakness
		}
	}
	began := fmt.Sprintf("-%013d", session.began())
	rankClaim := func(key reader.Hash) string { return strconv.Itoa(weakness[key]) + began }
	standings := Standings{Turns: make(map[string]Standing, len(session.Turns)), CompactionClaims: map[string]string{}}
	for i := range session.Compactions {
		standings.CompactionClaims[session.Compactions[i].ID] = rankClaim(session.Compactions[i].Key + compactionSalt)
	}
	counts := make(map[string]bool, len(session.Turns))
	for i := range session.Turns {
		counts[session.Turns[i].ID] = true
	}
	for id, h := range v.turnHistories(session.Info) {
		standings.Turns[id] = Standing{
			Revision:  h.won.String(),
			Claim:     rankClaim(h.key + turnSalt),
			FirstSeen: h.first.observed,
			Withdrawn: !counts[id] && h.mayHaveCounted,
		}
	}
	return standings
}

// turnHistory sums up the revisions of one turn.
type turnHistory struct {
	won   precedence
	first sighting
	key   reader.Hash // the winner's
	// mayHaveCounted means that some revision was its session's own, had another
	// key, or came from another version of the reader.
	mayHaveCounted bool
}

func (v *View) turnHistories(info *Info) map[string]turnHistory {
	histories := map[string]turnHistory{}
	var fixes *corrections
	if info.corrected {
		fixes = v.correctionsOf(info)
	}
	for _, ref := range info.entries {
		entry := Entry{Number: ref.number}
		v.loadEntry(&entry, false)
		from, _ := fixes.judge(&entry, ref.digest)
		for i := range entry.Turns {
			turn := &entry.Turns[i]
			h, seen := histories[turn.ID]
			if turn.Origin == reader.Own || seen && (turn.Key != h.key || from.readerVersion != h.won.readerVersion) {
				h.mayHaveCounted = true
			}
			if revision := turnKind.precedence(turn, from); !seen || revision.compare(h.won) >= 0 {
				h.won = revision
				h.key = turn.Key
			}
			if !seen || h.first.follows(&entry) {
				h.first = sighting{entry.Observed, entry.Host}
			}
			histories[turn.ID] = h
		}
	}
	return histories
}
