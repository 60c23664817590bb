package edit

import (
	"encoding/json"
	"errors"
	"slices"
	"strings"

	"github.com/tailscale/hujson"
)

// jsonText is an object, perhaps with comments and trailing commas.
type jsonText struct {
	text string
	root hujson.Value
	tree any
	// implied means that the file has nothing but comments, so that text has gained an empty object.
	implied bool
}

func parseJSON(text string) (syntax, error) {
	j := &jsonText{text: text, implied: hujson.Extra(text + "\n").IsValid()}
	if end := lineEndOf(text); j.implied {
		j.text = strings.TrimLeft(strings.TrimRight(text, space)+end, space) + "{}" + end
	}
	parsed := j.text
	if strings.Contains(parsed[lineStart(parsed, len(parsed)):], "//") {
		parsed += "\n" // the parser wants one after a last comment
	}
	var err error
	if j.root, err = hujson.Parse([]byte(parsed)); err != nil {
		// It quotes a bad value, which may be a key.
		cause, _, quotes := strings.Cut(strings.TrimPrefix(err.Error(), "hujson: "), "literal:")
		if quotes {
			cause += "value"
		}
		return nil, errors.New(cause)
	}
	if j.root.Value.Kind() != '{' {
		return nil, errors.New("it is not a JSON object")
	}
	plain := j.root.Clone()
	plain.Standardize()
	_ = json.Unmarshal(plain.Pack(), &j.tree) // only a number such as 1e999 can fail, and the rest is still read
	return j, nil
}

// IsPlain reports whether the text is free of JSON's comments and trailing commas.
func (d *Document) IsPlain() bool {
	j, isJSON := d.syntax.(*jsonText)
	return !isJSON || j.root.IsStandard()
}

// HasTrailingComma reports whether an object or a list of JSON ends with one.
func (d *Document) HasTrailingComma() bool {
	j, isJSON := d.syntax.(*jsonText)
	if !isJSON {
		return false
	}
	for value := range j.root.All() {
		// The parser gives the last value something after it only if a comma follows.
		if items := itemsOf(value); len(items) > 0 && items[len(items)-1].value.AfterExtra != nil {
			return true
		}
	}
	return false
}

// item is a member or an element. It starts at its name, if it has one.
type item struct {
	step  any
	start int
	value *hujson.Value
}

func itemsOf(container *hujson.Value) (items []item) {
	if container == nil {
		return nil
	}
	switch c := container.Value.(type) {
	case *hujson.Object:
		for i := range c.Members {
			member := &c.Members[i]
			name, _ := member.Name.Value.(hujson.Literal)
			items = append(items, item{name.String(), member.Name.StartOffset, &member.Value})
		}
	case *hujson.Array:
		for i := range c.Elements {
			items = append(items, item{i, c.Elements[i].StartOffset, &c.Elements[i]})
		}
	}
	return items
}

// indexOf takes the last of two members with one name, as JavaScript does.
func indexOf(items []item, step any) int {
	for i, candidate := range slices.Backward(items) {
		if candidate.step == step {
			return i
		}
	}
	return -1
}

func (j *jsonText) find(path Path) *hujson.Value {
	value := &j.root
	for _, step := range path {
		items := itemsOf(value)
		at := indexOf(items, step)
		if at < 0 {
			return nil
		}
		value = items[at].value
	}
	return value
}

func (j *jsonText) value() any { return j.tree }

func (j *jsonText) locate(path Path) (from, to int, found bool) {
	value := j.find(path)
	if value == nil || j.implied {
		return 0, 0, false
	}
	return value.StartOffset, value.EndOffset, true
}

func (j *jsonText) isEmpty(path Path) bool {
	from, to, found := j.locate(path)
	return found && strings.ContainsRune("{[", rune(j.text[from])) && strings.Trim(j.text[from+1:to-1], space) == ""
}
