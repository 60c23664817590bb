// Package ocstore reads stores in OpenCode's formats, from 1.0 to 2.x: the JSON
// tree, both generations of SQLite tables, and exported sessions.
//
// Each layout only lists a session's messages and hands over their JSON. One
// function, in records.go, turns messages into turns and anchors compactions.
// A session present in several layouts is read from each, under the same ids,
// and so counts once.
package ocstore

import (
	"cmp"
	"context"
	"path/filepath"

	"github.com/burn/burn/reader/internal/release"

	"github.com/burn/burn/reader"
	"github.com/burn/burn/reader/internal/advice"
	"github.com/burn/burn/reader/internal/disk"
	"github.com/burn/burn/reader/internal/observer"
)

const (
	treeLayout     = "JSON files"
	databaseLayout = "SQLite database"
	exportLayout   = "exported session"
)

// Product is an agent that writes such stores.
type Product struct {
	// Name is its source, its data folder's name and the start of its databases'.
	Name    string
	Version int
	// DatabaseVariable names a further database.
	DatabaseVariable string
	Advice           *advice.Table
	Disk             disk.Files
	// Upstream is set for a product that derives from OpenCode. Its release
	// numbers are its own, so they say nothing of OpenCode's slips.
	Upstream string
	// CostIncludesSubagents means that a message's cost does. Its step's does not.
	CostIncludesSubagents bool
}

// New returns a reader that also implements reader.Adviser and transcript.Reader.
func New(env reader.Env, product Product) reader.Reader {
	data := filepath.Join(cmp.Or(env.Getenv("XDG_DATA_HOME"), filepath.Join(env.Home, ".local", "share")), product.Name)
	homes := []string{data}
	if override := env.Getenv(product.DatabaseVariable); filepath.IsAbs(override) {
		homes = append(homes, override)
	} else if override != "" && override != ":memory:" {
		homes = append(homes, filepath.Join(data, override))
	}
	return &storeReader{Table: product.Advice, Files: product.Disk, product: product, homes: homes}
}

type storeReader struct {
	*advice.Table
	disk.Files
	product Product
	homes   []string
}

func (r *storeReader) Agent() reader.Agent {
	return reader.Agent{Source: r.product.Name, Version: r.product.Version, Items: items, Costs: r.costs, Homes: r.homes}
}

// costs minds that those of releases up to 1.2 can be wrong, and are then read as zero.
func (r *storeReader) costs(version string) reader.CostMeaning {
	if r.product.Upstream == "" && release.Within(version, "", "1.3") {
		return reader.CostIsCash
	}
	return reader.ZeroIsPlan
}

func (r *storeReader) Open(_ context.Context, store reader.Store) (reader.Scanner, error) {
	if store.Layout == observer.Layout {
		return observer.Scanner(store.Path), nil
	}
	layout, err := r.openLayout(store)
	if err != nil {
		return nil, err
	}
	return &scanner{layout: layout, product: r.product}, nil
}

func (r *storeReader) openLayout(store reader.Store) (layout, error) {
	switch store.Layout {
	case treeLayout:
		return openTree(store.Path)
	case databaseLayout:
		return openDatabase(store.Path, r.product)
	}
	return openExport(store.Path)
}
