package refresh

import (
	"fmt"
	"io"
	"strings"
	"time"

	"github.com/burn/burn/cli/internal/query"
	"github.com/burn/burn/cli/internal/table"
	"github.com/burn/burn/ledger/words"
	"github.com/burn/burn/reader"
)

// ShowProgress has an ingest say what it is doing, until done is called.
func (r *Refresher) ShowProgress(reading *query.Reading) (done func()) {
	width, terminal := table.TerminalWidth(r.Stderr)
	bar := &progress{out: r.Stderr, width: width, drawn: time.Now()}
	if terminal {
		reading.Progress = bar.update
	}
	reading.Rereading = func(store reader.Store) {
		bar.clear()
		r.Warn("reading %s again for this release", r.Service.ShortPath(store.Path))
	}
	return bar.clear
}

// progress is a bar on a terminal. A run that is over quickly never draws it.
type progress struct {
	out   io.Writer
	width int
	drawn time.Time
	shown int // columns that the bar covers
}

func (p *progress) update(store reader.Store, done, total int) {
	const cells = 20
	if time.Since(p.drawn) < 250*time.Millisecond {
		return
	}
	filled := cells * done / total
	line := []rune(fmt.Sprintf("%s%s %s of %s · %s",
		strings.Repeat("█", filled), strings.Repeat("░", cells-filled), words.Count(done), words.Plural(total, "session"), store.Layout))
	line = line[:min(len(line), p.width-1)]
	fmt.Fprintf(p.out, "\r%-*s", p.shown, string(line))
	p.drawn = time.Now()
	p.shown = max(p.shown, len(line))
}

func (p *progress) clear() {
	if p.shown > 0 {
		fmt.Fprintf(p.out, "\r%*s\r", p.shown, "")
	}
}
