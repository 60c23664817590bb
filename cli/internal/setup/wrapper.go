package setup

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

// longestWrapper is in bytes.
const longestWrapper = 64 << 10

// isWrapper reports whether a program has burn's name and starts this burn. It never runs it to find out.
func (m *Machine) isWrapper(program string) bool {
	file := m.fileOf(program)
	if !releaseName().MatchString(filepath.Base(file)) {
		return false
	}
	startsThis := file == m.StartedAs || m.isShim(file) || m.passesOn(file)
	return startsThis && !isBuildOfBurn(file)
}

// isShim knows a version manager that keeps this burn beside its shims, as asdf, mise and pyenv do.
func (m *Machine) isShim(file string) bool {
	folder := filepath.Dir(file)
	isBelow := func(name string) bool {
		return strings.HasPrefix(m.Program, filepath.Join(filepath.Dir(folder), name)+string(filepath.Separator))
	}
	return filepath.Base(folder) == "shims" && (isBelow("installs") || isBelow("versions"))
}

// passesOn reports whether a file is a shell script that gives this burn all its arguments.
func (m *Machine) passesOn(file string) bool {
	if info, err := os.Stat(file); err != nil || info.Size() > longestWrapper {
		return false
	}
	bytes, _ := os.ReadFile(file) // then it has no commands
	text := string(bytes)
	isThis := func(word *syntax.Word) bool { return filepath.Clean(m.valueOf(word, text)) == m.Program }
	commands, _ := commandsIn(text)
	return slices.ContainsFunc(commands, func(c *syntax.CallExpr) bool {
		return slices.ContainsFunc(c.Args, isThis) && spellingOf(c.Args[len(c.Args)-1], text) == `"$@"`
	})
}
