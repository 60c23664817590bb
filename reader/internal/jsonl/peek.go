package jsonl

import (
	"bytes"

	"github.com/burn/burn/reader/internal/files"
)

// peekBytes is the most that is read of a log for a quick look.
const peekBytes = 256 << 10

// End gives the last rows of a log, or nothing if it cannot be read.
func End(path string) []byte { return files.End(path, peekBytes) }

// FirstRow is like [End].
func FirstRow(path string) []byte {
	first, _, _ := bytes.Cut(files.Start(path, peekBytes), []byte("\n"))
	return first
}

// LastValue finds a field's string without decoding. Inside another string, its quotes would be escaped.
func LastValue(text []byte, field string) string {
	key := []byte(`"` + field + `":`)
	at := bytes.LastIndex(text, key)
	if at < 0 {
		return ""
	}
	rest, isString := bytes.CutPrefix(bytes.TrimSpace(text[at+len(key):]), []byte(`"`))
	if !isString {
		return ""
	}
	value, _, _ := bytes.Cut(rest, []byte(`"`))
	return string(value)
}
