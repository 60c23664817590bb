package ingest

import (
	"errors"
	"os"
	"slices"

	"github.com/burn/burn/reader"
)

// place is a store with its reader, or a path that could not be searched.
type place struct {
	reader reader.Reader // nil for a path that no reader knows
	store  reader.Store
	err    error
}

func (p place) source() string {
	if p.reader == nil {
		return ""
	}
	return p.reader.Agent().Source
}

var errNoStore = errors.New("not a session store, database or exported session that burn knows")

// find gives each store once, however many paths or links lead to it.
func find(readers []reader.Reader, paths []string) (places []place, looked []string) {
	seen := map[string]bool{}
	search := func(r reader.Reader, path string) (found bool) {
		stores, err := r.Find(path)
		if err != nil {
			places = append(places, place{reader: r, store: reader.Store{Path: path}, err: err})
		}
		for _, store := range stores {
			if key := storeKey(r.Agent().Source, followed(store.Path)); !seen[key] {
				seen[key] = true
				places = append(places, place{reader: r, store: store})
			}
		}
		return err != nil || len(stores) > 0
	}
	if len(paths) == 0 {
		for _, r := range readers {
			for _, home := range r.Agent().Homes {
				looked = append(looked, home)
				search(r, home)
			}
		}
	}
	for _, path := range paths {
		looked = append(looked, path)
		_, err := os.Stat(path)
		found := false
		for i := 0; i < len(readers) && err == nil; i++ {
			found = search(readers[i], path) || found
		}
		if err == nil && !found {
			err = errNoStore
		}
		if err != nil {
			places = append(places, place{store: reader.Store{Path: path}, err: err})
		}
	}
	return places, slices.Compact(looked)
}

func includes(places []place, key string) bool {
	return slices.ContainsFunc(places, func(p place) bool { return storeKey(p.source(), p.store.Path) == key })
}
