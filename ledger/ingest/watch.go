package ingest

import (
	"context"
	"os"
	"path/filepath"
	"time"

	"github.com/burn/burn/reader"
)

const (
	// unitsPerCall is about 1% of a core, at a call a second. A place with more is
	// looked through less often, and between times only its recent files are.
	unitsPerCall = 1500
	// recentFor is how long a file counts as recent after it was written.
	recentFor = time.Hour
	// settlingCalls is how long a store with no stamp may go on changing unseen.
	settlingCalls = 60
)

// Watch tells when an ingest may find something new. It goes by stamps, and never opens the ledger.
type Watch struct {
	readers []reader.Reader
	calls   int
	places  map[watchKey]*watched
}

// watchKey names a home, or a store in it that has no stamp.
type watchKey struct{ source, home, store string }

type watched struct {
	stamp reader.Hash
	units int
	// recent has files and their folders, with the time of each one's last change.
	recent map[string]time.Time
	// unstamped is for a home, and settling for one of those stores.
	unstamped []reader.Store
	settling  int
}

// NewWatch watches the readers' homes.
func NewWatch(readers []reader.Reader) *Watch {
	return &Watch{readers: readers, places: map[watchKey]*watched{}}
}

// Changed is to be called about once a second. It reports a change since the last call.
func (w *Watch) Changed(ctx context.Context) bool {
	changed := w.calls == 0
	for _, r := range w.readers {
		agent := r.Agent()
		for _, path := range agent.Homes {
			home := w.place(watchKey{agent.Source, path, ""})
			changed = home.recentChanged() || changed
			changed = w.isDue(home) && home.homeChanged(ctx, r, path) || changed
			for _, store := range home.unstamped {
				changed = w.storeChanged(ctx, r, store, w.place(watchKey{agent.Source, path, store.Path})) || changed
			}
		}
	}
	w.calls++
	return changed
}

func (w *Watch) place(key watchKey) *watched {
	if w.places[key] == nil {
		w.places[key] = &watched{}
	}
	return w.places[key]
}

func (w *Watch) isDue(place *watched) bool { return w.calls%(1+place.units/unitsPerCall) == 0 }

func (home *watched) homeChanged(ctx context.Context, r reader.Reader, path string) bool {
	stores, _ := r.Find(path) // an ingest reports it
	var stamp reader.Hash
	var folders []reader.Store
	justWritten := false
	home.unstamped = nil
	for _, store := range stores {
		stamp += store.Stamp
		info, err := os.Stat(store.Path)
		isFolder := err == nil && info.IsDir()
		switch {
		case isFolder && store.Stamp == 0:
			home.unstamped = append(home.unstamped, store)
		case isFolder:
			folders = append(folders, store)
		case store.Stamp == 0:
			justWritten = true
		}
	}
	if stamp == home.stamp {
		return justWritten
	}
	home.stamp = stamp
	var units []reader.Unit
	for _, store := range folders {
		listed, _, _ := listUnits(ctx, r, store) // an ingest reports it
		units = append(units, listed...)
	}
	home.noteRecent(units)
	return true
}

// storeChanged goes by the units' stamps, which miss a message that is finished in place.
func (w *Watch) storeChanged(ctx context.Context, r reader.Reader, store reader.Store, place *watched) bool {
	place.settling = max(0, place.settling-1)
	if !w.isDue(place) {
		return place.settling > 0
	}
	units, _, _ := listUnits(ctx, r, store) // an ingest reports it
	var stamp reader.Hash
	for _, unit := range units {
		stamp += unit.Stamp
	}
	if stamp != place.stamp && w.calls > 0 {
		place.settling = settlingCalls
	}
	place.stamp = stamp
	place.units = len(units)
	return place.settling > 0
}

// noteRecent takes the key of a unit in a folder for its file.
func (home *watched) noteRecent(units []reader.Unit) {
	home.units = len(units)
	home.recent = map[string]time.Time{}
	if len(units) < unitsPerCall {
		return
	}
	for _, unit := range units {
		if at := modified(unit.Key); time.Since(at) < recentFor {
			folder := filepath.Dir(unit.Key)
			home.recent[unit.Key] = at
			home.recent[folder] = modified(folder)
		}
	}
}

func (home *watched) recentChanged() (changed bool) {
	for path, before := range home.recent {
		home.recent[path] = modified(path)
		changed = changed || !home.recent[path].Equal(before)
	}
	return changed
}

func modified(path string) time.Time {
	info, err := os.Stat(path)
	if err != nil {
		return time.Time{}
	}
	return info.ModTime()
}
