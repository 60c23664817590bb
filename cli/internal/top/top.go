// Package top is the interactive screen. Keys and news of the ledger go in, and
// lines of text come out. It adds nothing up: each table is the answer to one
// question, which is asked in the background.
package top

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"runtime/debug"
	"sync"
	"syscall"
	"time"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/colorprofile"

	"github.com/burn/burn/cli/internal/query"
	"github.com/burn/burn/cli/internal/table"
	"github.com/burn/burn/cli/internal/view"
)

// Terminal is where the screen is shown. If In is no terminal, keys come from the process's own.
type Terminal struct {
	In    io.Reader
	Out   io.Writer
	Color bool
}

// Look brings the ledger up to date. It reports whether that has changed, and any problem.
type Look func(context.Context) (changed bool, problem string)

// news is the result of a Look.
type news struct {
	changed bool
	problem string
}

// Run shows the screen until the user leaves, or the context ends.
func Run(ctx context.Context, source Source, scope query.Scope, look Look, terminal Terminal) error {
	ctx, stop := signal.NotifyContext(ctx, syscall.SIGHUP, syscall.SIGQUIT)
	defer stop()
	m := newModel(ctx, source, scope)
	m.color = terminal.Color
	// Left to itself, the library would run tmux to ask about colours that are never used.
	options := []tea.ProgramOption{tea.WithContext(ctx), tea.WithoutSignalHandler(), tea.WithOutput(terminal.Out), tea.WithColorProfile(colorprofile.ANSI)}
	if file, isFile := terminal.In.(*os.File); isFile {
		if _, isTerminal := table.TerminalWidth(file); isTerminal {
			options = append(options, tea.WithInput(file))
		}
	}
	program := tea.NewProgram(m, options...)
	var following sync.WaitGroup
	following.Go(func() { follow(ctx, look, program) })
	_, err := program.Run()
	signalled := ctx.Err() != nil
	stop()
	following.Wait() // an ingest commits what it has read
	if signalled {
		return m.crash
	}
	return errors.Join(m.crash, err)
}

func follow(ctx context.Context, look Look, program *tea.Program) {
	ticker := time.NewTicker(time.Second)
	defer ticker.Stop()
	once := guarded(func() tea.Msg {
		changed, problem := look(ctx)
		return news{changed, problem}
	})
	for ctx.Err() == nil {
		program.Send(once())
		select {
		case <-ctx.Done():
		case <-ticker.C:
		}
	}
}

// crash is a panic. It is reported once the terminal is restored.
type crash struct{ error }

// onPanic is to be deferred.
func onPanic(report func(crash)) {
	if cause := recover(); cause != nil {
		report(crash{fmt.Errorf("panic: %v\n%s", cause, debug.Stack())})
	}
}

func guarded(work tea.Cmd) tea.Cmd {
	return func() (result tea.Msg) {
		defer onPanic(func(c crash) { result = c })
		return work()
	}
}

// Print writes the first screen once, with all its rows and without the keys.
func Print(ctx context.Context, source Source, scope query.Scope, page *table.Page) error {
	first := firstPlace(scope)
	sheet, meta, err := source.sheet(ctx, first.question)
	if err != nil {
		return err
	}
	if first.tab == runningTab {
		gauges, err := source.gauges(ctx, scope)
		if err != nil {
			return err
		}
		page.Heading("%s", sheet.Title)
		view.Gauges(page, gauges, len(gauges))
		page.Gap()
	}
	if sheet.Texts != nil {
		for i, text := range sheet.Texts(&meta, sheet.Groups) {
			sheet.Rows[i][sheet.TextColumn] = text
		}
	}
	if len(sheet.Rows) > 0 {
		page.Table(sheet.Table)
	} else {
		sheet.Prose(page)
	}
	for _, remark := range sheet.Remarks {
		page.Say("%s", remark)
	}
	return nil
}
