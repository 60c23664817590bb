package ingest

import (
	"context"
	"errors"

	"github.com/burn/burn/reader"
)

// Survey says where the readers look and what is there now, without reading
// any session or touching a ledger.
func Survey(ctx context.Context, readers []reader.Reader) (stores []Store, looked []string) {
	places, looked := find(readers, nil)
	for _, place := range places {
		store := Store{Source: place.source(), Path: place.store.Path, Layout: place.store.Layout}
		err := place.err
		if err == nil {
			var units []reader.Unit
			units, store.Skipped, err = listUnits(ctx, place.reader, place.store)
			store.Units = len(units)
		}
		if err != nil {
			store.fail(store.Path, err)
		}
		stores = append(stores, store)
	}
	return stores, looked
}

// listUnits opens a store only to list it.
func listUnits(ctx context.Context, r reader.Reader, store reader.Store) ([]reader.Unit, []reader.Skip, error) {
	scanner, err := r.Open(ctx, store)
	if err != nil {
		return nil, nil, err
	}
	units, skipped, err := scanner.List(ctx)
	return units, skipped, errors.Join(err, scanner.Close())
}
