package query

import (
	"context"
	"errors"
	"slices"

	"github.com/burn/burn/cli/internal/live"
	"github.com/burn/burn/ledger"
	"github.com/burn/burn/reader"
)

// storeSpool appends the waiting limit readings and stops to their sessions. Those of a
// session that the ledger lacks go on waiting, as all do while it is busy.
func (s *Service) storeSpool(ctx context.Context) error {
	spool := s.live().Spool()
	if len(spool) == 0 {
		return nil
	}
	snapshot, err := s.Ledger.Snapshot(ctx)
	if err != nil {
		return unlessBusy(err)
	}
	known := map[SessionName]bool{}
	for _, info := range snapshot.Index() {
		known[nameOf(info)] = info.Last != 0 && s.Agents.Named(info.Source) != nil
	}
	spool = slices.DeleteFunc(spool, func(one live.Spooled) bool { return !known[SessionName{one.Source, one.SessionID}] })
	if len(spool) == 0 {
		return nil
	}
	if err := s.store(ctx, s.entriesOf(spool)); err != nil {
		return unlessBusy(err)
	}
	s.live().Unspool(spool)
	return nil
}

func (s *Service) entriesOf(spool []live.Spooled) (entries []ledger.Entry) {
	batches := map[SessionName]reader.Batch{}
	for _, one := range spool {
		name := SessionName{one.Source, one.SessionID}
		batch := batches[name]
		batch.SessionID = one.SessionID
		batch.AsOf = max(batch.AsOf, one.Reading.Until, one.Stop.Time)
		if one.Stop.Time != 0 {
			batch.Facts = append(batch.Facts, one.Stop)
		} else {
			batch.Limits = append(batch.Limits, one.Reading)
		}
		batches[name] = batch
	}
	for name, batch := range batches {
		version := s.Agents.Named(name.Source).Agent().Version
		entries = append(entries, ledger.Entry{Source: name.Source, ReaderVersion: version, Batch: batch})
	}
	return entries
}

func unlessBusy(err error) error {
	if errors.Is(err, ledger.ErrBusy) {
		return nil
	}
	return err
}
