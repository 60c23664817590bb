package edit_test

import (
	"strings"
	"testing"

	"github.com/burn/burn/cli/internal/edit"
)

var added = edit.Path{"burn", "list"}

// styles has each file before and after the addition.
var styles = map[string][2]string{
	"one line":       {`{"a": 1}`, `{"a": 1, "burn": {"list":["x"]}}`},
	"tabs":           {"{\n\t\"a\": 1\n}\n", "{\n\t\"a\": 1,\n\t\"burn\": {\n\t\t\"list\": [\n\t\t\t\"x\"\n\t\t]\n\t}\n}\n"},
	"a huge number":  {`{"a": 1e999, "burn": {"list": [1]}}`, `{"a": 1e999, "burn": {"list": [1, "x"]}}`},
	"trailing comma": {`{"a": 1,}`, `{"a": 1, "burn": {"list":["x"]},}`},
	"a mark":         {"\ufeff{\"a\": 1}", "\ufeff{\"a\": 1, \"burn\": {\"list\":[\"x\"]}}"},
	"a comment and CRLF": {
		"{\r\n \"burn\": {\"list\": [\r\n  1 // one\r\n ]}\r\n}",
		"{\r\n \"burn\": {\"list\": [\r\n  1, // one\r\n  \"x\"\r\n ]}\r\n}",
	},
}

func TestAnEditKeepsTheStyleAndCanBeUndone(t *testing.T) {
	for name, style := range styles {
		doc, err := edit.Parse("a.json", []byte(style[0]))
		if err != nil {
			t.Fatal(name, err)
		}
		doc.Append(added, "x")
		if text, err := doc.Bytes(); err != nil || string(text) != style[1] {
			t.Errorf("%s: adding gives %q, %v", name, text, err)
		}
		doc.Delete(added.To(doc.Len(added) - 1))
		if text, err := doc.Bytes(); err != nil || string(text) != style[0] {
			t.Errorf("%s: deleting gives %q, %v", name, text, err)
		}
	}
}

func TestWhatCannotBeEditedSaysWhy(t *testing.T) {
	for text, cause := range map[string]string{
		"[]": "not a JSON object", "{\n\"a\": }": "line 2", "\xff\xfe{\x00}\x00": "not UTF-8",
		`{"burn": 1}`: "burn is not an object", `{"burn": {"list": {}}}`: "burn.list is not a list",
	} {
		doc, err := edit.Parse("a.json", []byte(text))
		if err == nil {
			doc.Append(added, "x")
			_, err = doc.Bytes()
		}
		if err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("%q gives %v, want %q", text, err, cause)
		}
	}
}

func FuzzEdit(f *testing.F) {
	for _, style := range styles {
		f.Add(style[0])
	}
	f.Add("// only a comment")
	f.Fuzz(func(t *testing.T, text string) {
		doc, err := edit.Parse("a.json", []byte(text))
		if err != nil || doc.Has(added[:1]) || strings.Contains(text, "null") {
			return
		}
		members := doc.Len(nil)
		doc.Append(added, "x")
		if edited, err := doc.Bytes(); err != nil || doc.Text(added.To(0)) != "x" {
			t.Fatalf("adding gives %q, %v", edited, err)
		}
		doc.Delete(added.To(0))
		if edited, err := doc.Bytes(); err != nil || doc.Len(nil) != members {
			t.Fatalf("deleting gives %q, %v", edited, err)
		}
	})
}
