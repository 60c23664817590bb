package ledger

import (
	"context"
	"maps"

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

// arrival is a turn or a compaction that is new to its session.
type arrival struct {
	source string
	salt   reader.Hash
	// claim is zero unless the record may be a copy.
	claim claim
}

func (t *Tx) arriving(source string, salt reader.Hash, upstream keySet) func(*reader.Identity) {
	return func(record *reader.Identity) {
		if upstream[record.Key+salt] {
			return
		}
		a := arrival{source: source, salt: salt}
		if record.Origin != reader.Own && record.Key != 0 {
			a.claim = claimTo(record, salt)
		}
		t.arrivals = append(t.arrivals, a)
	}
}

// addedSoFar adds up a writer's arrivals.
type addedSoFar struct {
	certain Added
	// doubtful holds the salts of possible copies, by source and claim.
	doubtful map[string]map[timedKey]uint8
	// sessions has that of each new entry.
	sessions map[uint32]sessionName
	// earlier is how many entries there were before the writer's first.
	earlier uint64
}

func (s *addedSoFar) add(tx *Tx, entriesBefore uint64) {
	if s.doubtful == nil {
		s.sessions = map[uint32]sessionName{}
		s.doubtful = map[string]map[timedKey]uint8{}
		s.earlier = entriesBefore
	}
	maps.Copy(s.sessions, tx.sessions)
	for _, a := range tx.arrivals {
		if a.claim.key == 0 {
			s.certain.count(a.salt)
			continue
		}
		if s.doubtful[a.source] == nil {
			s.doubtful[a.source] = map[timedKey]uint8{}
		}
		s.doubtful[a.source][timedKey{a.claim.key, a.claim.time}] = uint8(a.salt)
	}
}

// Added says what the writer's committed appends have added to the ledger.
func (w *Writer) Added(ctx context.Context) (Added, error) {
	added := w.added.certain
	if len(w.added.doubtful) == 0 {
		return added, nil
	}
	if err := w.finish(ctx); err != nil {
		return Added{}, err
	}
	err := w.ledger.View(ctx, func(v *View) error {
		w.added.dropAllKnown(v)
		return nil
	})
	for _, doubtful := range w.added.doubtful {
		for _, salt := range doubtful {
			added.count(reader.Hash(salt))
		}
	}
	return added, err
}

// dropAllKnown looks in the extended sessions, and beyond them only if one has a rival.
func (s *addedSoFar) dropAllKnown(v *View) {
	anyRivalled := false
	extended := map[sessionName]bool{}
	for _, name := range s.sessions {
		extended[name] = true
	}
	for name := range extended {
		info := v.info(name.source, name.id)
		anyRivalled = anyRivalled || info.rivalled
		s.dropKnown(v, info)
	}
	if !anyRivalled {
		return
	}
	for _, info := range v.storedIndex() {
		if info.rivalled && !extended[sessionName{info.Source, info.ID}] {
			s.dropKnown(v, info)
		}
	}
}

// dropKnown forgets the possible copies of which a session has the original, or
// had another copy already.
func (s *addedSoFar) dropKnown(v *View, info *Info) {
	doubtful := s.doubtful[info.Source]
	for i := 0; i < len(info.entries) && len(doubtful) > 0; i++ {
		for _, claim := range v.claims(info.entries[i : i+1]) {
			if claim.weakness == 0 || info.entries[i].number <= s.earlier {
				delete(doubtful, timedKey{claim.key, claim.time})
			}
			if claim.time != 0 { // a claim without a time is to the same call
				delete(doubtful, timedKey{key: claim.key})
			}
		}
	}
}
