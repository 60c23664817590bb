package ledger

import (
	"iter"
	"slices"

	"github.com/burn/burn/ledger/internal/wire"
	"github.com/burn/burn/reader"
)

// A fork copies calls into another session, so several sessions may claim one
// call. Claims are settled when the ledger is read, which is why the order of
// discovery cannot matter. They are stored apart from the records so that
// settling them decodes nothing else.
type claim struct {
	key reader.Hash
	// weakness is 0 for a record made in its session, and greater for a copy.
	weakness int
	// time is set for a weak key. Two such claims are rivals only if it is the same.
	time reader.Millis
}

func claimTo(record *reader.Identity, salt reader.Hash) claim {
	c := claim{key: record.Key + salt, weakness: one(record.Origin != reader.Own) + one(record.Origin == reader.Copy)}
	if record.WeakKey {
		c.time = record.Time
	}
	return c
}

func (c claim) rivals(other claim) bool {
	return c.time == other.time || c.time == 0 || other.time == 0
}

type claimList []claim

func (l *claimList) code(c *wire.Coder) {
	const weaknessBits = 2 // the time goes above them
	wire.List(c, (*[]claim)(l), func(claim *claim) {
		wire.Fixed64(c, &claim.key)
		packed := uint64(claim.time)<<weaknessBits | uint64(claim.weakness)
		c.Uint(&packed)
		claim.weakness = int(packed & (1<<weaknessBits - 1))
		claim.time = reader.Millis(packed >> weaknessBits)
	})
}

// Added to a key, these keep a compaction from being taken for its summary turn.
const (
	turnSalt reader.Hash = iota
	compactionSalt
	promptSalt
)

// copyable yields the records that a fork can copy, each with its kind's salt.
func copyable(b *reader.Batch) iter.Seq2[*reader.Identity, reader.Hash] {
	return func(yield func(*reader.Identity, reader.Hash) bool) {
		_ = turnKind.each(b.Turns, turnSalt, yield) &&
			compactionKind.each(b.Compactions, compactionSalt, yield) &&
			promptKind.each(b.Prompts, promptSalt, yield)
	}
}

func (k *kind[T]) each(records []T, salt reader.Hash, yield func(*reader.Identity, reader.Hash) bool) bool {
	for i := range records {
		if !yield(k.identity(&records[i]), salt) {
			return false
		}
	}
	return true
}

func claimsOf(b *reader.Batch) claimList {
	claims := make(claimList, 0, len(b.Turns)+len(b.Compactions)+len(b.Prompts))
	for record, salt := range copyable(b) {
		if record.Key != 0 {
			claims = append(claims, claimTo(record, salt))
		}
	}
	for i := range b.Turns {
		if turn := &b.Turns[i]; turn.CopyKey != 0 {
			claims = append(claims, claimTo(&reader.Identity{Key: turn.CopyKey, Origin: turn.Origin}, turnSalt))
		}
	}
	return claims
}

// claimsBy leaves out the claims of records that turned out to be void.
func (v *View) claimsBy(info *Info) claimList {
	if !info.corrected {
		return v.claims(info.entries)
	}
	return claimsOf(&v.resolve(info, true, &memory{}).records)
}

func (v *View) claims(entries []entryRef) claimList {
	var claims claimList
	var digest reader.Hash
	for _, ref := range entries {
		v.load(claimsBucket, entryKey(ref.number), withDigest(&digest, claims.code))
	}
	return claims.withoutOutdated()
}

// withoutOutdated drops the claims that a session made to a key before the key
// was found to be weak. They would take every other call that has it.
func (l claimList) withoutOutdated() claimList {
	isWeak := func(c claim) bool { return c.time != 0 }
	isPlain := func(c claim) bool { return c.time == 0 }
	if !slices.ContainsFunc(l, isWeak) || !slices.ContainsFunc(l, isPlain) {
		return l
	}
	weak := map[reader.Hash]bool{}
	for _, c := range l {
		if isWeak(c) {
			weak[c.key] = true
		}
	}
	return slices.DeleteFunc(l, func(c claim) bool { return isPlain(c) && weak[c.key] })
}
