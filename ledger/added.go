package ledger

import (
	"context"

	"github.com/burn/burn/reader"
)

// Added counts calls and compactions. A revision or a fork's copy of one that
// the ledger has is not counted.
type Added struct {
	Turns       int `json:"turns"`
	Compactions int `json:"compactions"`
}

func (a *Added) count(salt reader.Hash) {
	a.Turns += one(salt == turnSalt)
	a.Compactions += one(salt == compactionSalt)
}

// addedSoFar adds up a writer's arrivals: the turns and compactions that are new to their sessions.
type addedSoFar struct {
	certain Added
	// doubtful has the possible copies, by source. Maps would take a third of a large ingest's live memory.
	doubtful map[string][]possibleCopy
	// madeOwn has the keys of possible copies that a revision showed to be the originals.
	madeOwn keySet
	// sessions has that of each new entry.
	sessions map[uint32]sessionName
	// earlier is how many entries there were before the writer's first.
	earlier uint64
}

type possibleCopy struct {
	claim timedKey
	salt  reader.Hash
}

// unmatched has the salts of possible copies, by source and claim.
type unmatched map[string]map[timedKey]uint8

// arrival is told of a record that is to be stored, and of the one that it replaces, or nil.
type arrival func(record, replaced *reader.Identity)

// arriving gives the one for turns, or for compactions.
func (s *addedSoFar) arriving(source string, salt reader.Hash, upstream keySet) arrival {
	return func(record, replaced *reader.Identity) {
		if replaced != nil && replaced.Origin != reader.Own && record.Origin == reader.Own {
			s.madeOwn[record.Key+salt] = true
		}
		if replaced != nil || upstream[record.Key+salt] {
			return
		}
		if record.Origin == reader.Own || record.Key == 0 {
			s.certain.count(salt)
			return
		}
		claim := claimTo(record, salt)
		s.doubtful[source] = append(s.doubtful[source], possibleCopy{timedKey{claim.key, claim.time}, salt})
	}
}

// Added says what the writer's appends have added to the ledger, provided that none has failed.
func (w *Writer) Added(ctx context.Context) (Added, error) {
	added := w.added.certain
	if len(w.added.doubtful) == 0 {
		return added, nil
	}
	if err := w.finish(ctx); err != nil {
		return Added{}, err
	}
	left := unmatched{}
	for source, copies := range w.added.doubtful {
		left[source] = make(map[timedKey]uint8, len(copies))
		for _, c := range copies {
			left[source][c.claim] = uint8(c.salt)
		}
	}
	err := w.ledger.View(ctx, func(v *View) error {
		w.added.dropAllKnown(v, left)
		return nil
	})
	for _, doubtful := range left {
		for _, salt := range doubtful {
			added.count(reader.Hash(salt))
		}
	}
	return added, err
}

// dropAllKnown looks in the extended sessions, and beyond them only if one has a rival.
func (s *addedSoFar) dropAllKnown(v *View, left unmatched) {
	anyRivalled := false
	extended := map[sessionName]bool{}
	for _, name := range s.sessions {
		extended[name] = true
	}
	for name := range extended {
		info := v.info(name.source, name.id)
		anyRivalled = anyRivalled || info.rivalled
		s.dropKnown(v, info, left[info.Source])
	}
	if !anyRivalled {
		return
	}
	for _, info := range v.storedIndex() {
		if info.rivalled && !extended[sessionName{info.Source, info.ID}] {
			s.dropKnown(v, info, left[info.Source])
		}
	}
}

// dropKnown forgets the possible copies of which a session has the original, or
// had another copy already.
func (s *addedSoFar) dropKnown(v *View, info *Info, doubtful map[timedKey]uint8) {
	for i := 0; i < len(info.entries) && len(doubtful) > 0; i++ {
		for _, claim := range v.claims(info.entries[i : i+1]) {
			if claim.weakness == 0 && !s.madeOwn[claim.key] || info.entries[i].number <= s.earlier {
				delete(doubtful, timedKey{claim.key, claim.time})
			}
			if claim.time != 0 { // a claim without a time is to the same call
				delete(doubtful, timedKey{key: claim.key})
			}
		}
	}
}
