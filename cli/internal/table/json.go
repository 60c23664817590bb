package table

import (
	"bytes"
	"fmt"
	"io"
	"slices"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/goccy/go-json"
)

// JSON writes a value indented, and escapes the control characters that JSON allows and a terminal would obey.
func JSON(out io.Writer, value any) error {
	data, err := json.MarshalIndentWithOption(value, "", "  ", json.DisableHTMLEscape())
	if err != nil {
		return err
	}
	if slices.Max(data) > '~' {
		data = EscapeJSON(data, func(r rune) bool { return r > '~' && Unsafe(r) })
	}
	_, err = out.Write(append(data, '\n'))
	return err
}

// EscapeJSON writes some characters of JSON's strings as \u escapes.
func EscapeJSON(data []byte, escapes func(rune) bool) (escaped []byte) {
	for {
		at := bytes.IndexFunc(data, escapes)
		if at < 0 && escaped == nil {
			return data
		}
		if at < 0 {
			return append(escaped, data...)
		}
		r, size := utf8.DecodeRune(data[at:])
		escaped = append(escaped, data[:at]...)
		for _, unit := range utf16.AppendRune(nil, r) {
			escaped = fmt.Appendf(escaped, `\u%04x`, unit)
		}
		data = data[at+size:]
	}
}
