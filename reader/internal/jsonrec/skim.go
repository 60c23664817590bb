package jsonrec

import (
	"bytes"
	"slices"
	"strconv"
)

const (
	// longString is the length from which stepping over a string beats scanning it.
	longString = 256
	// standIn opens the string that takes a long one's place; its number follows.
	standIn = `"\u0000`
)

// Skimmer decodes records that are mostly long strings, such as tool output. A
// decoder stops at every escape in them; a Skimmer stops only at quotes, and
// sets them aside. They come out as stand-ins, for Whole to replace.
type Skimmer struct {
	outline []byte
	long    []Raw
	// restored holds the values that Whole has put together.
	restored []byte
}

// DecodeLeniently is the package's, but does not check the inside of long strings.
func (s *Skimmer) DecodeLeniently(record []byte, v any) error {
	return DecodeLeniently(s.skim(record), v)
}

// skim gives the record with its long strings set aside.
func (s *Skimmer) skim(record []byte) []byte {
	s.outline = s.outline[:0]
	s.long = s.long[:0]
	s.restored = s.restored[:0]
	if len(record) < 2*longString || bytes.IndexByte(record, 0) >= 0 {
		return record
	}
	copied := 0
	for at := 0; ; {
		start, end := nextString(record, at)
		at = end
		if start < 0 {
			s.outline = append(s.outline, record[copied:]...)
			return s.outline
		}
		// A string that looks like a stand-in is set aside too, whatever its length.
		if text := record[start:end:end]; len(text) >= longString || bytes.HasPrefix(text, []byte(standIn)) {
			s.outline = append(append(s.outline, record[copied:start]...), standIn...)
			s.outline = append(strconv.AppendInt(s.outline, int64(len(s.long)), 10), '"')
			s.long = append(s.long, text)
			copied = end
		}
	}
}

// Whole puts back the long strings in a value of the last record. The result
// may share that record's memory, and is valid until the next one.
func (s *Skimmer) Whole(raw Raw) Raw {
	if len(s.long) == 0 || !bytes.Contains(raw, []byte(standIn)) {
		return raw
	}
	if IsText(raw) {
		return s.original(raw)
	}
	from := len(s.restored)
	for {
		start, end := nextString(raw, 0)
		if start < 0 {
			s.restored = append(s.restored, raw...)
			return slices.Clip(s.restored[from:])
		}
		s.restored = append(s.restored, raw[:start]...)
		s.restored = append(s.restored, s.original(raw[start:end])...)
		raw = raw[end:]
	}
}

// original gives the string that text stands in for, or else text.
func (s *Skimmer) original(text Raw) Raw {
	number, isStandIn := bytes.CutPrefix(text[:len(text)-1], []byte(standIn))
	if !isStandIn {
		return text
	}
	i, _ := strconv.Atoi(string(number)) // skim wrote it
	return s.long[i]
}

// nextString finds the first whole string from at on, quotes included, or gives -1.
func nextString(data []byte, at int) (start, end int) {
	for start = at; start < len(data) && data[start] != '"'; { // too near for IndexByte to pay
		start++
	}
	for end = start + 1; end < len(data); {
		quote := bytes.IndexByte(data[end:], '"')
		if quote < 0 {
			break
		}
		end += quote + 1
		if !escapedAt(data, end-1) {
			return start, end
		}
	}
	return -1, -1
}

// escapedAt reports whether an odd number of backslashes precedes data[at].
func escapedAt(data []byte, at int) bool {
	run := 0
	for at > run && data[at-run-1] == '\\' {
		run++
	}
	return run%2 == 1
}
