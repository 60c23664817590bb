package setup

import (
	"errors"
	"path/filepath"
	"slices"
	"strings"

	"github.com/burn/burn/cli/internal/edit"
)

// content is what a part puts in a file of settings.
type content interface {
	install(doc *edit.Document)
	remove(doc *edit.Document)
	// program gives the burn that it runs, or "" if it is not installed.
	program(doc *edit.Document) string
	// mentionedIn looks for it in a text that cannot be parsed.
	mentionedIn(text string) bool
}

func inFile(name, path string, c content) part {
	p := part{name: name, path: path, mentionedIn: c.mentionedIn}
	p.install = func(text []byte) ([]byte, error) { return edit.Edited(path, text, c.install) }
	p.remove = func(text []byte) ([]byte, error) {
		return edit.Edited(path, text, func(doc *edit.Document) {
			if c.program(doc) != "" {
				c.remove(doc)
			}
		})
	}
	p.program = func(text []byte) (string, error) {
		doc, err := edit.Parse(path, text)
		if err != nil {
			return "", err
		}
		return c.program(doc), nil
	}
	return p
}

// ownFile is a plugin of burn's for OpenCode. programIn gives "" for anyone else's file, which is never touched.
func (m *Machine) ownFile(name, file string, programIn func(text []byte) string, write func(old []byte) []byte) part {
	p := part{name: name, path: filepath.Join(m.folder("opencode"), file), own: true}
	p.install = func(text []byte) ([]byte, error) {
		if text != nil && programIn(text) == "" {
			return nil, errors.New("it is not burn's plugin")
		}
		return write(text), nil
	}
	p.remove = func(text []byte) ([]byte, error) {
		if programIn(text) == "" {
			return text, nil
		}
		return nil, nil
	}
	p.program = func(text []byte) (string, error) { return programIn(text), nil }
	p.mentionedIn = func(text string) bool { return programIn([]byte(text)) != "" }
	return p
}

// serverEntry registers burn's MCP server with a command, its args, and one more member if extra is not nil.
type serverEntry struct {
	*Machine
	path      edit.Path
	extraName string
	extra     any
}

func (s serverEntry) install(doc *edit.Document) {
	if !doc.Has(s.path) {
		setCall(doc, s.path, s.serverCall())
		doc.Set(s.path.To(s.extraName), s.extra)
	}
	if s.program(doc) != "" {
		setCall(doc, s.path, s.revised(callAt(doc, s.path)))
	}
}

func (s serverEntry) remove(doc *edit.Document) { doc.Delete(s.path) }

func (s serverEntry) program(doc *edit.Document) string {
	return s.programOf(callAt(doc, s.path), "mcp")
}

func (serverEntry) mentionedIn(text string) bool { return hasBurnKey(text) }

// setTexts changes the list's own strings where it can, and so keeps its layout and comments.
func setTexts(doc *edit.Document, list edit.Path, texts []string) {
	if doc.Len(list) != len(texts) {
		doc.Set(list, texts)
		return
	}
	for i, text := range texts {
		doc.Set(list.To(i), text)
	}
}

// hasBurnKey spots a server that is registered under burn's name.
func hasBurnKey(text string) bool {
	afterName := strings.Split(text, `"burn"`)[1:]
	return slices.ContainsFunc(afterName, func(rest string) bool { return strings.HasPrefix(strings.TrimSpace(rest), ":") })
}
