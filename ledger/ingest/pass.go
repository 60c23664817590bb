package ingest

import (
	"context"
	"slices"
	"strings"

	"github.com/burn/burn/ledger"
	"github.com/burn/burn/ledger/internal/wire"
	"github.com/burn/burn/reader"
)

// pass is one run's visit to one store.
type pass struct {
	*run
	place
	before *storeState // nil on the first visit
	state  storeState
	prefix string
	marks  map[string]*mark // by unit key
	disk   *disk
	// unsettled means that some unit is to be read again, so the store cannot be skipped.
	unsettled bool
}

// read returns only the ledger's errors and the context's. The store's own go
// into the result.
func (p *pass) read(ctx context.Context) error {
	p.state.Store = Store{Source: p.source(), Path: p.store.Path, Layout: p.store.Layout}
	if p.reader != nil {
		agent := p.reader.Agent()
		p.state.settings = readSettings{version: agent.Version, rereads: agent.Rereads, noTitles: p.NoTitles}
		if p.Rereading != nil && p.err == nil && p.before != nil && p.before.settings.olderThan(agent) {
			p.Rereading(p.store)
		}
	}
	switch {
	case p.err != nil:
		p.state.fail(p.store.Path, p.err)
	case p.unchanged():
		p.state = *p.before
		p.report()
		return nil
	default:
		if err := p.scan(ctx); err != nil {
			return err
		}
	}
	if len(p.state.Failed) == 0 && !p.unsettled {
		p.state.stamp = p.store.Stamp
	}
	if len(p.state.Failed) > 0 && p.marks == nil && p.before != nil {
		// The store could not be listed. Keep its known damage, or the next run would report it as new.
		p.state.Skipped = p.before.Skipped
	}
	p.queue.notes[storeKey(p.state.Source, p.state.Path)] = wire.Encode(p.state.code)
	p.report()
	return ctx.Err()
}

func (p *pass) unchanged() bool {
	return !p.Full && p.before != nil && p.store.Stamp != 0 && p.before.stamp == p.store.Stamp && p.before.settings == p.state.settings
}

func (p *pass) scan(ctx context.Context) error {
	scanner, err := p.reader.Open(ctx, p.store)
	if err != nil {
		p.state.fail(p.store.Path, err)
		return ctx.Err()
	}
	err = p.scanUnits(ctx, scanner)
	if err := scanner.Close(); err != nil {
		p.state.fail(p.store.Path, err)
	}
	return err
}

func (p *pass) scanUnits(ctx context.Context, scanner reader.Scanner) error {
	units, skipped, err := scanner.List(ctx)
	if err != nil {
		p.state.fail(p.store.Path, err)
		return ctx.Err()
	}
	if err := p.loadMarks(ctx); err != nil {
		return err
	}
	p.disk = p.findDisk()
	p.state.Units = len(units)
	p.state.Skipped = skipped
	p.forgetVanished(units)
	if err := p.readUnits(ctx, scanner, slices.DeleteFunc(slices.Clone(units), p.current)); err != nil {
		return err
	}
	for _, unit := range units {
		if mark := p.marks[unit.Key]; mark != nil {
			p.state.Skipped = append(p.state.Skipped, mark.skipped...)
			p.state.Unfinished += mark.unfinished
		}
	}
	return nil
}

func (p *pass) loadMarks(ctx context.Context) error {
	p.prefix = unitPrefix(p.state.Store)
	p.marks = map[string]*mark{}
	return p.ledger.View(ctx, func(view *ledger.View) error {
		prefix := markPrefix + p.prefix
		for key, note := range view.Notes(prefix) {
			p.marks[strings.TrimPrefix(key, prefix)] = decodeNote(note, (*mark).code)
		}
		return nil
	})
}

// current reports whether a unit can be left unread.
func (p *pass) current(unit reader.Unit) bool {
	mark := p.marks[unit.Key]
	return p.resumable(mark) && unit.Stamp != 0 && mark.stamp == unit.Stamp && !mark.again && !unit.Active
}

func (p *pass) resumable(mark *mark) bool {
	return !p.Full && mark != nil && mark.settings == p.state.settings
}

func (p *pass) forgetVanished(units []reader.Unit) {
	present := make(map[string]bool, len(units))
	for _, unit := range units {
		present[unit.Key] = true
	}
	for key := range p.marks {
		if !present[key] {
			p.queue.notes[markPrefix+p.prefix+key] = nil
			p.queue.notes[cursorPrefix+p.prefix+key] = nil
		}
	}
}

func (p *pass) report() {
	var before Store
	if p.before != nil {
		before = p.before.Store
	}
	p.result.Skipped = append(p.result.Skipped, problems(p.state.Skipped, before.Skipped)...)
	p.result.Failed = append(p.result.Failed, problems(p.state.Failed, before.Failed)...)
	if p.err == nil {
		p.result.Stores = append(p.result.Stores, p.state.Store)
	}
}

func problems(now, before []reader.Skip) []Problem {
	old := make(map[reader.Skip]bool, len(before))
	for _, skip := range before {
		old[skip] = true
	}
	var list []Problem
	listed := map[reader.Skip]bool{}
	for _, skip := range now {
		if !listed[skip] {
			listed[skip] = true
			list = append(list, Problem{Skip: skip, New: !old[skip]})
		}
	}
	return list
}
