package top_test

import (
	"io"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	tea "charm.land/bubbletea/v2"

	"github.com/burn/burn/cli/internal/agents"
	"github.com/burn/burn/cli/internal/config"
	"github.com/burn/burn/cli/internal/query"
	"github.com/burn/burn/cli/internal/top"
	"github.com/burn/burn/ledger"
	"github.com/burn/burn/reader"
	"github.com/burn/burn/scripts/demohome"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// demo has the invented history, with its running sessions.
func demo(t *testing.T) demohome.Home {
	home, err := demohome.New(t.Context(), t.TempDir(), "../../../fixtures")
	must(t, err)
	must(t, home.StartSessions())
	burn(t, home, "ingest")
	return home
}

func burn(t *testing.T, home demohome.Home, args ...string) string {
	t.Helper()
	var out strings.Builder
	if status := home.Burn(t.Context(), args, &out, io.Discard); status != 0 {
		t.Fatalf("burn %q exits %d", args, status)
	}
	return out.String()
}

// driver is the screen with no terminal, and a clock and a background that move only when told to.
type driver struct {
	t       *testing.T
	model   tea.Model
	service *query.Service
	now     time.Time
	// asked has the work that has been started. Unless slow, each is finished at once.
	asked []tea.Cmd
	slow  bool
	quit  bool
}

func drive(t *testing.T, home demohome.Home, color bool) *driver {
	settings, err := config.Load(filepath.Join(string(home), ".config", "burn", "config.toml"))
	must(t, err)
	d := &driver{t: t, now: demohome.Now()}
	env := reader.Env{Home: string(home), Getenv: func(string) string { return "" }}
	settings.Host = "laptop"
	d.service = &query.Service{
		Config: settings, Env: env, Agents: agents.All(env), Now: func() time.Time { return d.now },
		Ledger: ledger.At(filepath.Join(string(home), ".local", "share", "burn", "ledger.db"), time.Minute),
	}
	d.model = top.NewModel(t.Context(), top.Source{Service: d.service}, query.Scope{}, color)
	d.resize(80, 24)
	d.send(top.News(true, ""))
	return d
}

func (d *driver) send(message tea.Msg) {
	switch message := message.(type) {
	case tea.BatchMsg:
		d.asked = append(d.asked, message...)
	case tea.QuitMsg:
		d.quit = true
	default:
		if _, work := d.model.Update(message); work != nil {
			d.asked = append(d.asked, work)
		}
	}
	if !d.slow {
		d.finish()
	}
}

func (d *driver) finish() {
	for len(d.asked) > 0 {
		work := d.asked[0]
		d.asked = d.asked[1:]
		d.send(work())
	}
}

func (d *driver) resize(width, height int) { d.send(tea.WindowSizeMsg{Width: width, Height: height}) }

var namedKeys = map[string]rune{
	"enter": tea.KeyEnter, "esc": tea.KeyEscape, "backspace": tea.KeyBackspace, "up": tea.KeyUp, "down": tea.KeyDown,
	"left": tea.KeyLeft, "right": tea.KeyRight, "home": tea.KeyHome, "end": tea.KeyEnd, "pgdown": tea.KeyPgDown,
}

// press takes the names of keys, and words to type, with spaces between.
func (d *driver) press(keys string) {
	for name := range strings.FieldsSeq(keys) {
		if code, isNamed := namedKeys[name]; isNamed {
			d.send(tea.KeyPressMsg{Code: code})
			continue
		}
		for _, letter := range name {
			d.send(tea.KeyPressMsg{Code: letter, Text: string(letter)})
		}
	}
}

func (d *driver) screen() string  { return d.model.View().Content }
func (d *driver) lines() []string { return strings.Split(d.screen(), "\n") }

// line gives the first that has some text, with single spaces.
func (d *driver) line(text string) string {
	d.t.Helper()
	lines := d.lines()
	at := slices.IndexFunc(lines, func(line string) bool { return strings.Contains(line, text) })
	if at < 0 {
		d.t.Fatalf("no line has %q:\n%s", text, d.screen())
	}
	return strings.Join(strings.Fields(lines[at]), " ")
}

func (d *driver) selected() string {
	d.t.Helper()
	for _, line := range d.lines() {
		if row, isSelected := strings.CutPrefix(line, "› "); isSelected {
			return strings.Join(strings.Fields(row), " ")
		}
	}
	d.t.Fatalf("no row is selected:\n%s", d.screen())
	return ""
}

func (d *driver) expect(texts ...string) {
	d.t.Helper()
	for _, text := range texts {
		d.line(text)
	}
}

func (d *driver) expectSelected(text string) {
	d.t.Helper()
	if !strings.Contains(d.selected(), text) {
		d.t.Fatalf("the selected row lacks %q:\n%s", text, d.screen())
	}
}

func (d *driver) has(text string) bool { return strings.Contains(d.screen(), text) }
