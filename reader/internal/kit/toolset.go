package kit

import (
	"cmp"
	"path"
	"strings"

	"github.com/burn/burn/reader"
	"github.com/burn/burn/reader/internal/files"
	"github.com/burn/burn/reader/internal/jsonrec"
	"github.com/burn/burn/reader/internal/shell"
)

// Tools describes an agent's own tools, by their names.
type Tools map[string]Tool

// NewTools takes a table in which tools that are alike share a key, with spaces between their names.
func NewTools(table Tools) Tools {
	tools := Tools{}
	for names, tool := range table {
		for name := range strings.FieldsSeq(names) {
			tools[name] = tool
		}
	}
	return tools
}

// Tool says what a tool does.
type Tool struct {
	Kind reader.ToolKind
	// Item is the name that every agent's tool for this job goes by, if it has no Kind.
	Item string

	// The rest name arguments. Where releases differ, the names have spaces between them.

	// Subject has a file's path, a command line, a search's pattern, a subagent's type or a skill's name.
	Subject string
	// Folder has where a search looks or a command runs, and Site the address of a page to fetch.
	Folder, Site string
	// Glob has a pattern for the paths that a search takes, from its Folder.
	Glob string
	// An edit has the whole new Content of a file, or a Patch, or some Old text and
	// the New. It may also have a List of objects with those two.
	Content, Patch, Old, New, List string
}

// Items gives what [reader.Agent] has under that name.
func (t Tools) Items() map[string]string {
	items := map[string]string{}
	for name, tool := range t {
		if tool.Item != "" {
			items[name] = tool.Item
		}
	}
	return items
}

// Use is the model's request to use a tool.
type Use struct {
	ID, Name string
	Input    jsonrec.Raw
	Kind     reader.ToolKind
	// Subject is the value of the argument that [Tool] names so.
	Subject string
	// Folders has where it looks or runs. "." is the one that the agent works in.
	Folders []string
	// Glob is a pattern for the paths in there.
	Glob string
	// Site is some text with an address in it.
	Site string
	Edit Edit
	// Time is set if it is later than the turn's.
	Time reader.Millis
	// Lossy means that the store no longer has the result as it was sent.
	Lossy bool

	inexact bool
}

// Use reads a call's arguments. A malformed call is still a call.
func (t Tools) Use(id, name string, input jsonrec.Raw) Use {
	tool := t[name]
	use := Use{ID: id, Name: name, Input: input, Kind: cmp.Or(tool.Kind, reader.Other)}
	use.Subject = jsonrec.Text(argument(input, tool.Subject))
	use.Site = jsonrec.Text(argument(input, tool.Site))
	use.Glob = jsonrec.Text(argument(input, tool.Glob))
	use.Folders = jsonrec.Texts(argument(input, tool.Folder))
	if len(use.Folders) == 0 && tool.Folder != "" && tool.Kind == reader.Search {
		use.Folders = []string{"."}
	}
	if tool.Kind == reader.Edit {
		use.Edit = tool.edit(input)
	}
	return use
}

func (t *Tool) edit(input jsonrec.Raw) Edit {
	switch content := argument(input, t.Content); {
	case jsonrec.IsText(content):
		return Edit{Written: new(jsonrec.Text(content))}
	case t.Patch != "": // it may be the whole input
		return Edit{Patch: cmp.Or(jsonrec.TextAt(input, t.Patch), jsonrec.Text(input))}
	case t.Old == "":
		return Edit{}
	}
	before := []string{jsonrec.TextAt(input, t.Old)}
	after := []string{jsonrec.TextAt(input, t.New)}
	for edit := range jsonrec.Elements(argument(input, t.List)) {
		before = append(before, jsonrec.TextAt(edit, t.Old), "\n")
		after = append(after, jsonrec.TextAt(edit, t.New), "\n")
	}
	return Replacing(strings.Join(before, ""), strings.Join(after, ""))
}

func argument(input jsonrec.Raw, names string) jsonrec.Raw {
	for names != "" {
		name, rest, _ := strings.Cut(names, " ")
		if value := jsonrec.At(input, name); len(value) > len(`""`) || name == names {
			return value
		}
		names = rest
	}
	return nil
}

// RunWords makes the subject of a program and its arguments. One with a space in it
// then reads as several, any of which could pass for a path, so no folder is kept.
func (u *Use) RunWords(words []string) {
	u.Subject = strings.Join(words, " ")
	u.inexact = len(words) > 1 && len(strings.Fields(u.Subject)) != len(words)
}

// Call describes the use of a tool that runs in dir, all but its identity and its result.
func (u *Use) Call(dir string) reader.ToolCall {
	const longestType = 100
	call := reader.ToolCall{Name: u.Name, Kind: u.Kind, Outcome: reader.Pending, ArgsBytes: jsonrec.Size(u.Input)}
	switch u.Kind {
	case reader.Read, reader.Edit:
		call.Target = files.Absolute(dir, u.Subject)
	case reader.Shell:
		// The model words a description afresh each time it repeats a command.
		call.ArgsHash = jsonrec.Key(u.Subject)
		if len(u.Folders) > 0 {
			dir = files.Around(dir, u.Folders)
		}
		call.Target, call.Place = shell.Describe(u.Subject, dir)
		call.Effect = shell.EffectOf(u.Subject)
		if u.inexact {
			call.Place = ""
		}
	case reader.Search:
		call.Place = files.Around(dir, u.Folders)
		if folder, _ := path.Split(u.Glob); folder != "" && call.Place != "" && !strings.ContainsAny(folder, "![(") {
			call.Place = cmp.Or(files.Around(call.Place, []string{folder}), call.Place)
		}
	case reader.Subagent:
		if len(u.Subject) <= longestType {
			call.Target = u.Subject
		}
	default:
		call.Place = reader.HostIn(u.Site)
		if len(u.Subject) <= longestType && !strings.ContainsAny(u.Subject, " \n") { // a skill has a name, not words
			call.Target = strings.TrimPrefix(u.Subject, "/")
		}
	}
	if call.ArgsHash == 0 {
		call.ArgsHash = jsonrec.Hash(u.Input)
	}
	return call
}
