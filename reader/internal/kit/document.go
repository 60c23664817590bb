package kit

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"

	"github.com/burn/burn/reader"
	"github.com/burn/burn/reader/internal/files"
	"github.com/burn/burn/reader/internal/jsonl"
	"github.com/burn/burn/reader/internal/jsonrec"
)

// largestDocument bounds what is held of one, once its oversized fields are out.
const largestDocument = 256 << 20

var errLargeDocument = errors.New("too large: the limit is 1 GiB a file, and 256 MiB without its oversized fields")

// Document is a file that the agent rewrites whole: one JSON object with a list of messages.
type Document struct {
	// Messages are those before any damage to the file's structure.
	Messages []jsonrec.Raw
	// Damage is why the rest could not be read.
	Damage error
	held   int
}

// ReadDocument decodes all the fields but "messages" into head. Its error means
// that the file could not be opened.
func ReadDocument(ctx context.Context, path string, head any) (*Document, error) {
	file, info, err := files.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	d := &Document{}
	if info.Size > jsonrec.MaxRecord {
		d.Damage = errLargeDocument
		return d, nil
	}
	stream := jsonrec.NewStream(io.LimitReader(file, jsonrec.MaxRecord))
	var fields [][]byte
	d.Damage = stream.Fields(func(key string) error {
		if key == "messages" {
			return stream.Elements(func() error { return d.takeMessage(ctx, stream) })
		}
		value, err := d.take(stream)
		if err == nil {
			fields = append(fields, fmt.Appendf(nil, "%s:%s", jsonrec.Quote(key), value))
		}
		return err
	})
	err = jsonrec.DecodeLeniently(fmt.Appendf(nil, "{%s}", bytes.Join(fields, []byte(","))), head)
	if d.Damage == nil {
		d.Damage = err
	}
	return d, ctx.Err()
}

func (d *Document) take(stream *jsonrec.Stream) ([]byte, error) {
	value, err := stream.Value()
	const overhead = 32 // of holding a value, however small
	d.held += len(value) + overhead
	if d.held > largestDocument {
		return nil, errLargeDocument
	}
	return value, err
}

func (d *Document) takeMessage(ctx context.Context, stream *jsonrec.Stream) error {
	message, err := d.take(stream)
	if err != nil {
		return err
	}
	d.Messages = append(d.Messages, bytes.Clone(message))
	return ctx.Err()
}

// Messages visits a document's messages, and names those that visit refuses. A
// [jsonrec.LackingCount] is named, but is not damage.
func (f *File) Messages(d *Document, visit func(message []byte) error) {
	named := 0
	for i, message := range d.Messages {
		err := visit(message)
		if err != nil && named < jsonl.MaxNamed {
			f.Skip(reader.Skip{Path: f.Path, Reason: fmt.Sprintf("message %d: %v", i+1, err)})
		}
		if err != nil {
			named++
		}
		f.Log.Damaged = f.Log.Damaged || err != nil && !jsonrec.IsLackingCount(err)
		if !f.Log.Damaged {
			f.Log.IntactLines++
		}
	}
	if named > jsonl.MaxNamed {
		f.Skip(reader.Skip{Path: f.Path, Reason: fmt.Sprintf("further damaged messages: %d", named-jsonl.MaxNamed)})
	}
	if d.Damage != nil {
		f.Skip(files.Skip(f.Path, d.Damage))
		f.Log.Damaged = true
	}
	if !f.Log.Damaged {
		f.Log.IntactLines++ // for the end of the file
	}
}
