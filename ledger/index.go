package ledger

import (
	"slices"
	"strings"

	"github.com/burn/burn/ledger/internal/wire"
	"github.com/burn/burn/reader"
)

// Info is what is known of a session without reading its records.
type Info struct {
	Source string
	ID     string
	reader.Session
	// First and Last bound the times of its records, inherited ones included.
	First, Last reader.Millis
	// Compacted is whether it has a compaction, perhaps an inherited one.
	Compacted bool

	hasCopies bool
	// turnsRevised is false if no two of its entries have the same turn.
	turnsRevised bool
	sessionWon   precedence // that of the Session record above
	observed     reader.Millis
	entries      []entryRef
}

type entryRef struct {
	number uint64
	digest reader.Hash
}

func sessionKey(source, id string) string { return source + "\x00" + id }

// Index lists every session, by source and id.
func (v *View) Index() []*Info {
	if v.index != nil {
		return v.index
	}
	infos, count := make([]Info, v.status.Sessions), 0
	for _, payload := range v.scan(indexBucket, "") {
		if count < len(infos) {
			v.decode(indexBucket, payload, infos[count].code)
		}
		count++
	}
	if count != len(infos) {
		v.fail("values are missing from %q", indexBucket)
	}
	v.index = make([]*Info, len(infos))
	for i := range infos {
		v.index[i] = &infos[i]
	}
	// The titles come in the order of the index.
	for key, title := range v.scan(labelsBucket, "") {
		source, id, _ := strings.Cut(key, "\x00")
		for len(infos) > 0 && (infos[0].Source < source || infos[0].Source == source && infos[0].ID < id) {
			infos = infos[1:]
		}
		if len(infos) > 0 && infos[0].Source == source && infos[0].ID == id {
			infos[0].Title = title
		}
	}
	return v.index
}

// info gives a session's index value, or an empty one for a new session.
func (v *View) info(source, id string) *Info {
	info := &Info{Source: source, ID: id}
	if payload, found := v.get(indexBucket, sessionKey(source, id)); found {
		v.decode(indexBucket, payload, info.code)
	}
	return info
}

func (i *Info) code(c *wire.Coder) {
	c.String(&i.Source)
	c.String(&i.ID)
	(&recordCoder{Coder: c}).session(&i.Session)
	i.sessionWon.code(c)
	wire.Int(c, &i.First)
	wire.Int(c, &i.Last)
	wire.Int(c, &i.observed)
	c.Bool(&i.Compacted)
	c.Bool(&i.hasCopies)
	c.Bool(&i.turnsRevised)
	wire.List(c, &i.entries, func(ref *entryRef) {
		c.Uint(&ref.number)
		wire.Fixed64(c, &ref.digest)
	})
}

func (i *Info) holds(digest reader.Hash) bool {
	return slices.ContainsFunc(i.entries, func(ref entryRef) bool { return ref.digest == digest })
}

// add takes a new entry into account.
func (i *Info) add(e *Entry, ref entryRef) {
	i.entries = append(i.entries, ref)
	i.observed = max(i.observed, e.Observed)
	i.Compacted = i.Compacted || len(e.Compactions) > 0
	if from := precedenceOf(e, ref.digest); e.Session != nil && from.compare(i.sessionWon) >= 0 {
		i.Session, i.sessionWon = *e.Session, from
	}
	for identity := range claimants(&e.Batch) {
		i.hasCopies = i.hasCopies || identity.Origin != reader.Own
		i.Last = max(i.Last, identity.Time)
		if i.First == 0 || identity.Time < i.First {
			i.First = identity.Time
		}
	}
}

// began is the time by which sessions are ordered to find the earliest copy.
func (i *Info) began() reader.Millis {
	if i.Created != 0 {
		return i.Created
	}
	return i.First
}
