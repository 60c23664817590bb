package cli

import (
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/burn/burn/reader"
	"github.com/burn/burn/reader/claude"
	"github.com/burn/burn/reader/codex"
	"github.com/burn/burn/reader/opencode"
)

// readers is the one list of the agents that burn knows.
func (a *app) readers() []reader.Reader {
	env := reader.Env{Home: a.home(), Getenv: a.Getenv}
	return []reader.Reader{
		opencode.New(env),
		claude.New(env),
		codex.New(env),
	}
}

// readerOf gives nil for a source that only a later burn knows.
func (a *app) readerOf(source string) reader.Reader {
	for _, r := range a.readers() {
		if agent := r.Agent(); agent.Source == source || slices.Contains(agent.Aliases, source) {
			return r
		}
	}
	return nil
}

func sourceFlag() cli.Flag {
	return &cli.StringFlag{Name: "source", Usage: "only this `AGENT`: opencode, claude-code, codex"}
}

// chosenReaders applies --source.
func (a *app) chosenReaders(c *cli.Context) ([]reader.Reader, error) {
	var chosen []reader.Reader
	for _, name := range commaList(c.String("source")) {
		r := a.readerOf(strings.ToLower(name))
		if r == nil {
			return nil, unknownValue("--source", name, sourcesOf(a.readers()))
		}
		chosen = append(chosen, r)
	}
	if chosen == nil {
		return a.readers(), nil
	}
	return chosen, nil
}

func sourcesOf(readers []reader.Reader) []string {
	sources := make([]string, len(readers))
	for i, r := range readers {
		sources[i] = r.Agent().Source
	}
	return sources
}
