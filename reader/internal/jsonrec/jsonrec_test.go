package jsonrec

import (
	"bytes"
	standard "encoding/json"
	"errors"
	"io"
	"reflect"
	"strings"
	"testing"
	"testing/iotest"
	"unicode/utf8"
)

type record struct {
	N    int64 `json:"n"`
	Text Raw   `json:"text"`
	More Raw   `json:"more"`
}

func TestDamageIsNamedAndNeverQuoted(t *testing.T) {
	for input, want := range map[string]string{
		"":                          "empty",
		" \r\n":                     "empty",
		"\x00\x00\x00":              "filled with NUL bytes",
		"{\"n\":1}\x00secret":       "filled with NUL bytes",
		`{"n":1,"text":"secr`:       "cut off: the JSON ends early",
		`{"n":1,"text":secret}`:     "not valid JSON",
		`{"n":1} secret`:            "not valid JSON",
		`{"n":1 2}`:                 "not valid JSON",
		`["secret"]`:                "not a JSON object",
		`{"n":"secret"}`:            `the field "n" has the wrong type`,
		`{"n":1e400}`:               `the field "n" has the wrong type`,
		`{"n":9999999999999999999}`: `the field "n" has the wrong type`,
	} {
		if err := Decode([]byte(input), &record{}); err == nil || err.Error() != want {
			t.Errorf("%q: got %v, want %s", input, err, want)
		}
	}
}

func TestAnOversizedFieldCostsOnlyItself(t *testing.T) {
	for name, c := range map[string]struct{ value, want string }{
		"string":    {`"` + strings.Repeat(`a\"`, 1<<20) + `\\"`, `"[too large to read: 3145730 bytes]"`},
		"container": {`{"keep":1,"drop":[` + strings.Repeat(`"0123456789abcdef",`, 1<<19) + `0],"also":2}`, `{"keep":1,"drop":null,"also":2}`},
		"nesting":   {strings.Repeat("[", 20_000) + strings.Repeat("]", 20_000), strings.Repeat("[", 199) + "null" + strings.Repeat("]", 199)},
	} {
		shrunk, err := Shrink(strings.NewReader("\ufeff" + `{"text": ` + c.value + `, "n": 7}`))
		var got record
		if err = errors.Join(err, Decode(shrunk, &got)); err != nil || got.N != 7 || string(got.Text) != c.want {
			t.Errorf("%s: got %d and %.80s, %v", name, got.N, got.Text, err)
		}
	}
	if size := Size(Raw(`"[too large to read: 3145730 bytes]"`)); size != 3145730 {
		t.Errorf("the size of a dropped string is %d", size)
	}
}

func TestDecodeRescuesDeepNesting(t *testing.T) {
	var got record
	if err := Decode([]byte(`{"other":`+strings.Repeat("[", 20_000)+strings.Repeat("]", 20_000)+`,"n":7}`), &got); err != nil || got.N != 7 {
		t.Errorf("got %d, %v", got.N, err)
	}
}

type endless string

func (e endless) Read(p []byte) (int, error) { return copy(p, e), nil }

func TestARecordOfEndlessFieldsIsRefused(t *testing.T) {
	fields := endless(`"k":"` + strings.Repeat("x", 10_000) + `",`)
	if _, err := Shrink(io.MultiReader(strings.NewReader("{"), fields)); !errors.Is(err, ErrTooLarge) {
		t.Errorf("got %v", err)
	}
}

func TestHashIgnoresLayoutOnly(t *testing.T) {
	compact := Hash(Raw(`{"a":"x y"}`))
	if Hash(Raw("{\r\n  \"a\": \"x y\"\r\n}")) != compact || Hash(Raw(`{"a":"xy"}`)) == compact {
		t.Error("the hash follows indentation, or misses a change")
	}
}

// Every way of decoding must agree with the standard library on sound records.
func FuzzDecode(f *testing.F) {
	long := strings.Repeat(`line \"quoted\" \\\n`, 40)
	for _, seed := range []string{
		`{"n":1,"text":"a\u00e9\ud83d\ude80","more":[1,{"a":null}]}`, `{"text":"` + long + `","more":{"k":["` + long + `","\u00001"]},"n":2}`,
		`{"\`, `{"te\u`, `{"n":1}` + "\x00", `{"text":"` + long, "{\"text\":\"\xff\"}",
	} {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		var want, plain, skimmed record
		var skimmer Skimmer
		plainErr, skimErr := Decode(data, &plain), Decode(skimmer.skim(data), &skimmed)
		skimmed.Text, skimmed.More = skimmer.Whole(skimmed.Text), skimmer.Whole(skimmed.More)
		shrunk, shrinkErr := Shrink(iotest.OneByteReader(bytes.NewReader(data)))
		if standard.Unmarshal(data, &want) != nil || !bytes.HasPrefix(data, []byte("{")) || bytes.Count(data, []byte("[")) > 100 {
			return
		}
		if err := errors.Join(plainErr, skimErr, shrinkErr); err != nil || !reflect.DeepEqual(plain, want) || !reflect.DeepEqual(skimmed, want) {
			t.Errorf("got %+v and %+v, want %+v: %v", plain, skimmed, want, err)
		}
		var compacted bytes.Buffer
		if _ = standard.Compact(&compacted, data); !bytes.Equal(shrunk, compacted.Bytes()) {
			t.Errorf("shrunk to %s", shrunk)
		}
	})
}

// A field of the wrong type must cost only itself, as it does in the standard library.
func FuzzDecodeLeniently(f *testing.F) {
	type call struct {
		Name  string `json:"name"`
		Input Count  `json:"input"`
		Parts []struct {
			Text Raw   `json:"text"`
			Size int64 `json:"size"`
		} `json:"parts"`
	}
	for _, seed := range []string{
		`{"name":7,"input":"12","parts":[{"text":"a","size":1.5},{"size":2}]}`, `{"name":"a","input":null,"parts":{}}`, `{"parts":[7,{"text":[`,
	} {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		var got, want call
		err := DecodeLeniently(data, &got)
		var compacted bytes.Buffer
		if standard.Compact(&compacted, data) != nil || !bytes.HasPrefix(data, []byte("{")) || bytes.Count(data, []byte("[")) > 100 {
			return
		}
		_ = standard.Unmarshal(data, &want) // it fills what it can
		if err != nil || got.Name != want.Name || got.Input != want.Input || len(got.Parts) != len(want.Parts) {
			t.Errorf("got %+v, want %+v: %v", got, want, err)
		}
	})
}

func FuzzAround(f *testing.F) {
	f.Add("a\nb\nc\nd\ne\nf\ng\nh\n", "b\n")
	f.Add("one\nnn\nnnn\ntwo\nthree\nn", "nn")
	f.Add(strings.Repeat("C:\\new\n", 9)+"x\ny\n"+strings.Repeat("\\\n", 9)+"x\ny\nz\nz\nz", "x\ny")
	f.Add("a\nb", "absent")
	f.Fuzz(func(t *testing.T, text, part string) {
		if !utf8.ValidString(text) || !utf8.ValidString(part) || part == "" {
			return
		}
		skipped, lines := Around(Quote(text), Quote(part))
		opening := strings.Join(strings.SplitAfter(text, "\n")[:skipped], "")
		closing, found := strings.CutPrefix(text, opening+lines)
		replaced := strings.ReplaceAll(lines, part, "#")
		if !found || opening+replaced+closing != strings.ReplaceAll(text, part, "#") {
			t.Errorf("skipped %d, leaving %q", skipped, lines)
		}
		if lines != "" && closing != "" && !strings.HasSuffix(replaced, "\n") {
			t.Errorf("an edit of %q would run into the next line", lines)
		}
	})
}

func TestAroundLeavesOutDistantLines(t *testing.T) {
	distant := strings.Repeat("a distant line\n", 100)
	skipped, lines := Around(Quote(distant+"x := 1\n"+distant), Quote(":="))
	if skipped != 100 || lines != "x := 1\n" {
		t.Errorf("skipped %d, leaving %q", skipped, lines)
	}
}

func FuzzMiddles(f *testing.F) {
	f.Add(strings.Repeat("a line\n", 60), "old\n", "new\\n", strings.Repeat("C:\\new\n", 60))
	f.Add(strings.Repeat("\\\n", 200), "", "x", strings.Repeat("\\", 300)+"n\n")
	f.Fuzz(func(t *testing.T, head, a, b, tail string) {
		if !utf8.ValidString(head) || !utf8.ValidString(a) || !utf8.ValidString(b) || !utf8.ValidString(tail) {
			return
		}
		a, b = head+a+tail, head+b+tail
		rawA, _ := standard.Marshal(a)
		rawB, _ := standard.Marshal(b)
		skipped, middleA, middleB := Middles(rawA, rawB)
		opening := strings.Join(strings.SplitAfter(a, "\n")[:skipped], "")
		closingA, foundA := strings.CutPrefix(a, opening+middleA)
		closingB, foundB := strings.CutPrefix(b, opening+middleB)
		if !foundA || !foundB || closingA != closingB || closingA != "" && !strings.HasSuffix(middleA, "\n") {
			t.Errorf("skipped %d, leaving %q and %q", skipped, middleA, middleB)
		}
	})
}

func TestAt(t *testing.T) {
	const object = ` {"a": "x,\"b\":}", "list": [{"b": 1}, "]"], "b" : {"c": 2 }, "e":""}`
	for path, want := range map[string]string{"a": `"x,\"b\":}"`, "b.c": "2", "e": `""`, "c": "", "a.b": "", "list.b": ""} {
		if got := string(At([]byte(object), path)); got != want {
			t.Errorf("%s is %s, want %s", path, got, want)
		}
		for end := range len(object) { // it is also given arguments that a model cut short
			TextAt([]byte(object[:end]), path)
		}
	}
}

func TestANULAnywhereIsDamage(t *testing.T) {
	record := `{"read":"a","raw":["b"],"skipped":{"c":["` + strings.Repeat("d", 100) + `",1]}} `
	for at := range len(record) + 1 {
		var fields struct {
			Read string
			Raw  Raw
		}
		if err := Decode([]byte(record[:at]+"\x00"+record[at:]), &fields); err == nil || !strings.Contains(err.Error(), "NUL") {
			t.Errorf("one at %d gave %v", at, err)
		}
	}
}

// Walking a value in place must find what decoding it does.
func FuzzWalk(f *testing.F) {
	for _, seed := range []string{`[]`, ` [ 1 , "a\"]", {"k":[2,"}"]} , null ]`, `{"a":[1,2],"b" : {"c":"\\"}}`, `["\ud83d\ude80\ud83d\n"]`, `[1,`, `{"a`, `"[1]"`} {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		data = bytes.TrimSpace(data)
		var elements, wantElements []Raw
		members, wantMembers := map[string]Raw{}, map[string]Raw{}
		for element := range Elements(data) {
			elements = append(elements, element)
			if got := string(AppendText(nil, element)); standard.Valid(element) && got != Text(element) {
				t.Errorf("%s has the text %q, want %q", element, got, Text(element))
			}
		}
		for key, value := range Members(data) {
			members[Text(Raw(`"`+string(key)+`"`))] = value
		}
		if standard.Unmarshal(data, &wantElements) == nil && len(elements)+len(wantElements) > 0 && !reflect.DeepEqual(elements, wantElements) {
			t.Errorf("got %s, want %s", elements, wantElements)
		}
		if standard.Unmarshal(data, &wantMembers) == nil && wantMembers != nil && !reflect.DeepEqual(members, wantMembers) {
			t.Errorf("got %s, want %s", members, wantMembers)
		}
	})
}
