package reader

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"
)

// widestLine leaves room to indent a setting on a screen of 80 columns.
const widestLine = 73

// member is a key with a value, a list or more members, in the order of the edits.
type member struct {
	name    string
	value   any
	list    []string
	members []*member
}

func (m *member) put(key []string, edit *SettingEdit) {
	switch {
	case len(key) > 0:
		m.child(key[0]).put(key[1:], edit)
	case !edit.Add:
		m.value = edit.Value
	case !slices.Contains(m.list, Spell(edit.Value)):
		m.list = append(m.list, Spell(edit.Value))
	}
}

func (m *member) child(name string) *member {
	for _, child := range m.members {
		if child.name == name {
			return child
		}
	}
	child := &member{name: name}
	m.members = append(m.members, child)
	return child
}

// textOf leaves out the outer braces of JSON.
func textOf(file string, edits []SettingEdit) string {
	var lines []string
	if FormatOf(file) == Lines {
		for _, edit := range edits {
			if line := fmt.Sprint(edit.Value); !slices.Contains(lines, line) {
				lines = append(lines, line)
			}
		}
		return strings.Join(lines, "\n")
	}
	var top member
	for i := range edits {
		top.put(edits[i].Key, &edits[i])
	}
	switch {
	case file == ShellProfile:
		return top.asShell()
	case FormatOf(file) == TOML:
		return strings.Join(top.asTOML(nil), "\n")
	}
	return top.membersAsJSON("")
}

func (m *member) asShell() string {
	var lines []string
	for _, variable := range m.members {
		if variable.value == nil {
			lines = append(lines, "unset "+variable.name)
		} else {
			lines = append(lines, fmt.Sprintf("export %s=%v", variable.name, variable.value))
		}
	}
	return strings.Join(lines, "\n")
}

// asTOML puts a table's own values before the tables in it.
func (m *member) asTOML(key []string) []string {
	var values, tables []string
	for _, child := range m.members {
		if child.members == nil {
			values = append(values, DottedKey(child.name)+" = "+child.oneLine())
		} else {
			tables = append(tables, child.asTOML(append(slices.Clip(key), child.name))...)
		}
	}
	if key != nil && values != nil {
		values = slices.Insert(values, 0, "["+DottedKey(key...)+"]")
	}
	return append(values, tables...)
}

func (m *member) membersAsJSON(indent string) string {
	var lines []string
	for _, child := range m.members {
		lines = append(lines, child.asJSON(indent, indent))
	}
	return strings.Join(lines, ",\n")
}

// asJSON goes on from the start of a line, and keeps a chain of single objects on that line.
func (m *member) asJSON(start, indent string) string {
	fits := m.fitsAfter(start)
	start += Spell(m.name) + ": "
	inner := indent + "  "
	switch {
	case fits:
		return start + m.oneLine()
	case m.list != nil:
		return start + "[\n" + inner + strings.Join(m.list, ",\n"+inner) + "\n" + indent + "]"
	case len(m.members) == 1 && len(start) < widestLine/2 && !m.members[0].fitsAfter(inner):
		return m.members[0].asJSON(start+"{ ", indent) + " }"
	}
	return start + "{\n" + m.membersAsJSON(inner) + "\n" + indent + "}"
}

// fitsAfter is also true of a value, which cannot be broken.
func (m *member) fitsAfter(start string) bool {
	return m.value != nil || len(start+Spell(m.name)+": "+m.oneLine()) <= widestLine
}

func (m *member) oneLine() string {
	switch {
	case m.list != nil:
		return "[" + strings.Join(m.list, ", ") + "]"
	case m.members == nil:
		return Spell(m.value)
	}
	var members []string
	for _, child := range m.members {
		members = append(members, Spell(child.name)+": "+child.oneLine())
	}
	return "{ " + strings.Join(members, ", ") + " }"
}

// Spell writes a value as JSON on one line, so that equal values read the same.
// A string, a number or a bool is then valid TOML too.
func Spell(value any) string {
	var items []string
	switch value := value.(type) {
	case map[string]any:
		for _, name := range slices.Sorted(maps.Keys(value)) {
			items = append(items, Spell(name)+": "+Spell(value[name]))
		}
		return "{ " + strings.Join(items, ", ") + " }"
	case []any:
		for _, item := range value {
			items = append(items, Spell(item))
		}
		return "[" + strings.Join(items, ", ") + "]"
	}
	var text strings.Builder
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	if encoder.Encode(value) != nil { // TOML's nan and inf
		return fmt.Sprint(value)
	}
	return strings.ReplaceAll(strings.TrimSuffix(text.String(), "\n"), "\x7f", `\u007f`)
}

// DottedKey writes a key as TOML does.
func DottedKey(key ...string) string {
	const bare = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-"
	names := slices.Clone(key)
	for i, name := range names {
		if name == "" || strings.Trim(name, bare) != "" {
			names[i] = Spell(name)
		}
	}
	return strings.Join(names, ".")
}
