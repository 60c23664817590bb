package setup

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
)

// Status is what one agent has of burn.
type Status struct {
	Agent     string   `json:"agent"`
	Installed []string `json:"installed"`
	// Problems has the files that cannot be read, the programs that have gone, the settings that turn burn off, and what the brake lacks.
	Problems []string `json:"problems"`
}

// Statuses looks at every agent's settings.
func (m *Machine) Statuses() []Status {
	var statuses []Status
	for _, agent := range Agents {
		status := Status{Agent: agent, Installed: []string{}, Problems: []string{}}
		for _, p := range m.parts(agent) {
			status.add(&p)
		}
		if len(status.Installed) > 0 {
			status.Problems = append(status.Problems, m.Obstacles(agent)...)
		}
		if slices.Contains(status.Installed, hooks) || slices.Contains(status.Installed, plugin) {
			status.checkBrake(m)
		}
		status.Problems = slices.Compact(status.Problems)
		statuses = append(statuses, status)
	}
	return statuses
}

func (s *Status) checkBrake(m *Machine) {
	if m.lacksBrake(s.Agent) {
		s.Problems = append(s.Problems, fmt.Sprintf("this set-up lacks the brake; run `burn setup %s` again", s.Agent))
	}
	if limit := m.BrakeLimit(s.Agent); limit != "" {
		s.Problems = append(s.Problems, limit)
	}
}

func (s *Status) add(p *part) {
	program, err := p.installed()
	if err != nil {
		s.Problems = append(s.Problems, fmt.Sprintf("%s: %v", p.path, err))
	}
	if program == "" {
		return
	}
	if !slices.Contains(s.Installed, p.name) {
		s.Installed = append(s.Installed, p.name)
	}
	if _, err := os.Stat(program); err != nil && filepath.IsAbs(program) {
		s.Problems = append(s.Problems, fmt.Sprintf("%s runs %s, which is gone; run `burn setup %s` again", p.path, program, s.Agent))
	}
}
