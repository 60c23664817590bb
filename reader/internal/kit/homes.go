package kit

import (
	"bytes"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tailscale/hujson"

	"github.com/burn/burn/reader"
	"github.com/burn/burn/reader/internal/files"
	"github.com/burn/burn/reader/internal/jsonrec"
)

// Search works out where an agent keeps its stores, from its variables and settings.
type Search struct {
	reader.Env
	homes      []string
	unresolved []reader.Skip
}

// Describe completes an agent with what was found.
func (s *Search) Describe(agent reader.Agent) reader.Agent {
	agent.Homes = slices.Clip(s.homes)
	agent.Unresolved = s.unresolved
	return agent
}

// Add has the reader look in a folder below dir, unless dir is empty.
func (s *Search) Add(dir, below string) {
	if home := filepath.Join(dir, below); dir != "" && !slices.Contains(s.homes, home) {
		s.homes = append(s.homes, home)
	}
}

// Variable gives the folder that a variable names, or "". A relative one is
// still tried, since burn may be run in the same folder as the agent.
func (s *Search) Variable(name string) string {
	dir, _ := s.Expand(strings.TrimSpace(s.Getenv(name)))
	if dir != "" && !isRooted(dir) {
		s.leave(name, fmt.Sprintf("%q %s", dir, isRelative))
	}
	return dir
}

const isRelative = "starts wherever the agent is run; make it a full path, or give that folder to `burn ingest`"

// Setting gives the folder that a setting in a file names, or "" if it cannot be told.
func (s *Search) Setting(file, key, value string) string {
	dir, _ := s.Expand(value)
	switch {
	case strings.Contains(dir, "$") && !files.IsDir(dir):
		s.leave(file, fmt.Sprintf("%s %q has a variable that burn cannot fill in; give that folder to `burn ingest`", key, value))
	case dir == "" || isRooted(dir):
		return dir
	default:
		s.leave(file, fmt.Sprintf("%s %q %s", key, value, isRelative))
	}
	return ""
}

// ReadSettings decodes a file of JSON with comments, if it is there.
func (s *Search) ReadSettings(file string, settings any) {
	data, err := files.ReadSmall(file)
	data = bytes.TrimPrefix(data, []byte("\uFEFF"))
	data = append(data, '\n') // the parser wants one after a last comment
	if files.Missing(err) || err == nil && hujson.Extra(data).IsValid() {
		return
	}
	if err == nil {
		// Its own error may quote the file, which can hold keys. Decode fails too.
		data, _ = hujson.Standardize(data)
		err = jsonrec.Decode(data, settings)
	}
	if err != nil {
		s.leave(file, "cannot tell whether it moves the sessions: "+files.Skip(file, err).Reason)
	}
}

func (s *Search) leave(where, reason string) {
	s.unresolved = append(s.unresolved, reader.Skip{Path: where, Reason: reason})
}

// isRooted also takes a Windows path that names no drive.
func isRooted(path string) bool {
	return filepath.IsAbs(path) || strings.HasPrefix(filepath.ToSlash(path), "/")
}
