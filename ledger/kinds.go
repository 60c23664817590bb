package ledger

import (
	"bytes"

	"github.com/burn/burn/ledger/internal/wire"
	"github.com/burn/burn/reader"
)

// kind is what the ledger needs to know of one type of record.
type kind[T any] struct {
	identity func(*T) *reader.Identity
	rank     func(*T) int
	code     func(*recordCoder, *T)
	in       func(*reader.Batch) *[]T
}

type record[T any] interface {
	*T
	Identify() *reader.Identity
	Rank() int
}

func kindOf[T any, R record[T]](code func(*recordCoder, *T), in func(*reader.Batch) *[]T) *kind[T] {
	return &kind[T]{
		identity: func(record *T) *reader.Identity { return R(record).Identify() },
		rank:     func(record *T) int { return R(record).Rank() },
		code:     code,
		in:       in,
	}
}

var (
	turnKind       = kindOf((*recordCoder).turn, func(b *reader.Batch) *[]reader.Turn { return &b.Turns })
	compactionKind = kindOf((*recordCoder).compaction, func(b *reader.Batch) *[]reader.CompactionEvent { return &b.Compactions })
	promptKind     = kindOf((*recordCoder).prompt, func(b *reader.Batch) *[]reader.Prompt { return &b.Prompts })
	toolKind       = kindOf((*recordCoder).toolCall, func(b *reader.Batch) *[]reader.ToolCall { return &b.ToolCalls })
	factKind       = kindOf((*recordCoder).fact, func(b *reader.Batch) *[]reader.Fact { return &b.Facts })
	limitKind      = kindOf((*recordCoder).limit, func(b *reader.Batch) *[]reader.LimitReading { return &b.Limits })
	prefixKind     = kindOf((*recordCoder).prefixPart, func(b *reader.Batch) *[]reader.PrefixPart { return &b.Prefix })
	totalKind      = kindOf((*recordCoder).total, func(b *reader.Batch) *[]reader.Total { return &b.Totals })
	verdictKind    = kindOf((*recordCoder).verdict, func(b *reader.Batch) *[]reader.Verdict { return &b.Verdicts })
)

// kinds has the turns first.
var kinds = [...]anyKind{turnKind, compactionKind, promptKind, toolKind, factKind, limitKind, prefixKind, totalKind, verdictKind}

type anyKind interface {
	dropRepeats(*reader.Batch)
	absorb(known *revisions, held, extended *reader.Batch, from *precedence, void *voided)
	keepChanges(known *revisions, held, offered *reader.Batch, from *precedence, void *voided, met arrival)
}

// precedence is that of a record in an entry.
func (k *kind[T]) precedence(record *T, ofEntry precedence) precedence {
	ofEntry.rank = k.rank(record)
	return ofEntry
}

func (k *kind[T]) same(a, b *T) bool {
	encode := func(record *T) []byte {
		return wire.Encode(func(c *wire.Coder) { k.code(&recordCoder{Coder: c}, record) })
	}
	return bytes.Equal(encode(a), encode(b))
}

// dropRepeats leaves one revision of each of the entry's records.
func (e *Entry) dropRepeats() {
	for _, k := range kinds {
		k.dropRepeats(&e.Batch)
	}
}
