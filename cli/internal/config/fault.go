package config

import (
	"bytes"
	"errors"
	"fmt"
	"strings"

	"github.com/pelletier/go-toml/v2"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// fault is a mistake in the file, with where it is.
type fault struct {
	line  int
	key   []string
	cause string
}

func faultAt(cause string, key ...string) *fault { return &fault{key: key, cause: cause} }

func (f *fault) Error() string {
	if len(f.key) == 0 {
		return fmt.Sprintf("line %d: %s", f.line, f.cause)
	}
	return fmt.Sprintf("line %d: %s: %s", f.line, strings.Join(f.key, "."), f.cause)
}

// asUTF8 undoes the encodings that Windows editors save in.
func asUTF8(data []byte) []byte {
	if decoded, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), data); err == nil {
		return decoded
	}
	return data
}

func decode(data []byte, doc *document) *fault {
	err := toml.NewDecoder(bytes.NewReader(data)).DisallowUnknownFields().Decode(doc)
	if err == nil {
		return nil
	}
	cause := strings.TrimPrefix(err.Error(), "toml: ")
	place, found := errors.AsType[*toml.DecodeError](err)
	if strict, ok := errors.AsType[*toml.StrictMissingError](err); ok {
		place = &strict.Errors[0]
		found = true
		cause = "not a setting; those are ledger, stores, host, timezone, wait, titles, hold_over_usd, prices, tags, " +
			"budget, brake, statusline, currency, month_starts, plans and billing"
		switch place.Key()[0] {
		case "prices":
			cause = notPartOfAPrice(place.Key())
		case "brake":
			cause = "not a setting; [brake] has notice_usd, prompt_usd and budgets"
		case "statusline":
			cause = "not a setting; [statusline] has only segments"
		}
	} else if strings.Contains(cause, "cannot decode") || strings.Contains(cause, "cannot store") {
		cause = "its value has the wrong type"
	}
	if !found {
		return &fault{line: 1, cause: cause}
	}
	line, _ := place.Position()
	key := []string(place.Key())
	if len(key) == 0 {
		key = keyOnLine(data, line)
	}
	return &fault{line: line, key: key, cause: cause}
}

// keyOnLine serves where the parser gave up before it knew the key.
func keyOnLine(data []byte, line int) []string {
	if lines := strings.Split(string(data), "\n"); line >= 1 && line <= len(lines) {
		if key, _, found := strings.Cut(lines[line-1], "="); found {
			return []string{strings.TrimSpace(key)}
		}
	}
	return nil
}

// lineOf finds the line that sets the key, or else the most of it. The decoder
// gives no positions for values, so it is shown more and more of the file.
func lineOf(data []byte, key []string) int {
	line := 1
	var number, end, matched int
	for text := range bytes.Lines(data) {
		number++
		end += len(text)
		var document map[string]any
		if toml.Unmarshal(data[:end], &document) == nil && depthOf(document, key) > matched {
			line = number
			matched = depthOf(document, key)
		}
	}
	return line
}

// depthOf counts how many parts of the key the table has.
func depthOf(table map[string]any, key []string) int {
	if len(key) == 0 || table[key[0]] == nil {
		return 0
	}
	inner, _ := table[key[0]].(map[string]any)
	return 1 + depthOf(inner, key[1:])
}
