package ledger

import (
	"bytes"
	"cmp"

	"github.com/burn/burn/ledger/internal/wire"
	"github.com/burn/burn/reader"
)

// precedence ranks the revisions of one record. Nothing in it depends on which
// ledger holds them or in what order they came.
type precedence struct {
	readerVersion int
	fidelity      int // 1 unless the record is lossy
	progress      int // a finished record never yields to an unfinished one
	asOf          reader.Millis
	observed      reader.Millis
	digest        reader.Hash
}

func precedenceOf(e *Entry, digest reader.Hash) precedence {
	return precedence{readerVersion: e.ReaderVersion, asOf: e.AsOf, observed: e.Observed, digest: digest}
}

func (p precedence) compare(q precedence) int {
	return cmp.Or(
		cmp.Compare(p.readerVersion, q.readerVersion),
		cmp.Compare(p.fidelity, q.fidelity),
		cmp.Compare(p.progress, q.progress),
		cmp.Compare(p.asOf, q.asOf),
		cmp.Compare(p.observed, q.observed),
		cmp.Compare(p.digest, q.digest),
	)
}

// code stores a session record's precedence, which has no fidelity or progress.
func (p *precedence) code(c *wire.Coder) {
	wire.Int(c, &p.readerVersion)
	wire.Int(c, &p.asOf)
	wire.Int(c, &p.observed)
	wire.Fixed64(c, &p.digest)
}

// kind is what superseding needs to know of one type of record.
type kind[T any] struct {
	identity func(*T) *reader.Identity
	progress func(*T) int
	code     func(*recordCoder, *T)
}

var (
	turnKind = kind[reader.Turn]{
		identity: func(t *reader.Turn) *reader.Identity { return &t.Identity },
		progress: func(t *reader.Turn) int { return one(t.Complete) },
		code:     (*recordCoder).turn,
	}
	compactionKind = kind[reader.CompactionEvent]{
		identity: func(c *reader.CompactionEvent) *reader.Identity { return &c.Identity },
		progress: func(c *reader.CompactionEvent) int { return one(c.Outcome != reader.Pending) },
		code:     (*recordCoder).compaction,
	}
	promptKind = kind[reader.Prompt]{
		identity: func(p *reader.Prompt) *reader.Identity { return &p.Identity },
		progress: func(*reader.Prompt) int { return 0 },
		code:     (*recordCoder).prompt,
	}
	toolKind = kind[reader.ToolCall]{
		identity: func(t *reader.ToolCall) *reader.Identity { return &t.Identity },
		progress: func(t *reader.ToolCall) int { return one(t.Outcome != reader.Pending) + one(t.PrunedAt != 0) },
		code:     (*recordCoder).toolCall,
	}
)

func one(b bool) int {
	if b {
		return 1
	}
	return 0
}

func (k *kind[T]) rank(record *T, from precedence) precedence {
	from.fidelity, from.progress = one(!k.identity(record).Lossy), k.progress(record)
	return from
}

func (k *kind[T]) same(a, b *T) bool {
	return sameEncoding(k.code, a, b)
}

func sameEncoding[T any](code func(*recordCoder, *T), a, b *T) bool {
	encode := func(record *T) []byte {
		return wire.Encode(func(c *wire.Coder) { code(&recordCoder{Coder: c}, record) })
	}
	return bytes.Equal(encode(a), encode(b))
}

// latest keeps the winning revision of each record of one kind in one session.
type latest[T any] struct {
	*kind[T]
	records []T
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

// absorb takes l.records with one entry's records appended, whose ids are
// distinct, and folds those in without moving them elsewhere.
func (l *latest[T]) absorb(extended []T, from *precedence) {
	known := len(l.records)
	if known == 0 || l.unrevised {
		l.records, l.spans = extended, append(l.spans, span{len(extended), from})
		return
	}
	l.records = extended[:known]
	for i := known; i < len(extended); i++ {
		l.offer(&extended[i], from)
	}
}

// offer takes the record if it is new or wins.
func (l *latest[T]) offer(record *T, from *precedence) {
	at, known := l.find(record)
	switch {
	case !known:
		l.place[l.identity(record).ID] = len(l.records)
		l.records, l.from = append(l.records, *record), append(l.from, from)
	case l.wins(record, from, at):
		l.records[at], l.from[at] = *record, from
	}
}

func (l *latest[T]) wins(record *T, from *precedence, at int) bool {
	return l.rank(record, *from).compare(l.rank(&l.records[at], *l.from[at])) >= 0
}

func (l *latest[T]) find(record *T) (at int, known bool) {
	if l.place == nil {
		l.place = make(map[string]int, len(l.records))
		for _, span := range l.spans {
			for i := len(l.from); i < span.end; i++ {
				l.place[l.identity(&l.records[i]).ID], l.from = i, append(l.from, span.from)
			}
		}
	}
	at, known = l.place[l.identity(record).ID]
	return at, known
}

// news keeps the records that would change something, reusing the memory of
// records. It calls unseen, if that is set, for those whose ids are new.
func (l *latest[T]) news(records []T, from *precedence, unseen func(*reader.Identity)) []T {
	records = l.distinct(records)
	kept := records[:0]
	for i := range records {
		at, known := l.find(&records[i])
		if !known && unseen != nil {
			unseen(l.identity(&records[i]))
		}
		if !known || l.wins(&records[i], from, at) && !l.same(&records[i], &l.records[at]) {
			kept = append(kept, records[i])
		}
	}
	return kept
}

// distinct resolves the revisions within one batch, in place.
func (k *kind[T]) distinct(records []T) []T {
	within := latest[T]{kind: k, records: records[:0], place: make(map[string]int, len(records))}
	var from precedence
	for i := range records {
		within.offer(&records[i], &from)
	}
	return within.records
}
