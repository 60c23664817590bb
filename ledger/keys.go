package ledger

import (
	"encoding/binary"
	"maps"
	"strings"

	"github.com/burn/burn/ledger/internal/wire"
	"github.com/burn/burn/reader"
)

// Few sessions share a key with another. A writer looks each new key up in an
// index, and marks the sessions that do as rivalled, so that settling claims
// need read only theirs. A mark too many costs only time.

// The index is spread over keyShards values.
const (
	shardBits = 10
	keyShards = 1 << shardBits
)

// firstClaim is the low half of a key, and the first entry to claim it.
type firstClaim struct{ key, entry uint32 }

// shard holds the keys with the same top bits, in the order of their arrival.
type shard []firstClaim

func shardOf(key reader.Hash) int { return int(key >> (64 - shardBits)) }

func shardKey(number int) string { return string(binary.BigEndian.AppendUint16(nil, uint16(number))) }

func (s *shard) code(c *wire.Coder) {
	wire.List(c, (*[]firstClaim)(s), func(claim *firstClaim) {
		wire.Fixed32(c, &claim.key)
		wire.Fixed32(c, &claim.entry)
	})
}

// shardSizes is kept beside the head. Shards only grow, so it shows a stale one.
type shardSizes [keyShards]int

func (s *shardSizes) code(c *wire.Coder) {
	for i := range s {
		wire.Int(c, &s[i])
	}
}

func (v *View) shardSizes() *shardSizes {
	sizes := &shardSizes{}
	if v.status.keysUpTo > 0 {
		v.load(metaBucket, shardsKey, sizes.code)
	}
	return sizes
}

func (v *View) shard(number, size int) (s shard) {
	if size > 0 {
		v.load(keysBucket, shardKey(number), s.code)
	}
	if len(s) != size {
		v.try(func() error { return errStalePage })
	}
	return s
}

func (v *View) checkKeys() {
	for number, size := range v.shardSizes() {
		v.shard(number, size)
	}
}

// entryPair is two entries that claim one key.
type entryPair struct{ first, later uint32 }

// indexKeys takes in the keys of the entries that are not indexed yet.
func (t *Tx) indexKeys() error {
	v := t.view
	v.try(func() error {
		_, err := v.tx.CreateBucketIfNotExists([]byte(keysBucket))
		return err
	})
	sizes := v.shardSizes()
	pairs := map[entryPair]bool{}
	for number, arriving := range v.unindexedClaims() {
		if len(arriving) == 0 {
			continue
		}
		grown := v.shard(number, sizes[number]).with(arriving, pairs)
		if len(grown) > sizes[number] {
			sizes[number] = len(grown)
			t.put(keysBucket, shardKey(number), wire.Encode(grown.code))
		}
	}
	t.markRivals(pairs)
	t.put(metaBucket, shardsKey, wire.Encode(sizes.code))
	v.status.keysUpTo = v.status.Entries
	return v.err
}

func (v *View) unindexedClaims() []shard {
	shards := make([]shard, keyShards)
	for entry := v.status.keysUpTo + 1; entry <= v.status.Entries; entry++ {
		for _, claim := range v.claims([]entryRef{{number: entry}}) {
			number := shardOf(claim.key)
			shards[number] = append(shards[number], firstClaim{key: uint32(claim.key), entry: uint32(entry)})
		}
	}
	return shards
}

// with adds the keys that are new, and notes in pairs the entries of the rest.
func (s shard) with(arriving shard, pairs map[entryPair]bool) shard {
	firstEntry := make(map[uint32]uint32, len(s)+len(arriving))
	for _, claim := range s {
		firstEntry[claim.key] = claim.entry
	}
	for _, claim := range arriving {
		first, known := firstEntry[claim.key]
		if !known {
			firstEntry[claim.key] = claim.entry
			s = append(s, claim)
		} else if first != claim.entry {
			pairs[entryPair{first, claim.entry}] = true
		}
	}
	return s
}

// markRivals marks both sessions of each pair, unless they are the same one.
func (t *Tx) markRivals(pairs map[entryPair]bool) {
	sessions := maps.Clone(t.added.sessions) // which spares reading those entries back
	sessionOf := func(number uint32) sessionName {
		if _, known := sessions[number]; !known {
			entry := Entry{Number: uint64(number)}
			t.view.loadEntry(&entry, false)
			// A copy, or the id would keep all of its entry.
			sessions[number] = sessionName{strings.Clone(entry.Source), strings.Clone(entry.SessionID)}
		}
		return sessions[number]
	}
	rivals := map[sessionName]bool{}
	for pair := range pairs {
		first := sessionOf(pair.first)
		later := sessionOf(pair.later)
		if first != later {
			rivals[first] = true
			rivals[later] = true
		}
	}
	for name := range rivals {
		info := t.view.info(name.source, name.id)
		if !info.rivalled {
			info.rivalled = true
			t.putInfo(info)
		}
	}
}
