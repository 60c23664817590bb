package top

import (
	"context"
	"slices"
	"strings"
	"time"

	tea "charm.land/bubbletea/v2"

	"github.com/burn/burn/cli/internal/query"
	"github.com/burn/burn/cli/internal/view"
	"github.com/burn/burn/ledger/report"
)

// textsAtOnce is how many rows' texts a search reads from the stores before it shows what it has found.
const textsAtOnce = 200

type model struct {
	ctx    context.Context
	source Source
	// scope is what the command line asked for.
	scope         query.Scope
	width, height int
	color         bool

	// places has the way back, and ends with the one that is shown.
	places []*place
	// typing means that keys go to the search. waiting has those that came before the rows that they are about.
	typing  bool
	waiting []tea.KeyPressMsg

	// looked is false until the first ingest has ended.
	looked  bool
	problem string
	crash   error

	gauges      []view.Gauge
	gaugesError error
	gaugesJob   job
	// texts has the titles and prompts that have been read, by their rows' textKeys.
	texts    map[string]string
	textsJob job
}

func newModel(ctx context.Context, source Source, scope query.Scope) *model {
	return &model{ctx: ctx, source: source, scope: scope, places: []*place{firstPlace(scope)}, texts: map[string]string{}}
}

func (m *model) here() *place   { return m.places[len(m.places)-1] }
func (m *model) now() time.Time { return m.source.Service.Now() }

// Init implements [tea.Model].
func (m *model) Init() tea.Cmd { return nil }

// Update implements [tea.Model].
func (m *model) Update(message tea.Msg) (tea.Model, tea.Cmd) { return m, m.take(message) }

func (m *model) take(message tea.Msg) (next tea.Cmd) {
	defer onPanic(func(c crash) { next = m.take(c) })
	switch message := message.(type) {
	case tea.WindowSizeMsg:
		m.width = message.Width
		m.height = message.Height
	case tea.KeyPressMsg:
		// A terminal sends Alt and a key as it does Esc and then that key, in quick succession.
		if message.Mod.Contains(tea.ModAlt) {
			message.Mod &^= tea.ModAlt
			m.press(tea.KeyPressMsg{Code: tea.KeyEscape})
		}
		if m.quits(message) {
			return tea.Quit
		}
		m.press(message)
	case tea.PasteMsg:
		if m.typing {
			m.search(m.here().search + message.Content)
		}
	case news:
		m.hear(message)
	case answer:
		message()
		m.pressWaiting()
	case crash:
		m.crash = message.error
		return tea.Quit
	}
	m.scrollToCursor()
	return tea.Batch(m.askSheet(), m.askGauges(), m.askTexts())
}

// View implements [tea.Model].
func (m *model) View() tea.View {
	screen := tea.NewView(strings.Join(m.lines(), "\n"))
	screen.AltScreen = true
	return screen
}

func (m *model) hear(n news) {
	m.looked = true
	m.problem = n.problem
	if n.changed {
		m.gaugesJob.stale = true
		for _, p := range m.places {
			p.job.stale = true
		}
	}
}

func (m *model) askSheet() tea.Cmd {
	p := m.here()
	pace := tablePace
	if p.tab == runningTab {
		pace = runningPace
	}
	// Before the first ingest, the ledger would say that nothing is running.
	if p.tab == runningTab && !m.looked || !p.job.isDue(m.now(), pace) {
		return nil
	}
	asked := p.question
	return m.start(&p.job, func(ctx context.Context) answer {
		sheet, meta, err := m.source.sheet(ctx, asked)
		return func() {
			p.err = err
			if err == nil {
				p.meta = meta
				p.show(sheet, m.texts)
			}
		}
	})
}

func (m *model) askGauges() tea.Cmd {
	if m.here().tab != runningTab || !m.looked || !m.gaugesJob.isDue(m.now(), gaugesPace) {
		return nil
	}
	return m.start(&m.gaugesJob, func(ctx context.Context) answer {
		gauges, err := m.source.gauges(ctx, m.scope)
		return func() {
			m.gaugesError = err
			if err == nil {
				m.gauges = gauges
			}
		}
	})
}

// askTexts reads those of the rows in view, and for a search those of all.
func (m *model) askTexts() tea.Cmd {
	p := m.here()
	if p.sheet == nil || p.sheet.Texts == nil || m.textsJob.cancel != nil {
		return nil
	}
	rows := m.unread(p.inView(m.bodyRows()))
	if len(rows) == 0 && p.search != "" {
		rows = view.Limited(m.unread(p.sorted), textsAtOnce)
	}
	if len(rows) == 0 {
		return nil
	}
	var groups []report.Row
	var keys []string
	for _, row := range rows {
		groups = append(groups, p.sheet.Groups[row])
		keys = append(keys, p.textKeys[row])
	}
	read, meta := p.sheet.Texts, p.meta
	return m.start(&m.textsJob, func(ctx context.Context) answer {
		texts := read(meta.WithContext(ctx), groups)
		return func() {
			texts = append(texts, make([]string, len(groups)-len(texts))...)
			for i, key := range keys {
				m.texts[key] = texts[i]
			}
			p.fill(m.texts)
		}
	})
}

// unread keeps the rows whose texts have not been read.
func (m *model) unread(rows []int) []int {
	return slices.DeleteFunc(slices.Clone(rows), func(row int) bool {
		_, known := m.texts[m.here().textKeys[row]]
		return known
	})
}
