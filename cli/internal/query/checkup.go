package query

import (
	"context"
	"fmt"
	"os"
	"time"

	"github.com/burn/burn/cli/internal/agents"
	"github.com/burn/burn/cli/internal/setup"
	"github.com/burn/burn/ledger"
	"github.com/burn/burn/ledger/ingest"
	"github.com/burn/burn/ledger/report"
	"github.com/burn/burn/reader"
)

// Checkup is the state of the ledger and the stores.
type Checkup struct {
	Ledger LedgerHealth `json:"ledger"`
	// Config is the path of the settings, if there are any.
	Config *string `json:"config"`
	// Installed is for the front end to fill in.
	Installed []setup.Status `json:"installed"`
	Looked    []string       `json:"looked"`
	// Unresolved names the agents' variables and settings that burn cannot follow to a store.
	Unresolved []reader.Skip  `json:"unresolved"`
	Stores     []ingest.Store `json:"stores"`
	Skipped    []reader.Skip  `json:"skipped"`
	Failed     []reader.Skip  `json:"failed"`
	Prices     PricesHealth   `json:"prices"`
	// LeftOut has the installed agents that keep no true counts.
	LeftOut []agents.Unread `json:"leftOut"`
	// Backlog is nil when the ledger or the prices cannot be read.
	Backlog *report.Backlog `json:"backlog"`
	// SettingsNotes has the names in the settings that match nothing, or several folders.
	SettingsNotes []string `json:"settingsNotes,omitempty"`
	Repair        *Repair  `json:"repair,omitempty"`
}

// LedgerHealth is what a full check of the ledger found.
type LedgerHealth struct {
	Path       string     `json:"path"`
	Exists     bool       `json:"exists"`
	Bytes      int64      `json:"bytes"`
	Verified   bool       `json:"verified"`
	Error      string     `json:"error,omitempty"`
	LastIngest *time.Time `json:"lastIngest"`
	Failure    error      `json:"-"`
}

// Repair is what a repair saved.
type Repair struct {
	KeptAs string `json:"keptAs"`
	ledger.Salvage
	Reingested ledger.Added `json:"reingested"`
}

// Checkup verifies the ledger and looks at the stores. What is wrong is in the result.
func (s *Service) Checkup(ctx context.Context) Checkup {
	result := Checkup{Unresolved: []reader.Skip{}, Stores: []ingest.Store{}, Skipped: []reader.Skip{}, Failed: []reader.Skip{}}
	health := &result.Ledger
	health.Path = s.Ledger.Path()
	var remembered []ingest.Store
	result.Prices = s.checkPrices()
	health.Failure = s.Ledger.Verify(ctx)
	if health.Failure == nil {
		remembered, health.Failure = s.examineLedger(ctx, &result)
	}
	if health.Failure != nil {
		health.Error = health.Failure.Error()
	}
	if info, err := os.Stat(health.Path); err == nil {
		health.Exists = true
		health.Bytes = info.Size()
		health.Verified = health.Failure == nil
	}
	stores, looked := ingest.Survey(ctx, s.Agents)
	result.Looked = looked
	result.LeftOut = agents.LeftOut(s.Home)
	for _, r := range s.Agents {
		result.Unresolved = append(result.Unresolved, r.Agent().Unresolved...)
	}
	for _, store := range stores {
		result.addStore(store, remembered)
	}
	result.Unresolved = append(result.Unresolved, s.storesOutOfReach(stores)...)
	if _, err := os.Stat(s.ConfigPath); err == nil {
		result.Config = &s.ConfigPath
	}
	return result
}

// examineLedger also returns what the last ingest found in each store.
func (s *Service) examineLedger(ctx context.Context, result *Checkup) (remembered []ingest.Store, err error) {
	if result.Prices.Failure == nil {
		backlog, meta, err := ask(ctx, s, Scope{}, func(q *question) (report.Backlog, error) {
			for _, limit := range s.Config.Budgets {
				q.within(limit.Scope) // for its notes
			}
			q.noteBilling(true)
			return report.BacklogOf(q.Profile, q.Now), nil
		})
		if err != nil {
			return nil, err
		}
		result.Backlog = &backlog
		if len(s.Config.Budgets) > 0 || len(s.Billing) > 0 {
			result.SettingsNotes = meta.Notes
		}
	}
	return peek(ctx, s, func(view *ledger.View) []ingest.Store {
		if last := view.Status().LastIngest; last != 0 {
			result.Ledger.LastIngest = new(last.Time())
		}
		return ingest.Stores(view)
	})
}

// storesOutOfReach names those of the settings that are not there, and under WSL those of Windows that are not read.
func (s *Service) storesOutOfReach(found []ingest.Store) (missed []reader.Skip) {
	settings := s.ShortPath(s.ConfigPath)
	for _, place := range s.Stores {
		if _, err := os.Stat(place); err != nil {
			missed = append(missed, reader.Skip{Path: place, Reason: "not there, but `stores` names it in " + settings})
		}
	}
	read := mapped(found, func(store ingest.Store) string { return store.Path })
	for _, home := range agents.WindowsHomes(s.Getenv, read) {
		step := fmt.Sprintf("put stores = [%q] at the top of %s", home, settings)
		if len(s.Stores) > 0 {
			step = "add this folder to `stores` in " + settings
		}
		missed = append(missed, reader.Skip{Path: home, Reason: "has the sessions of agents on Windows; " + step})
	}
	return missed
}

// addStore adds what only reading the store could show to what a look at it did.
func (c *Checkup) addStore(store ingest.Store, remembered []ingest.Store) {
	for _, last := range remembered {
		if last.Source == store.Source && last.Path == store.Path && len(store.Failed) == 0 {
			store.Unfinished = last.Unfinished
			store.Failed = last.Failed
			store.Skipped = append(store.Skipped, last.Skipped...)
		}
	}
	listed := map[reader.Skip]bool{}
	for _, skip := range store.Skipped {
		if !listed[skip] {
			listed[skip] = true
			c.Skipped = append(c.Skipped, skip)
		}
	}
	c.Stores = append(c.Stores, store)
	c.Failed = append(c.Failed, store.Failed...)
}

// Repair keeps the damaged ledger aside, salvages it and ingests again.
func (s *Service) Repair(ctx context.Context, reading Reading) (*Repair, error) {
	keepAs := s.unusedDamagedName(s.Ledger.Path())
	salvage, err := s.Ledger.Repair(ctx, keepAs)
	if err != nil {
		return nil, err
	}
	result, err := s.Ingest(ctx, reading)
	return &Repair{KeptAs: keepAs, Salvage: salvage, Reingested: result.Added}, err
}

// unusedDamagedName is where a damaged file can be kept.
func (s *Service) unusedDamagedName(path string) string {
	base := path + ".damaged-" + s.Now().UTC().Format("20060102-150405")
	name := base
	for n := 2; exists(name); n++ {
		name = fmt.Sprint(base, "-", n)
	}
	return name
}

func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}
