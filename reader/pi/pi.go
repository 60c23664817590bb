package pi

import (
	"cmp"
	"path/filepath"
	"slices"
	"sync"

	"github.com/burn/burn/reader"
	"github.com/burn/burn/reader/internal/files"
	"github.com/burn/burn/reader/internal/kit"
)

const (
	sessionsFolder = "sessions"
	forkPath       = ".omp/agent/" + sessionsFolder
)

// New returns the reader, which also implements reader.Adviser and transcript.Reader.
func New(env reader.Env) reader.Reader {
	agent := sync.OnceValue(func() reader.Agent {
		return search(env).Describe(reader.Agent{Source: "pi", Version: 2, Items: tools.Items()})
	})
	return kit.New(kit.Format{
		Agent: agent, Advice: &adviceTable, Disk: onDisk(env), Layout: "session logs", List: folder.List,
		Roots: func(path string) []string {
			if slices.Contains(agent().Homes, path) {
				return []string{path}
			}
			return roots(path)
		},
		SessionOf: sessionOf, Read: read,
	})
}

// search keeps the usual folder beside a moved one, since that move may be for one project.
func search(env reader.Env) *kit.Search {
	s := &kit.Search{Env: env}
	own := cmp.Or(s.Variable("PI_CODING_AGENT_DIR"), s.InHome(".pi/agent"))
	s.Add(own, sessionsFolder)
	s.Add(s.Variable("PI_CODING_AGENT_SESSION_DIR"), "")
	if own != "" {
		var settings struct {
			Dir string `json:"sessionDir"`
		}
		file := filepath.Join(own, "settings.json")
		s.ReadSettings(file, &settings)
		s.Add(s.Setting(file, "sessionDir", settings.Dir), "")
	}
	searchForFork(s)
	return s
}

// searchForFork adds oh-my-pi's folders, of which each profile has its own.
func searchForFork(s *kit.Search) {
	add := func(root, below string) {
		s.Add(root, below)
		names, _ := files.Names(filepath.Join(root, "profiles")) // most have none
		for _, name := range slices.Sorted(slices.Values(names)) {
			s.Add(filepath.Join(root, "profiles", name), below)
		}
	}
	root := cmp.Or(s.Getenv("PI_CONFIG_DIR"), ".omp")
	if !filepath.IsAbs(root) {
		root = s.InHome(root)
	}
	if root != "" {
		add(root, "agent/"+sessionsFolder)
	}
	if data := s.Getenv("XDG_DATA_HOME"); data != "" && files.IsDir(filepath.Join(data, "omp")) {
		add(filepath.Join(data, "omp"), sessionsFolder)
	}
}

// roots allows for a home that has both agents' folders.
func roots(path string) []string {
	found := folder.Roots(path)
	fork := filepath.Join(path, forkPath)
	switch {
	case !files.IsDir(fork):
		return found
	case found[0] == path:
		return []string{fork}
	}
	return append(found, fork)
}
