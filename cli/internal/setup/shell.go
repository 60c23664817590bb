package setup

import (
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"

	"mvdan.cc/sh/v3/expand"
	"mvdan.cc/sh/v3/syntax"

	"github.com/burn/burn/cli/internal/process"
)

func (m *Machine) shellText(words []string) string {
	if m.Windows {
		return m.windowsText(words)
	}
	return posixText(words)
}

func posixText(words []string) string {
	var quoted []string
	for _, word := range words {
		quoted = append(quoted, process.Quote(word))
	}
	return strings.Join(quoted, " ")
}

// wrappers run the command that follows their own arguments.
var wrappers = strings.Fields("command env exec nice nohup timeout")

// shellCall is one of burn's commands, inside a line for the shell.
type shellCall struct {
	call
	// words has the place in the line of each of the call's.
	words []*syntax.Word
	// alone means that the line runs nothing else, though it may set variables or redirect.
	alone bool
}

// commandsIn gives the simple commands of a text for the shell, and whether the first is all of it. One that cannot be parsed has none.
func commandsIn(text string) (commands []*syntax.CallExpr, firstIsAll bool) {
	script, err := syntax.NewParser().Parse(strings.NewReader(text), "")
	if err != nil {
		return nil, false
	}
	for node := range syntax.Preorder(script) {
		if command, isSimple := node.(*syntax.CallExpr); isSimple {
			commands = append(commands, command)
		}
	}
	return commands, len(commands) > 0 && len(script.Stmts) == 1 && script.Stmts[0].Cmd == syntax.Command(commands[0])
}

// findCall gives nil if the line does not run the command.
func (m *Machine) findCall(line, command string) *shellCall {
	commands, firstIsAll := commandsIn(line)
	for place, simple := range commands {
		var words call
		for _, word := range simple.Args {
			words = append(words, m.valueOf(word, line))
		}
		for i := range words {
			if (i == 0 || slices.Contains(wrappers, filepath.Base(words[0]))) && m.runs(words[i:], command) {
				return &shellCall{words[i:], simple.Args[i:], place == 0 && firstIsAll}
			}
		}
	}
	return nil
}

// valueOf fills in only the home folder, since the agent's variables are not
// ours. A word that it cannot work out stays as it is written.
func (m *Machine) valueOf(word *syntax.Word, line string) string {
	variables := expand.FuncEnviron(func(name string) string {
		switch {
		case name == "HOME":
			return m.Home
		case name == "IFS" || !syntax.ValidName(name):
			return ""
		}
		return "${" + name + "}"
	})
	fields, err := expand.Fields(&expand.Config{Env: variables}, word)
	if err != nil || len(fields) == 0 {
		return spellingOf(word, line)
	}
	return strings.Join(fields, " ")
}

func spellingOf(word *syntax.Word, text string) string {
	return text[word.Pos().Offset():word.End().Offset()]
}

// revisedLine changes no more of a line than the words that are out of date.
func (m *Machine) revisedLine(line string, found *shellCall) string {
	if m.Windows && line == posixText(found.call) { // as an earlier release wrote it, for Git Bash alone
		return m.shellText(m.revised(found.call))
	}
	for _, r := range m.revisions(found.call) {
		word := found.words[r.at]
		line = line[:word.Pos().Offset()] + m.shellText(r.words) + line[word.End().Offset():]
	}
	return line
}

// quotedFolder matches a variable at the start of a path, with any quote that would cut the path in two.
var quotedFolder = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\$\{?(\w+)\}?\\*"?/`) })

// mentions also finds a command where it cannot be parsed: inside quotes, or in a broken file.
func (m *Machine) mentions(text, command string) bool {
	text = quotedFolder().ReplaceAllString(text, "$${$1}/")
	words := strings.FieldsFunc(text, func(r rune) bool { return strings.ContainsRune(" \t\r\n\"'\\;|&()", r) })
	for i := 1; i < len(words); i++ {
		if words[i] == command && m.isBurn(strings.NewReplacer("~", m.Home, "${HOME}", m.Home).Replace(words[i-1])) {
			return true
		}
	}
	return false
}
