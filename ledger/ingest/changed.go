package ingest

import (
	"context"
	"maps"
	"slices"

	"github.com/burn/burn/ledger"
	"github.com/burn/burn/reader"
)

// Changes lists the stores in which an ingest would find something to read.
type Changes struct {
	// Changed and Unread are in the readers' homes. The ledger has never read an Unread one.
	Changed, Unread []reader.Store
	// Named stores have changed too, but an ingest reads them only if it is given their paths.
	Named []reader.Store
	// ReadsHomes is whether the ledger has read any store in the homes.
	ReadsHomes bool
}

// Changed compares stamps. It reads no session, and does not write to the ledger.
func Changed(ctx context.Context, l *ledger.Ledger, readers []reader.Reader) (changes Changes, err error) {
	known, err := loadStates(ctx, l)
	if err != nil {
		return changes, err
	}
	homes, _ := find(readers, nil)
	for i, place := range append(slices.Clip(homes), namedPlaces(readers, known, homes, false)...) {
		before := known[storeKey(place.source(), place.store.Path)]
		inHomes := i < len(homes)
		changes.ReadsHomes = changes.ReadsHomes || inHomes && before != nil
		switch {
		case place.err != nil:
		case before == nil:
			changes.Unread = append(changes.Unread, place.store)
		case !hasChanged(ctx, l, place, before):
		case inHomes:
			changes.Changed = append(changes.Changed, place.store)
		default:
			changes.Named = append(changes.Named, place.store)
		}
	}
	return changes, ctx.Err()
}

// namedPlaces finds the stores that the user once named, if they are still there.
// An outdated one is one that an earlier release was the last to read.
func namedPlaces(readers []reader.Reader, known map[string]*storeState, homes []place, onlyOutdated bool) (places []place) {
	for _, key := range slices.Sorted(maps.Keys(known)) {
		state := known[key]
		at := slices.IndexFunc(readers, func(r reader.Reader) bool { return r.Agent().Source == state.Source })
		if at < 0 || includes(homes, key) || onlyOutdated && !state.settings.olderThan(readers[at].Agent()) {
			continue
		}
		stores, _ := readers[at].Find(state.Path) // nobody asked for it this time
		for _, store := range stores {
			if store.Path == state.Path {
				places = append(places, place{reader: readers[at], store: store})
			}
		}
	}
	return places
}

// hasChanged goes by the units where the store's stamp has moved, since merely
// opening a database may move it. A store that cannot be listed is for an ingest to report.
func hasChanged(ctx context.Context, l *ledger.Ledger, place place, before *storeState) bool {
	if before.settings.olderThan(place.reader.Agent()) {
		return true
	}
	if place.store.Stamp != 0 && place.store.Stamp == before.stamp {
		return false
	}
	units, _, err := listUnits(ctx, place.reader, place.store)
	visit := &pass{run: &run{ledger: l}, state: *before}
	if err != nil || visit.loadMarks(ctx) != nil {
		return false
	}
	return slices.ContainsFunc(units, func(unit reader.Unit) bool {
		mark := visit.marks[unit.Key]
		if mark == nil {
			return len(before.Failed) == 0
		}
		// A message that was being written can finish without moving its unit's stamp.
		storeMoved := before.stamp != 0 && place.store.Stamp != 0
		return mark.stamp != unit.Stamp || storeMoved && (unit.Active || mark.unfinished > 0)
	})
}
