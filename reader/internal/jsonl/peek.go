package jsonl

import (
	"bytes"
	"os"
)

// peekBytes is the most that is read of a log for a quick look.
const peekBytes = 256 << 10

// End gives the last rows of a log, or nothing if it cannot be read.
func End(path string) []byte { return peek(path, true) }

// FirstRow is like [End].
func FirstRow(path string) []byte {
	first, _, _ := bytes.Cut(peek(path, false), []byte("\n"))
	return first
}

func peek(path string, atEnd bool) []byte {
	info, err := os.Stat(path)
	if err != nil || info.Size() == 0 { // as a pipe's is, which might never open
		return nil
	}
	file, err := os.Open(path)
	if err != nil {
		return nil
	}
	defer file.Close()
	text := make([]byte, min(info.Size(), peekBytes))
	var from int64
	if atEnd {
		from = info.Size() - int64(len(text))
	}
	_, _ = file.ReadAt(text, from) // what was not read matches nothing
	return text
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
