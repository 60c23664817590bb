package query

import (
	"context"
	"errors"

	"github.com/burn/burn/ledger"
	"github.com/burn/burn/ledger/ingest"
	"github.com/burn/burn/reader"
)

// peek holds the ledger open for one small reading.
func peek[T any](ctx context.Context, s *Service, read func(*ledger.View) T) (result T, err error) {
	err = s.Ledger.View(ctx, func(view *ledger.View) error {
		result = read(view)
		return nil
	})
	return result, err
}

// Status is the ledger's.
func (s *Service) Status(ctx context.Context) (ledger.Status, error) {
	return peek(ctx, s, (*ledger.View).Status)
}

// storePaths gives, by source, the stores that have been ingested.
func (s *Service) storePaths(ctx context.Context) (map[string][]string, error) {
	stores, err := peek(ctx, s, ingest.Stores)
	paths := map[string][]string{}
	for _, store := range stores {
		paths[store.Source] = append(paths[store.Source], store.Path)
	}
	return paths, err
}

// store appends entries as observed here and now.
func (s *Service) store(ctx context.Context, entries []ledger.Entry) error {
	writer, err := s.Ledger.Writer(ctx)
	if err != nil {
		return err
	}
	now := reader.Millis(s.Now().UnixMilli())
	err = writer.Update(ctx, func(tx *ledger.Tx) error {
		for _, entry := range entries {
			entry.Host = s.Host
			entry.Observed = now
			if err := tx.Append(entry); err != nil {
				return err
			}
		}
		return nil
	})
	return errors.Join(err, writer.Close())
}
