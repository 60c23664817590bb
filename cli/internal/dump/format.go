// Package dump takes a ledger out of its file and back in: as JSON Lines that
// lose nothing, and as flat rows for a database. Everything works a page at a
// time, with the ledger closed in between.
//
// A dump is a header line, one line for each entry, and a trailer line. Every
// line ends with a checksum of the bytes before it. docs/reference/teams.md describes it.
package dump

import (
	"bytes"
	"fmt"
	"hash/crc32"
	"io"

	"github.com/goccy/go-json"
	"github.com/segmentio/encoding/ascii"

	"github.com/burn/burn/cli/internal/table"
)

// version rises whenever a line gains a field, so that no burn drops what it
// does not know.
const version = 3

type header struct {
	Version int `json:"burnDump"`
	// After is the number of the entry before the first.
	After uint64 `json:"after"`
}

type trailer struct {
	// End is the number of the last entry.
	End uint64 `json:"end"`
}

const (
	sealFormat = `,"crc":"%08x"}`
	sealLength = len(`,"crc":"00000000"}`)
)

// appendSealed adds one line of a dump to page.
func appendSealed(page []byte, object any) ([]byte, error) {
	start := len(page)
	page, err := appendJSON(page, object)
	if err != nil {
		return nil, err
	}
	page = page[:len(page)-len("}")]
	return append(appendSeal(page, page[start:]), '\n'), nil
}

func appendSeal(out, body []byte) []byte {
	return fmt.Appendf(out, sealFormat, crc32.ChecksumIEEE(body))
}

func isSealed(line []byte) bool {
	end := len(line) - sealLength
	return end > 0 && bytes.Equal(line[end:], appendSeal(nil, line[:end]))
}

// newEncoder writes lines of ASCII only, which no shell's code page garbles and no terminal obeys.
func newEncoder(out io.Writer) *json.Encoder {
	encoder := json.NewEncoder(asciiWriter{out})
	encoder.SetEscapeHTML(false)
	return encoder
}

// asciiWriter is given a line of JSON at a time.
type asciiWriter struct{ out io.Writer }

func (w asciiWriter) Write(line []byte) (int, error) {
	escaped := line
	if !ascii.ValidPrint(bytes.TrimSpace(line)) { // which is far quicker than looking at each character
		escaped = table.EscapeJSON(line, func(r rune) bool { return r > '~' })
	}
	_, err := w.out.Write(escaped)
	return len(line), err
}

// appendJSON leaves out the line's end.
func appendJSON(out []byte, object any) ([]byte, error) {
	text := bytes.NewBuffer(out)
	err := newEncoder(text).Encode(object)
	return bytes.TrimSuffix(text.Bytes(), []byte("\n")), err
}
