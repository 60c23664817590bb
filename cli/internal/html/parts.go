package html

import (
	"encoding/json"
	"fmt"
	"path"
	"regexp"
	"strings"
	"sync"

	"github.com/burn/burn/ledger/report"
	"github.com/burn/burn/reader"
	"github.com/burn/burn/reader/transcript"
)

type argument struct{ Name, Value string }

// argumentsOf unpacks a tool's input, so that code in it is shown as code and
// not as one escaped line. It gives nothing unless the input is a JSON object.
func argumentsOf(input string) (arguments []argument) {
	decoder := json.NewDecoder(strings.NewReader(input))
	opening, err := decoder.Token()
	if err != nil || opening != json.Delim('{') || !json.Valid([]byte(input)) {
		return nil
	}
	for decoder.More() {
		var value json.RawMessage
		name, err := decoder.Token()
		if err != nil || decoder.Decode(&value) != nil {
			return nil
		}
		var text string
		if value[0] != '"' || json.Unmarshal(value, &text) != nil {
			text = strings.ReplaceAll(string(value), "\n  ", "\n")
		}
		arguments = append(arguments, argument{fmt.Sprint(name), text})
	}
	return arguments
}

// subjectOf is what a card's heading says after the tool's name.
func subjectOf(tool *transcript.Tool) string {
	if tool.Subject != "" && (tool.Kind == reader.Read || tool.Kind == reader.Edit) && !strings.Contains(tool.Subject, " ") {
		return baseName(tool.Subject)
	}
	return excerpt(tool.Subject)
}

// baseName takes a path from any system.
func baseName(file string) string { return path.Base(strings.ReplaceAll(file, `\`, "/")) }

// excerpt is the start of a text, on one line.
func excerpt(text string) string {
	const most = 140
	var words []string
	length := 0
	for word := range strings.FieldsSeq(text) {
		words = append(words, word)
		length = length + len(word) + 1
		if length > 4*most {
			break
		}
	}
	runes := []rune(strings.Join(words, " "))
	if len(runes) > most {
		return string(runes[:most]) + "…"
	}
	return string(runes)
}

var terminalEscape = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile("\x1b\\[[0-9;?]*[A-Za-z]") })

// withoutEscapes drops the colours from what a command printed.
func withoutEscapes(output string) string { return terminalEscape().ReplaceAllString(output, "") }

// linesOf counts the lines of a patch that has no header.
func linesOf(hunks string) report.Lines {
	return report.Lines{Added: strings.Count(hunks, "\n+"), Removed: strings.Count(hunks, "\n-")}
}
