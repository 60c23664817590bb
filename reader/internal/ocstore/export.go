package ocstore

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/burn/burn/reader"
	"github.com/burn/burn/reader/internal/jsonrec"
)

const (
	// headSize is how far into a file its JSON may start.
	headSize = 4096
	// largestExport bounds what is held of an export, once oversized fields are out.
	largestExport = 128 << 20
)

// export is the output of `opencode export`, as 1.x or 2.x prints it.
type export struct {
	path     string
	header   header
	messages []exportedMessage
	skipped  []reader.Skip
}

// exportedMessage is {info, parts} in 1.x, and a row with its id and type in 2.x.
type exportedMessage struct {
	ID    string        `json:"id"`
	Type  string        `json:"type"`
	Info  jsonrec.Raw   `json:"info"`
	Parts []jsonrec.Raw `json:"parts"`
}

// asUTF8 undoes the UTF-16 in which PowerShell's > saves a program's output.
func asUTF8(file io.Reader) *bufio.Reader {
	in := bufio.NewReader(file)
	var unmarked transform.Transformer = transform.Nop
	switch start, _ := in.Peek(2); { // a short file fails later, as cut off
	case len(start) == 2 && start[0] != 0 && start[1] == 0:
		unmarked = unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM).NewDecoder()
	case len(start) == 2 && start[0] == 0 && start[1] != 0:
		unmarked = unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM).NewDecoder()
	}
	return bufio.NewReaderSize(transform.NewReader(in, unicode.BOMOverride(unmarked)), headSize)
}

func readHead(path string) (string, error) {
	file, err := os.Open(path)
	if err != nil {
		return "", err
	}
	defer file.Close()
	head, _ := asUTF8(file).Peek(headSize) // whatever there is
	return string(head), nil
}

// exportStart finds the JSON after any banner, or gives -1.
func exportStart(head string) int {
	for at, c := range head {
		rest := strings.TrimSpace(head[at:][min(1, len(head)-at):])
		if c == '{' && (strings.HasPrefix(rest, `"info"`) || strings.HasPrefix(rest, `"messages"`)) && !strings.Contains(head[:at], `{"`) {
			return at
		}
	}
	return -1
}

func openExport(path string) (layout, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	in := asUTF8(file)
	head, _ := in.Peek(headSize)
	if _, err := in.Discard(max(0, exportStart(string(head)))); err != nil {
		return nil, err
	}
	e := &export{path: path}
	if err := e.parse(jsonrec.NewStream(in)); err != nil {
		return nil, fmt.Errorf("read the exported session: %w", err)
	}
	if len(e.messages)+len(e.skipped) == 0 { // as 1.x exports a session of its second engine
		e.skipped = []reader.Skip{{Path: path, Reason: "it has no messages; ingest the store that it came from"}}
	}
	return e, nil
}

func (e *export) parse(stream *jsonrec.Stream) error {
	held, hasMessages := 0, false
	err := stream.Fields(func(key string) error {
		if key == "messages" {
			hasMessages = true
			return stream.Elements(func() error {
				data, err := stream.Value()
				held += len(data)
				if err == nil && held > largestExport {
					return errors.New("it is over 128 MiB; ingest the store that it came from")
				}
				e.addMessage(data)
				return err
			})
		}
		data, err := stream.Value()
		if err == nil && key == "info" {
			e.header, err = decodeHeader(data)
		}
		return err
	})
	if err == nil && (e.header.ID == "" || !hasMessages) {
		return errors.New(`it lacks "info.id" or "messages"`)
	}
	if c, end := stream.Peek(); err == nil && end == nil && (c == '{' || c == 'E') {
		return errors.New("it holds more than one; save each session to a file of its own")
	}
	return err
}

func (e *export) addMessage(data []byte) {
	var message exportedMessage
	err := jsonrec.DecodeLeniently(data, &message)
	if message.Info == nil {
		message.Info = append(message.Info, data...)
	} else if err == nil {
		message.ID = jsonrec.TextAt(message.Info, "id")
	}
	if err != nil || message.ID == "" {
		e.skipped = append(e.skipped, e.skip(fmt.Sprint("number ", len(e.messages)+len(e.skipped)+1), cmp.Or(err, errors.New("it has no id"))))
		return
	}
	e.messages = append(e.messages, message)
}

func (e *export) skip(message string, cause error) reader.Skip {
	return reader.Skip{Path: e.path, Reason: fmt.Sprintf("message %s: %v", message, cause)}
}

func (e *export) List(context.Context) ([]reader.Unit, []reader.Skip, error) {
	return e.UnitsOf(""), e.skipped, nil
}

func (e *export) UnitsOf(string) []reader.Unit { return []reader.Unit{{Key: e.header.ID}} }

func (e *export) withHistory(id string, use func(*history) error) error {
	h := &history{id: id, header: e.header, age: exported, read: e.read}
	h.name = func(en *entry, cause error) reader.Skip { return e.skip(en.id, cause) }
	for i, message := range e.messages {
		h.entries = append(h.entries, entry{id: message.ID, rowType: message.Type, place: int64(i)})
		h.rows = h.rows || message.Type != ""
	}
	return use(h)
}

func (e *export) read(en *entry, to sink) error {
	message := &e.messages[en.place]
	if err := to.message(message.Info); err != nil {
		to.damaged(e.skip(en.id, err))
		return nil
	}
	for i, part := range message.Parts {
		if err := to.part(part); err != nil {
			to.damaged(e.skip(fmt.Sprintf("%s, part %d", en.id, i+1), err))
		}
	}
	return nil
}

func (*export) Close() error { return nil }
