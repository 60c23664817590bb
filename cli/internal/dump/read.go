package dump

import (
	"bufio"
	"bytes"
	"cmp"
	"compress/gzip"
	"errors"
	"fmt"
	"io"

	"github.com/goccy/go-json"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/burn/burn/ledger"
)

const longestLine = 1 << 30

// read yields the entries of a dump, or of several run together. They can be
// trusted to be all of them only once the sequence ends without an error.
func read(in io.Reader) entries {
	return func(yield func(*ledger.Entry, error) bool) {
		var p parser
		if err := p.run(in, func(entry *ledger.Entry) bool { return yield(entry, nil) }); err != nil {
			yield(nil, fmt.Errorf("line %d: %w", max(1, p.line), err))
		}
	}
}

// asText undoes gzip, and the UTF-16 that PowerShell redirects to.
func asText(in io.Reader) (_ io.Reader, err error) {
	buffered := bufio.NewReader(in)
	in = buffered
	if magic, _ := buffered.Peek(2); string(magic) == "\x1f\x8b" { // an error comes again on reading
		in, err = gzip.NewReader(buffered)
	}
	return transform.NewReader(in, unicode.BOMOverride(transform.Nop)), err
}

type parser struct {
	line   int
	dumps  int    // headers seen
	open   bool   // between a header and its trailer
	number uint64 // of the entry before
}

func (p *parser) run(in io.Reader, yield func(*ledger.Entry) bool) error {
	text, err := asText(in)
	if err != nil {
		return explainRead(err)
	}
	lines := bufio.NewScanner(text)
	lines.Buffer(make([]byte, 64<<10), longestLine)
	for lines.Scan() {
		p.line++
		line := bytes.TrimSpace(bytes.TrimPrefix(lines.Bytes(), []byte("\ufeff")))
		if len(line) == 0 {
			continue
		}
		entry, err := p.take(line)
		if err != nil {
			return cmp.Or(explainRead(lines.Err()), err)
		}
		if entry != nil && !yield(entry) {
			return nil
		}
	}
	switch {
	case lines.Err() != nil:
		return explainRead(lines.Err())
	case p.dumps == 0:
		return errors.New("it is empty")
	case p.open:
		return errors.New("the dump is cut off after this line")
	}
	return nil
}

func explainRead(err error) error {
	if errors.Is(err, io.ErrUnexpectedEOF) {
		return errors.New("the compressed file is cut off")
	}
	return err
}

// take gives the line's entry, or nil for a header or a trailer.
func (p *parser) take(line []byte) (*ledger.Entry, error) {
	switch {
	case !p.open:
		return nil, p.begin(line)
	case !isSealed(line):
		return nil, errAltered
	case bytes.HasPrefix(line, []byte(`{"burnDump":`)):
		return nil, errors.New("a new dump begins here, but the one before is cut off")
	case bytes.HasPrefix(line, []byte(`{"end":`)):
		return nil, p.end(line)
	}
	var entry ledger.Entry
	if !decode(line, &entry) {
		return nil, errors.New("it is not an entry")
	}
	p.number++
	if entry.Number != p.number {
		return nil, fmt.Errorf("entry %d is where entry %d should be, so lines were lost, repeated or moved", entry.Number, p.number)
	}
	if err := entry.Check(); err != nil {
		return nil, fmt.Errorf("entry %d: %w", entry.Number, err)
	}
	return &entry, nil
}

var errAltered = errors.New("it fails its checksum, so it was cut short, edited or reformatted")

func (p *parser) begin(line []byte) error {
	var h header
	var flat struct{ TurnID string }
	switch isHeader := decode(line, &h) && h.Version > 0; {
	case isHeader && h.Version > version: // before the checksum, which a later version may change
		return fmt.Errorf("the dump has version %d and this burn reads up to version %d: upgrade burn", h.Version, version)
	case isHeader && !isSealed(line):
		return errAltered
	case isHeader:
		p.dumps++
		p.open = true
		p.number = h.After
		return nil
	case decode(line, &flat) && flat.TurnID != "":
		return errors.New("flat rows cannot be merged; dump again without --flat")
	case p.dumps > 0:
		return errors.New("it follows the end of a dump, but does not begin another")
	}
	return errors.New("this is not the start of a dump or of a ledger")
}

func (p *parser) end(line []byte) error {
	var t trailer
	if !decode(line, &t) || t.End != p.number {
		return fmt.Errorf("the dump ends here, but the entries after %d are missing", p.number)
	}
	p.open = false
	return nil
}

// decode gives no reason, since the decoder's would quote the line.
func decode(line []byte, into any) bool { return json.Unmarshal(line, into) == nil }
