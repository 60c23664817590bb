package jsonrec

import (
	"bytes"
	"encoding/binary"
	"math/bits"
	"slices"
)

var lineBreak = []byte(`\n`)

// Middles decodes two strings without most of the whole lines that open and
// close both, and says how many lines it left off at the start. Two versions of
// a file are mostly the same, and comparing is far cheaper than decoding.
func Middles(a, b Raw) (skipped int, middleA, middleB string) {
	if len(a) < 2 || len(b) < 2 || a[0] != '"' || b[0] != '"' {
		return 0, Text(a), Text(b)
	}
	const stride = 128 // comparing slices is vectorised; comparing bytes is not
	a = a[1 : len(a)-1]
	b = b[1 : len(b)-1]
	head := 0
	tail := 0
	shorter := min(len(a), len(b))
	for head+stride <= shorter && bytes.Equal(a[head:head+stride], b[head:head+stride]) {
		head += stride
	}
	skipped, head = wholeLines(a[:head])
	for head+tail+stride <= shorter && bytes.Equal(a[len(a)-tail-stride:len(a)-tail], b[len(b)-tail-stride:len(b)-tail]) {
		tail += stride
	}
	// The byte before the break must be shared too, to be sure that it is one.
	if at := bytes.Index(a[len(a)-tail:], lineBreak); at > 0 && a[len(a)-tail+at-1] != '\\' {
		tail -= at + len(lineBreak)
	} else {
		tail = 0
	}
	return skipped, textOf(a[head : len(a)-tail]), textOf(b[head : len(b)-tail])
}

// Around decodes a run of whole lines that has every place where a string holds
// part, and says how many lines it left off at the start. Both must come from
// one record, so that they are escaped alike.
func Around(text, part Raw) (skipped int, lines string) {
	if !IsText(text) || !IsText(part) || len(part) == len(`""`) {
		return 0, ""
	}
	body := text[1 : len(text)-1]
	part = part[1 : len(part)-1]
	first := bytes.Index(body, part)
	if first < 0 {
		return 0, ""
	}
	end := first
	for next := 0; next >= 0; next = bytes.Index(body[end:], part) {
		end += next + len(part)
	}
	// A match may have begun inside an escape, and hidden a true one that overlaps it.
	end, _ = lineEnd(body, min(end+len(part), len(body)))
	skipped, start := wholeLines(body[:first])
	return skipped, textOf(body[start:end])
}

func textOf(body []byte) string { return Text(slices.Concat([]byte{'"'}, body, []byte{'"'})) }

// lineEnd gives the offset after the first line break from at on, or the body's length.
func lineEnd(body []byte, at int) (end int, found bool) {
	for {
		next := indexOfBreak(body[at:])
		if next < 0 {
			return len(body), false
		}
		at += next + len(lineBreak)
		if !escapedAt(body, at-len(lineBreak)) {
			return at, true
		}
	}
}

// indexOfBreak is bytes.Index for a line break, which would stop at every other
// escape. This tries eight places at a time.
func indexOfBreak(body []byte) int {
	const ones, topBits = 0x0101010101010101, 0x8080808080808080
	rest := body
	for ; len(rest) > 8; rest = rest[8:] {
		notBackslash := binary.LittleEndian.Uint64(rest) ^ '\\'*ones
		notN := binary.LittleEndian.Uint64(rest[1:]) ^ 'n'*ones
		differences := notBackslash | notN
		if zeros := (differences - ones) &^ differences & topBits; zeros != 0 {
			return len(body) - len(rest) + bits.TrailingZeros64(zeros)/8
		}
	}
	if at := bytes.Index(rest, lineBreak); at >= 0 {
		return len(body) - len(rest) + at
	}
	return -1
}

// wholeLines counts the line breaks in the start of a string's body, and gives
// the offset after the last.
func wholeLines(body []byte) (count, end int) {
	for {
		next, found := lineEnd(body, end)
		if !found {
			return count, end
		}
		count++
		end = next
	}
}
