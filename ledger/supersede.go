package ledger

import "github.com/burn/burn/reader"

// latest has the winning revision of each record of one kind in one session.
type latest[T any] struct {
	*kind[T]
	*revisions
	records []T
}

// revisions says where those records came from.
type revisions struct {
	// unrevised promises that the entries to be absorbed share no id.
	unrevised bool

	// Until a record has to be found by its id, spans stands in for from and place.
	spans []span
	from  []*precedence  // that of each record's entry
	place map[string]int // by id
}

// span is the records of one entry, up to end.
type span struct {
	end  int
	from *precedence
}

// dropRepeats resolves the revisions within one batch, in place.
func (k *kind[T]) dropRepeats(b *reader.Batch) {
	records := *k.in(b)
	if len(records) < 2 {
		return
	}
	l := latest[T]{k, &revisions{place: make(map[string]int, len(records))}, records[:0]}
	var from precedence
	for i := range records {
		l.offer(&records[i], &from)
	}
	*k.in(b) = l.records
}

// absorb takes the held records with one entry's appended, whose ids are
// distinct, and folds those in without moving them elsewhere.
func (k *kind[T]) absorb(known *revisions, held, extended *reader.Batch, from *precedence, void *voided) {
	count := len(*k.in(held))
	records := *k.in(extended)
	if len(records) == count {
		return
	}
	if void == nil && known.place == nil && (count == 0 || known.unrevised) {
		known.spans = append(known.spans, span{len(records), from})
		*k.in(held) = records
		return
	}
	l := latest[T]{k, known, records[:count]}
	for i := count; i < len(records); i++ {
		if !l.isVoid(&records[i], void) {
			l.offer(&records[i], from)
		}
	}
	*k.in(held) = l.records
}

func (l *latest[T]) isVoid(record *T, void *voided) bool {
	if void == nil {
		return false
	}
	_, known := l.find(record)
	return void.covers(l.identity(record), known)
}

// offer takes the record if it is new or wins.
func (l *latest[T]) offer(record *T, from *precedence) {
	at, known := l.find(record)
	switch {
	case !known:
		l.place[l.identity(record).ID] = len(l.records)
		l.records = append(l.records, *record)
		l.from = append(l.from, from)
	case l.precedence(record, *from).compare(l.precedenceAt(at)) >= 0:
		l.records[at] = *record
		l.from[at] = from
	}
}

func (l *latest[T]) precedenceAt(at int) precedence { return l.precedence(&l.records[at], *l.from[at]) }

func (l *latest[T]) find(record *T) (at int, known bool) {
	if l.place == nil {
		l.place = make(map[string]int, len(l.records))
		for _, span := range l.spans {
			for i := len(l.from); i < span.end; i++ {
				l.place[l.identity(&l.records[i]).ID] = i
				l.from = append(l.from, span.from)
			}
		}
	}
	at, known = l.place[l.identity(record).ID]
	return at, known
}

// keepChanges keeps those of the offered records that are worth storing, in
// place. It calls met, if that is set, for each of them.
func (k *kind[T]) keepChanges(known *revisions, held, offered *reader.Batch, from *precedence, void *voided, met arrival) {
	l := latest[T]{k, known, *k.in(held)}
	records := *k.in(offered)
	kept := records[:0]
	for i := range records {
		record := &records[i]
		at, isHeld := l.find(record)
		if l.isVoid(record, void) || isHeld && !l.improves(record, from, at) {
			continue
		}
		switch {
		case met == nil:
		case isHeld:
			met(l.identity(record), l.identity(&l.records[at]))
		default:
			met(l.identity(record), nil)
		}
		kept = append(kept, *record)
	}
	*k.in(offered) = kept
}

// improves counts a record that says the same but has more authority. Without
// it, the stored one could later lose to a revision that this one would beat.
func (l *latest[T]) improves(record *T, from *precedence, at int) bool {
	offered := l.precedence(record, *from)
	stored := l.precedenceAt(at)
	if offered.compare(stored) < 0 {
		return false
	}
	return offered.compareQuality(stored) > 0 || !l.same(record, &l.records[at])
}
