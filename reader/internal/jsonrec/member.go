package jsonrec

import (
	"bytes"
	"iter"
	"strings"
)

// At gives the value that a path such as "usage.input" leads to, or nil. It is
// for a few fields of a value whose shape is not known, and decodes nothing.
func At(raw Raw, path string) Raw {
	raw = bytes.TrimPrefix(raw, byteOrderMark)
	for key := range strings.SplitSeq(path, ".") {
		raw = member(bytes.TrimSpace(raw), key)
	}
	return raw
}

// TextAt gives the first string that is at one of the paths, and is not empty.
func TextAt(raw Raw, paths ...string) string {
	for _, path := range paths {
		if text := Text(At(raw, path)); text != "" {
			return text
		}
	}
	return ""
}

func member(object Raw, key string) Raw {
	for name, value := range Members(object) {
		if string(name) == key {
			return value
		}
	}
	return nil
}

// Members yields the keys and values of an object, which share its memory. Any other value has none.
func Members(object Raw) iter.Seq2[[]byte, Raw] {
	return func(yield func([]byte, Raw) bool) {
		for at := 0; len(object) > 0 && object[0] == '{'; {
			start, end := nextString(object, at)
			if start < 0 {
				return
			}
			at = endOfValue(object, end)
			_, value, _ := bytes.Cut(object[end:at], []byte(":"))
			if !yield(object[start+1:end-1], bytes.TrimSpace(value)) {
				return
			}
		}
	}
}

// Elements yields those of an array, which share its memory. Any other value has none.
func Elements(array Raw) iter.Seq[Raw] {
	return func(yield func(Raw) bool) {
		for at := 1; at < len(array) && array[0] == '['; {
			end := endOfValue(array, at)
			element := bytes.TrimSpace(array[at:end])
			if len(element) == 0 || !yield(element) {
				return
			}
			at = end + 1
		}
	}
}

// endOfValue finds the comma or the closing bracket that follows a value.
func endOfValue(object Raw, at int) int {
	for depth := 0; at < len(object); at++ {
		switch c := object[at]; {
		case c == '"':
			_, end := nextString(object, at)
			if end < 0 {
				return len(object)
			}
			at = end - 1
		case c == '{' || c == '[':
			depth++
		case depth == 0 && (c == ',' || c == '}' || c == ']'):
			return at
		case c == '}' || c == ']':
			depth--
		}
	}
	return at
}
