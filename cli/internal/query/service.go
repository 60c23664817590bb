// Package query answers every question that burn can be asked. Plain values go
// in and out, so a command, a status line and a server can share it. Nothing
// here prints, or reads the environment.
//
// Each question is a method of [Service] that calls ask. Summary is the
// smallest to copy.
package query

import (
	"cmp"
	"context"
	"fmt"
	"path/filepath"
	"time"

	"github.com/burn/burn/cli/internal/agents"
	"github.com/burn/burn/cli/internal/apply"
	"github.com/burn/burn/cli/internal/clones"
	"github.com/burn/burn/cli/internal/config"
	"github.com/burn/burn/cli/internal/period"
	"github.com/burn/burn/ledger"
	"github.com/burn/burn/ledger/outcome"
	"github.com/burn/burn/ledger/price"
	"github.com/burn/burn/ledger/profile"
	"github.com/burn/burn/ledger/waste"
	"github.com/burn/burn/ledger/words"
	"github.com/burn/burn/reader"
)

// Service answers questions about one ledger. Its fields do not change once it
// is in use, and several callers may use it at once.
type Service struct {
	// Config has the settings, with Host, Zone and Stores as they apply on this machine.
	config.Config
	ConfigPath string
	// Env locates the agents' own settings. Without its Getenv, those are not looked at.
	reader.Env
	Ledger *ledger.Ledger
	Agents agents.List
	Now    func() time.Time
	// MakeRoom, if set, is called before the details of manySessions are read.
	MakeRoom func()
}

const manySessions = 400

// ShortPath writes the home folder as "~".
func (s *Service) ShortPath(path string) string { return words.Path(path, s.Home) }

// ExpandHome is the reverse of ShortPath.
func (s *Service) ExpandHome(path string) string {
	rest, found := config.CutHome(path)
	if !found || s.Home == "" {
		return path
	}
	return filepath.Join(s.Home, rest)
}

// Meta is what a front end needs in order to present an answer.
type Meta struct {
	Status ledger.Status
	// Scope has any period that the question filled in, and Profile is the scope as it was understood.
	Scope   Scope
	Profile *profile.Profile
	// Session is the one that the scope names, or nil.
	Session *ledger.Info
	// Now is in the scope's zone.
	Now        time.Time
	MonthStart period.MonthStart
	Names      *Names
	// Notes say where a filter may not mean what was intended.
	Notes []string
	// Unmatched has the values of filters that name nothing in the ledger.
	Unmatched []string

	ctx     context.Context
	service *Service
}

// Meta gives as much of one as needs no ledger.
func (s *Service) Meta(ctx context.Context, scope Scope) Meta {
	return Meta{ctx: ctx, service: s, Scope: scope, Now: s.Now().In(cmp.Or(scope.Zone, time.UTC)), MonthStart: s.MonthStart}
}

// ShortPath writes the home folder as "~".
func (m *Meta) ShortPath(path string) string { return m.service.ShortPath(path) }

// SettingsFile is where burn's settings are, or would be, as people read it.
func (m *Meta) SettingsFile() string { return m.ShortPath(m.service.ConfigPath) }

// BadRequest is a mistake in the question, such as a session that does not exist.
type BadRequest struct{ error }

func badRequest(format string, args ...any) error { return BadRequest{fmt.Errorf(format, args...)} }

// question is one that is being answered. The ledger is closed while the answer is worked out.
type question struct {
	Meta
	snapshot *ledger.Snapshot
	settings *apply.Settings
	unit     period.Unit
	disk     *clones.Disk
	follower *outcome.Follower
	// family is the profile before it was narrowed to one session.
	family *profile.Profile
	// modelValues are those of the scope, split at commas where that was meant.
	modelValues []string
	notInScope  []profile.Label
}

// Index implements [profile.Source].
func (q *question) Index() []*ledger.Info { return q.snapshot.Index() }

// Look implements [profile.Source].
func (q *question) Look(query ledger.Query, look func(*ledger.Session) func()) {
	query.BeforeReading = func(inDetail int) {
		if q.service.MakeRoom != nil && inDetail >= manySessions {
			q.service.MakeRoom()
		}
	}
	q.snapshot.Look(q.ctx, query, look)
}

// ask gives no answer from sessions that did not all arrive. Meta is set
// whenever the ledger could be opened.
func ask[T any](ctx context.Context, s *Service, scope Scope, answer func(*question) (T, error)) (T, Meta, error) {
	var none T
	snapshot, err := s.Ledger.Snapshot(ctx)
	if err != nil {
		return none, Meta{}, err
	}
	p, err := s.newProfile()
	if err != nil {
		return none, Meta{}, err
	}
	if s.NoTitles {
		for _, info := range snapshot.Index() {
			info.Title = ""
		}
	}
	q := &question{Meta: s.Meta(ctx, scope), snapshot: snapshot, settings: s.Settings()}
	q.Status = snapshot.Status()
	q.Names = namesOf(snapshot.Index())
	q.Profile = p
	p.Source = q
	p.Zone = q.Now.Location()
	defer q.follow(gitPatience)()
	if err := q.resolve(); err != nil {
		return none, q.Meta, err
	}
	result, err := answer(q)
	if err := cmp.Or(snapshot.Err(), ctx.Err(), err); err != nil {
		return none, q.Meta, err
	}
	q.noteFuture()
	q.noteBilling(false)
	q.noteUnreadClones()
	_ = q.keepVerdicts() // the answer stands without that
	return result, q.Meta, nil
}

// newProfile has no source yet.
func (s *Service) newProfile() (*profile.Profile, error) {
	prices, err := s.PriceBook()
	return s.profileAt(prices), err
}

func (s *Service) profileAt(prices *price.Book) *profile.Profile {
	return &profile.Profile{
		Prices: prices, Tags: s.tagLabel, ToolItem: s.Agents.ToolItem, BuiltIn: s.Agents.BuiltIn(), MonthStart: int(s.MonthStart),
		Payers: profile.Payers{Stated: s.Billing, Plans: s.Plans, Costs: s.Agents.Costs},
	}
}

// load gives sessions with their details, whatever the scope.
func (q *question) load(sessions ...*ledger.Info) []*ledger.Session {
	wanted := q.Profile.Unfiltered().Among(sessions...).MayHold
	return q.snapshot.Load(q.ctx, ledger.Query{Match: wanted, Details: wanted})
}

func (q *question) wasteOptions(kinds ...waste.Kind) waste.Options {
	return waste.Options{Now: q.Now, Kinds: kinds, Advisers: q.advisers()}
}
