package wire_test

import (
	"testing"

	"github.com/burn/burn/ledger/internal/wire"
)

// record has a tagged field of each kind. An earlier build knows only the first.
type record struct {
	flag, marked  bool
	number, inner int64
	text, unknown string
	after         uint64
}

func (r *record) code(c *wire.Coder) {
	if fields, open := c.Open(&r.flag); open {
		wire.Number(fields, 1, &r.number)
		fields.Bool(2, &r.marked)
		fields.String(3, &r.text)
		fields.Group(4, r.inner != 0, func(c *wire.Coder) { wire.Int(c, &r.inner) })
		wire.Close(fields, &r.unknown)
	}
	c.Uint(&r.after)
}

func (r *record) codeAsEarlier(c *wire.Coder) {
	if fields, open := c.Open(&r.flag); open {
		wire.Number(fields, 1, &r.number)
		wire.Close(fields, &r.unknown)
	}
	c.Uint(&r.after)
}

func FuzzFieldsSurviveAnEarlierBuild(f *testing.F) {
	f.Add(true, true, int64(-1), int64(300), string(make([]byte, 200)), uint64(7))
	f.Add(false, false, int64(0), int64(0), "", uint64(2))
	f.Fuzz(func(t *testing.T, flag, marked bool, number, inner int64, text string, after uint64) {
		want := record{flag: flag, marked: marked, number: number, inner: inner, text: text, after: after}
		var earlier, got record
		if err := wire.Decode(string(wire.Encode(want.code)), earlier.codeAsEarlier); err != nil {
			t.Fatal(err)
		}
		err := wire.Decode(string(wire.Encode(earlier.codeAsEarlier)), got.code)
		if err != nil || got != want || earlier.number != number || earlier.after != after {
			t.Errorf("got %+v by way of %+v, want %+v: %v", got, earlier, want, err)
		}
	})
}

// Whatever decodes must be the same when it is written and read again.
func FuzzFieldsFromAnyBytes(f *testing.F) {
	f.Add(wire.Encode((&record{flag: true, number: 5, text: "a", inner: 9, after: 1}).code))
	f.Add([]byte("\x08\x02\x00\x02\x05\x01")) // the first field twice
	f.Add([]byte("\xff\xff\xff\xff\xff\xff\xff\xff\xff\x01\x07\x7f"))
	f.Fuzz(func(t *testing.T, data []byte) {
		var first, second record
		if wire.Decode(string(data), first.code) != nil {
			return
		}
		err := wire.Decode(string(wire.Encode(first.code)), second.code)
		if err != nil || second != first {
			t.Errorf("%+v came back as %+v: %v", first, second, err)
		}
	})
}
