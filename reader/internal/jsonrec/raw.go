package jsonrec

import (
	"bytes"
	"encoding/binary"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/cespare/xxhash/v2"
	"github.com/goccy/go-json"
	"github.com/goccy/go-json/jsontext"

	"github.com/burn/burn/reader"
)

// The note that stands in for an oversized string.
const (
	omittedPrefix = "[too large to read: "
	omittedSuffix = " bytes]"
)

// Omitted reports whether text is the note left in place of an oversized string.
func Omitted(text string) bool {
	return strings.HasPrefix(text, omittedPrefix) && strings.HasSuffix(text, omittedSuffix)
}

// IsText reports whether a value is a string.
func IsText(raw Raw) bool { return len(raw) >= 2 && raw[0] == '"' }

// Text decodes a string. Any other value gives "".
func Text(raw Raw) string {
	if !IsText(raw) {
		return ""
	}
	if body := raw[1 : len(raw)-1]; bytes.IndexByte(body, '\\') < 0 && utf8.Valid(body) {
		return string(body)
	}
	var text string
	_ = unmarshal(raw, &text) // it stays empty
	return text
}

// AppendText is Text of a valid value, for a caller that has memory to reuse.
func AppendText(to []byte, raw Raw) []byte {
	to, _ = jsontext.AppendUnquote(to, raw) // it adds nothing for any other value, and mends bad UTF-8
	return to
}

// Quote is the inverse of Text.
func Quote(text string) Raw {
	quoted, _ := json.MarshalWithOption(text, json.DisableHTMLEscape()) // any string can be encoded
	return quoted
}

// Size is about the length of a string once decoded, or of any other value
// without its white space.
func Size(raw Raw) int64 {
	if len(raw) < 2 || string(raw) == "null" {
		return 0
	}
	if raw[0] != '"' {
		return int64(len(Compact(raw)))
	}
	body := raw[1 : len(raw)-1]
	if note, ok := bytes.CutPrefix(body, []byte(omittedPrefix)); ok {
		if n, err := strconv.ParseUint(strings.TrimSuffix(string(note), omittedSuffix), 10, 31); err == nil {
			return int64(n)
		}
	}
	return int64(len(body) - bytes.Count(body, []byte{'\\'}))
}

// Hash fingerprints a value, whatever its indentation. An absent one gives zero.
func Hash(raw Raw) reader.Hash {
	if len(raw) == 0 {
		return 0
	}
	return reader.Hash(xxhash.Sum64(Compact(raw)))
}

// Key fingerprints a string together with some numbers.
func Key(text string, numbers ...int64) reader.Hash {
	var room [96]byte
	data := binary.LittleEndian.AppendUint64(room[:0], xxhash.Sum64String(text))
	data = slices.Grow(data, 8*len(numbers))
	for _, n := range numbers {
		data = binary.LittleEndian.AppendUint64(data, uint64(n))
	}
	return reader.Hash(xxhash.Sum64(data))
}

// Indent lays a value out for people to read. A string is given as its text.
func Indent(raw Raw) string {
	var out bytes.Buffer
	if len(raw) == 0 || raw[0] == '"' || json.Indent(&out, raw, "", "  ") != nil {
		return Text(raw)
	}
	return out.String()
}

// Compact takes the indentation out of a value.
func Compact(raw Raw) Raw {
	var out bytes.Buffer
	if IsText(raw) || bytes.IndexByte(raw, '\n') < 0 || json.Compact(&out, raw) != nil {
		return raw
	}
	return out.Bytes()
}

// Opens reports whether a JSON string starts with one of the prefixes.
func Opens(text Raw, prefixes ...string) bool {
	head := bytes.TrimPrefix(text[:min(len(text), 80)], []byte(`"`))
	if bytes.Contains(head, []byte(`\u003`)) {
		head = bytes.ReplaceAll(head, []byte(`\u003c`), []byte("<"))
		head = bytes.ReplaceAll(head, []byte(`\u003e`), []byte(">"))
	}
	return slices.ContainsFunc(prefixes, func(prefix string) bool { return bytes.HasPrefix(head, []byte(prefix)) })
}

// Present reports whether a value is there, and is not null.
func Present(raw Raw) bool { return len(raw) > 0 && string(raw) != "null" }
