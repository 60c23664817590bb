package jsonl

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"io"
	"runtime"
	"sync"
	"time"

	"github.com/burn/burn/reader/internal/jsonrec"
)

type visitor = func(line []byte, afterDamage bool) error

// abandonedAfter is how long half a line may wait for its other half before it
// is named as damage.
const abandonedAfter = 10 * time.Minute

var errNUL = errors.New("filled with NUL bytes")

var buffers = sync.Pool{New: func() any { return bufio.NewReaderSize(nil, 128<<10) }}

// read visits every whole line of source.
func (l *log) read(ctx context.Context, source io.Reader, visit visitor) error {
	in := buffers.Get().(*bufio.Reader)
	defer buffers.Put(in)
	in.Reset(source)
	defer in.Reset(nil)
	lines := lineReader{in: in, compressed: l.compressed()}
	for ctx.Err() == nil {
		line, damage := lines.next()
		if lines.failure != nil {
			return lines.failure
		}
		if !lines.terminated && !l.isWhole(line, damage) {
			return nil
		}
		if damage == nil {
			l.notePlace(line, l.at.Offset+lines.length == l.info.Size)
			damage = l.visitLine(line, visit)
		}
		if errors.Is(damage, ErrStop) {
			return nil
		} else if damage != nil {
			l.damage(damage)
		}
		l.at.Offset += lines.length
		if !lines.terminated {
			return nil
		}
		l.at.Newlines++
		// With a log on every core, commits and the collector would wait for time slices while records piled up.
		if l.at.Newlines%32 == 0 {
			runtime.Gosched()
		}
	}
	return ctx.Err()
}

// isWhole judges a last line that has no newline. A complete object cannot
// grow into another; anything else is left for the next pass.
func (l *log) isWhole(line []byte, damage error) bool {
	if damage == nil {
		if isBlank(line) {
			return false
		}
		damage = jsonrec.Decode(line, &struct{}{})
		if damage == nil {
			return true
		}
	}
	l.writing = errors.Is(damage, jsonrec.ErrCutOff) && time.Since(l.info.Modified.Time()) < abandonedAfter
	if !l.writing {
		l.ending = damage
	}
	return false
}

func isBlank(line []byte) bool {
	return len(bytes.TrimSpace(bytes.TrimPrefix(line, []byte("\uFEFF")))) == 0
}

func (l *log) visitLine(line []byte, visit visitor) error {
	// A crash can leave NULs where a record was, with the next one after them.
	if rest := bytes.TrimLeft(line, "\x00"); len(rest) < len(line) {
		l.damage(errNUL)
		line = rest
	}
	if isBlank(line) {
		return nil
	}
	afterDamage := l.at.AfterDamage
	l.at.AfterDamage = false
	return visit(line, afterDamage)
}

// lineReader reads lines of any length in bounded memory.
type lineReader struct {
	in      *bufio.Reader
	failure error
	joined  []byte
	// compressed makes a line past the limit a failure. Finding its end could take any time.
	compressed bool

	// The rest describes the current line.
	length     int64
	terminated bool
	ended      bool
	unread     []byte
}

// next returns a line, shrunk if it is oversized, or why it cannot be read.
func (r *lineReader) next() (line []byte, damage error) {
	r.length = 0
	r.terminated = false
	r.ended = false
	line = r.piece()
	if r.ended {
		return line, nil
	}
	r.joined = append(r.joined[:0], line...)
	for !r.ended && len(r.joined) <= jsonrec.MaxWhole {
		r.joined = append(r.joined, r.piece()...)
	}
	if len(r.joined) <= jsonrec.MaxWhole {
		return r.joined, nil
	}
	r.unread = r.joined
	line, damage = jsonrec.Shrink(r)
	for !r.ended {
		if r.compressed && r.length > jsonrec.MaxRecord {
			r.failure = jsonrec.ErrTooLarge
			break
		}
		r.piece()
	}
	if r.length > jsonrec.MaxRecord {
		return nil, jsonrec.ErrTooLarge
	}
	return line, damage
}

// piece returns more of the current line, valid until the next call.
func (r *lineReader) piece() []byte {
	piece, err := r.in.ReadSlice('\n')
	r.length += int64(len(piece))
	r.terminated = err == nil
	r.ended = !errors.Is(err, bufio.ErrBufferFull)
	if r.ended && !errors.Is(err, io.EOF) {
		r.failure = err
	}
	return piece
}

// Read gives the rest of the current line.
func (r *lineReader) Read(p []byte) (int, error) {
	for len(r.unread) == 0 {
		if r.ended {
			return 0, io.EOF
		}
		r.unread = r.piece()
	}
	n := copy(p, r.unread)
	r.unread = r.unread[n:]
	return n, nil
}
