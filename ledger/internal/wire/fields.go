package wire

import (
	"encoding/binary"
	"math"
	"slices"
)

// Fields codes the optional fields of a record, which carry their own tags so
// that a build can pass over those that were added after it.
//
// A field is a varint of tag<<1|kind, then a varint (kind 0) or a length and
// that many bytes (kind 1). A field whose value is zero is left out. Tags must
// be visited in rising order, and a new field takes the next tag.
type Fields struct {
	c *Coder
	// On encoding, the fields start at c.out[start], after the byte for their header.
	start int
	// On decoding, they end at c.in[end]. On encoding, end is beyond any input.
	end int
}

const (
	kindNumber = 0
	kindBytes  = 1
)

// Open starts a record's fields, which Close must end. Their length goes in
// the upper bits of flag's varint, so a record without any is coded as a Bool
// is. It reports false if there are none to decode.
func (c *Coder) Open(flag *bool) (Fields, bool) {
	if !c.decoding {
		c.Bool(flag)
		return Fields{c: c, start: len(c.out), end: math.MaxInt}, true
	}
	c.knownTag = 0
	header := c.readUint()
	*flag = header&1 != 0
	if header>>1 > uint64(len(c.in)-c.at) {
		c.fail()
		return Fields{}, false
	}
	return Fields{c: c, end: c.at + int(header>>1)}, header > 1
}

// Close codes whatever fields follow the known ones, without looking inside.
// A known field that is repeated or out of order does not pass for a new one.
func Close[T ~string](f Fields, unknown *T) {
	c := f.c
	if c.decoding {
		if c.at > f.end || c.at < f.end && c.peekUint()>>1 <= c.knownTag {
			c.fail()
			return
		}
		*unknown = T(c.take(uint64(f.end - c.at)))
		return
	}
	c.out = append(c.out, *unknown...)
	c.fillIn(f.start, uint64(len(c.out)-f.start)<<1|uint64(c.out[f.start-1]))
}

// OpenAtEnd is Open for the fields that end a value. Without any, the value
// ends where it did before fields were added. CloseAtEnd must end them.
func (c *Coder) OpenAtEnd() Fields {
	c.knownTag = 0
	if !c.decoding {
		return Fields{c: c, start: len(c.out), end: math.MaxInt}
	}
	return Fields{c: c, end: len(c.in)}
}

// CloseAtEnd is Close for OpenAtEnd.
func CloseAtEnd[T ~string](f Fields, unknown *T) {
	if f.c.decoding {
		Close(f, unknown)
	} else {
		f.c.out = append(f.c.out, *unknown...)
	}
}

// fillIn replaces the byte before out[at] with a varint.
func (c *Coder) fillIn(at int, n uint64) {
	var room [binary.MaxVarintLen64]byte
	c.out = slices.Replace(c.out, at-1, at, binary.AppendUvarint(room[:0], n)...)
}

// has codes a field's tag, and reports whether its value is to be coded. Most
// records end before most of their fields, and this much is inlined.
func (f Fields) has(tag, kind uint64, present bool) bool {
	return f.c.at < f.end && f.c.tag(tag<<1|kind, present)
}

func (c *Coder) tag(key uint64, present bool) bool {
	if !c.decoding {
		if present {
			c.Uint(&key)
		}
		return present
	}
	c.knownTag = key >> 1
	if c.peekUint() != key {
		return false
	}
	c.readUint()
	return true
}

// Number codes an integer or a hash.
func Number[T ~int | ~int64 | ~uint64](f Fields, tag uint64, n *T) {
	if f.has(tag, kindNumber, *n != 0) {
		value := uint64(*n)
		f.c.Uint(&value)
		*n = T(value)
	}
}

// Bool codes a flag.
func (f Fields) Bool(tag uint64, b *bool) {
	if f.has(tag, kindNumber, *b) {
		f.c.Bool(b)
	}
}

// String codes text.
func (f Fields) String(tag uint64, s *string) {
	if f.has(tag, kindBytes, *s != "") {
		f.c.String(s)
	}
}

// Group codes a value of its own, such as a list, as one field. It shares no
// names with the rest, since a build that passes over it would lose count of them.
func (f Fields) Group(tag uint64, present bool, describe func(*Coder)) {
	if !f.has(tag, kindBytes, present) {
		return
	}
	var value string
	if !f.c.decoding {
		value = string(Encode(describe))
	}
	f.c.String(&value)
	if f.c.decoding && Decode(value, describe) != nil {
		f.c.fail()
	}
}
