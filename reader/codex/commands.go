package codex

import (
	"cmp"
	"net/url"
	"slices"
	"strings"

	"github.com/burn/burn/reader"
	"github.com/burn/burn/reader/internal/files"
	"github.com/burn/burn/reader/internal/jsonrec"
	"github.com/burn/burn/reader/internal/kit"
)

// parsedCommand is Codex's label for one step of a command. It has no tool for
// reading files, so these tell a read from any other use of the shell.
type parsedCommand struct {
	Type string `json:"type"`
	Name string `json:"name"`
	Path string `json:"path"`
}

func (p *parser) commandEnded(event *payload) error {
	use := tools.Use("", "exec_command", nil)
	takeCommand(&use, event.Command)
	call := p.describeCommand(&use, p.folder(folderOf(event.Cwd)), event.Parsed)
	call.Outcome = event.outcome(event.ExitCode != 0)
	call.ResultBytes = jsonrec.Size(event.Printed)
	if call.Outcome == reader.OK && call.Kind == reader.Read {
		call.ResultHash = escapedOf(event.Printed).hash()
	}
	p.report(event, call)
	return nil
}

// parsed is what the shell's parser made of a command line.
type parsed struct {
	name, place string
	effect      reader.Effect
}

func (p *parser) describeCommand(use *kit.Use, dir string, steps []parsedCommand) reader.ToolCall {
	key := jsonrec.Key(use.Subject, int64(jsonrec.Key(dir)))
	known, found := p.commands[key]
	if !found {
		call := use.Call(dir)
		known = parsed{call.Target, call.Place, call.Effect}
		kit.Put(&p.commands, key, known)
	}
	call := reader.ToolCall{Name: use.Name, Kind: reader.Shell, Target: known.name, Place: known.place, Effect: known.effect, ArgsHash: key}
	if len(steps) == 0 {
		steps = []parsedCommand{label(use.Subject)}
	}
	first := steps[0]
	file := cmp.Or(first.Path, first.Name)
	switch {
	case file != "" && !slices.ContainsFunc(steps, func(step parsedCommand) bool { return step.Type != "read" || step.Path != first.Path }):
		call.Kind = reader.Read
		call.Target = p.absolute(dir, file)
		call.Place = ""
	case !slices.ContainsFunc(steps, func(step parsedCommand) bool { return step.Type != "search" && step.Type != "list_files" }):
		call.Kind = reader.Search
	}
	return call
}

// label recognises the plainest reads and searches, for logs that label none.
func label(command string) parsedCommand {
	if strings.TrimSpace(command) == "" || strings.ContainsAny(command, "|&;<>$`\n") {
		return parsedCommand{}
	}
	words := strings.Fields(command)
	file := words[len(words)-1]
	options := words[min(1, len(words)-1) : len(words)-1]
	switch words[0] {
	case "rg", "grep", "ls", "find":
		return parsedCommand{Type: "search"}
	case "sed":
		if len(options) != 2 || options[0] != "-n" || !strings.HasSuffix(strings.Trim(options[1], `'"`), "p") {
			return parsedCommand{}
		}
	case "cat", "head", "tail", "nl":
		if len(words) == 1 || slices.ContainsFunc(options, func(word string) bool { return word[0] != '-' && strings.Trim(word, "+0123456789") != "" }) {
			return parsedCommand{}
		}
	default:
		return parsedCommand{}
	}
	if file[0] == '-' || strings.ContainsAny(file, `*?'"~{(`) {
		return parsedCommand{}
	}
	return parsedCommand{Type: "read", Path: file}
}

// takeCommand reads a string, or an argument list that may wrap one in a shell.
func takeCommand(use *kit.Use, command jsonrec.Raw) {
	words := jsonrec.Texts(command)
	if n := len(words); n >= 3 && slices.Contains([]string{"-lc", "-c", "-Command", "/c"}, words[n-2]) && isShell(words[0]) {
		words = words[n-1:]
	}
	use.RunWords(words)
}

func isShell(program string) bool {
	program = strings.TrimSuffix(program, ".exe")
	return strings.HasSuffix(program, "sh") || strings.HasSuffix(program, "powershell") || strings.HasSuffix(program, "cmd")
}

// folderOf reads a path that newer releases write as a file URL.
func folderOf(cwd string) string {
	address, err := url.Parse(cwd)
	if err != nil || address.Scheme != "file" {
		return cwd
	}
	if path := address.Path; len(path) > 2 && path[2] == ':' {
		return path[1:] // a Windows drive
	}
	return address.Path
}

func (p *parser) absolute(dir, file string) string { return files.Absolute(cmp.Or(dir, p.Cwd), file) }

// folder resolves the one in which a command runs.
func (p *parser) folder(dir string) string {
	if dir == "" {
		return files.Absolute("", cmp.Or(p.Cwd, "."))
	}
	return files.Absolute(p.Cwd, dir)
}
