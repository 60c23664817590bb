package agents

import (
	"os"
	"path/filepath"
	"slices"
	"sync"

	"github.com/burn/burn/reader"
)

// elsewhere looks for an agent's stores in other places. It only reads: this
// machine's settings and instruction files say nothing of those sessions.
type elsewhere struct {
	reader.Reader
	homes func() []string
}

func (e elsewhere) Agent() reader.Agent {
	agent := e.Reader.Agent()
	agent.Homes = e.homes()
	agent.Unresolved = nil
	return agent
}

// Find leaves any other path to the agent's usual reader.
func (e elsewhere) Find(path string) ([]reader.Store, error) {
	if !slices.Contains(e.homes(), path) {
		return nil, nil
	}
	return e.Reader.Find(path)
}

// With adds readers for further places. Each is another home folder, or a store.
func (l List) With(places []string) List {
	all := slices.Clone(l)
	for _, place := range places {
		homes := sync.OnceValue(func() map[string][]string { return homesAt(place) }) // the status line never asks
		for _, r := range l {
			all = append(all, elsewhere{r, func() []string { return homes()[r.Agent().Source] }})
		}
	}
	return all
}

// homesAt gives, by source, where to look. A home folder is never searched as a whole.
func homesAt(place string) map[string][]string {
	homes := map[string][]string{}
	for _, r := range inHome(place) {
		agent := r.Agent()
		if found := slices.DeleteFunc(slices.Clone(agent.Homes), isMissing); len(found) > 0 {
			homes[agent.Source] = found
		}
	}
	if len(homes) > 0 || !isMissing(filepath.Join(place, "AppData")) {
		return homes
	}
	for _, source := range Names() {
		homes[source] = []string{place}
	}
	return homes
}

func isMissing(path string) bool {
	_, err := os.Stat(path)
	return err != nil
}
