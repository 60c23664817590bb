package ledger

import (
	"cmp"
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
}

type claimList []claim

func (l *claimList) code(c *wire.Coder) {
	wire.List(c, (*[]claim)(l), func(claim *claim) {
		wire.Fixed64(c, &claim.key)
		wire.Int(c, &claim.weakness)
	})
}

// Added to a key, these keep a compaction from being taken for its summary turn.
const (
	turnSalt reader.Hash = iota
	compactionSalt
	promptSalt
)

// claimants yields the records that a fork can copy, each with its kind's salt.
func claimants(b *reader.Batch) iter.Seq2[*reader.Identity, reader.Hash] {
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
	for identity, salt := range claimants(b) {
		if identity.Key != 0 {
			weakness := one(identity.Origin != reader.Own) + one(identity.Origin == reader.Copy)
			claims = append(claims, claim{identity.Key + salt, weakness})
		}
	}
	return claims
}

type owner struct {
	session  *Info
	weakness int
}

// beats needs no rule for ties: the index is walked in one order everywhere.
func (o owner) beats(other owner) bool {
	return other.session == nil ||
		cmp.Or(cmp.Compare(o.weakness, other.weakness), cmp.Compare(o.session.began(), other.session.began())) < 0
}

// owners says, by source, in which session each contested call counts.
type owners map[string]map[reader.Hash]owner

// settleClaims finds the owner of every call that a picked session may have copied.
func (v *View) settleClaims(picked []*Info) owners {
	bySource := owners{}
	for _, info := range picked {
		if !info.hasCopies {
			continue
		}
		if bySource[info.Source] == nil {
			bySource[info.Source] = map[reader.Hash]owner{}
		}
		contested := bySource[info.Source]
		for _, claim := range v.claims(info.entries) {
			if claim.weakness > 0 {
				contested[claim.key] = owner{}
			}
		}
	}
	for _, info := range v.Index() {
		contested := bySource[info.Source]
		if len(contested) == 0 {
			continue
		}
		for _, claim := range v.claims(info.entries) {
			if best, found := contested[claim.key]; found && (owner{info, claim.weakness}).beats(best) {
				contested[claim.key] = owner{info, claim.weakness}
			}
		}
	}
	return bySource
}

func (v *View) claims(entries []entryRef) claimList {
	var claims claimList
	var digest reader.Hash
	for _, ref := range entries {
		v.load(claimsBucket, entryKey(ref.number), withDigest(&digest, claims.code))
	}
	return claims
}

// dropCopies removes the records that count in another session.
func (o owners) dropCopies(s *Session) {
	if !s.hasCopies {
		return
	}
	contested := o[s.Source]
	elsewhere := func(i *reader.Identity, salt reader.Hash) bool {
		return i.Origin != reader.Own && i.Key != 0 && contested[i.Key+salt].session != s.Info
	}
	if len(s.ToolCalls) > 0 {
		counts := make(map[string]bool, len(s.Turns))
		for i := range s.Turns {
			counts[s.Turns[i].ID] = !elsewhere(&s.Turns[i].Identity, turnSalt)
		}
		s.ToolCalls = slices.DeleteFunc(s.ToolCalls, func(t reader.ToolCall) bool {
			kept, hasTurn := counts[t.TurnID]
			return hasTurn && !kept || !hasTurn && t.Origin == reader.Copy
		})
	}
	s.Turns = slices.DeleteFunc(s.Turns, func(t reader.Turn) bool { return elsewhere(&t.Identity, turnSalt) })
	s.Compactions = slices.DeleteFunc(s.Compactions, func(c reader.CompactionEvent) bool { return elsewhere(&c.Identity, compactionSalt) })
	s.Prompts = slices.DeleteFunc(s.Prompts, func(p reader.Prompt) bool { return elsewhere(&p.Identity, promptSalt) })
}
