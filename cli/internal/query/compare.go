package query

import (
	"cmp"
	"context"
	"strings"
	"time"

	"github.com/burn/burn/cli/internal/compare"
	"github.com/burn/burn/cli/internal/period"
	"github.com/burn/burn/ledger/advice"
	"github.com/burn/burn/reader"
)

// usualDays is the length of the period that is compared when none is given.
const usualDays = 7

// Compare sets the scope's period, or else the last seven days, against the one before.
func (s *Service) Compare(ctx context.Context, scope Scope) (compare.Comparison, Meta, error) {
	return ask(ctx, s, scope, func(q *question) (compare.Comparison, error) {
		q.Profile.Until = cmp.Or(q.Profile.Until, reader.Millis(q.Now.UnixMilli()))
		usual := q.Profile.Until.Time().In(q.Now.Location()).AddDate(0, 0, -usualDays)
		q.Profile.Since = cmp.Or(q.Profile.Since, reader.Millis(usual.UnixMilli()))
		before, begun := q.periodBefore()
		if !begun {
			return compare.Comparison{}, badRequest("the period has not begun")
		}
		return compare.Of(q.Profile.During(before.Millis()), q.Profile), nil
	})
}

// periodBefore gives the one to compare the scope's with, if that has a start and has begun.
func (q *question) periodBefore() (before period.Period, ok bool) {
	zone := q.Now.Location()
	own := period.Period{Since: q.Profile.Since.Time().In(zone), Until: q.Now}
	if q.Profile.Until != 0 {
		own.Until = q.Profile.Until.Time().In(zone)
	}
	if q.Profile.Since == 0 || !own.Since.Before(q.Now) {
		return before, false
	}
	return own.Before(q.unit, q.MonthStart, q.Now), true
}

// CompareAt sets the turns in scope from a time on against those before it, for each unit of work too.
func (s *Service) CompareAt(ctx context.Context, scope Scope, when time.Time) (compare.Comparison, Meta, error) {
	at := reader.Millis(when.UnixMilli())
	return ask(ctx, s, scope, func(q *question) (compare.Comparison, error) {
		if !q.Profile.Covers(at) {
			return compare.Comparison{}, badRequest("--at lies outside the period of --since and --until")
		}
		c := compare.At(q.Profile, at)
		c.Changes = advice.Spot(q.Profile, when.UTC(), q.adviceOptions())
		return c, nil
	})
}

// CompareAs prices the turns in scope on another model: "model", or "provider/model".
func (s *Service) CompareAs(ctx context.Context, scope Scope, name string) (compare.Comparison, Meta, error) {
	return ask(ctx, s, scope, func(q *question) (compare.Comparison, error) {
		other := reader.Turn{Model: name}
		other.Time = reader.Millis(q.Now.UnixMilli())
		if provider, model, found := strings.Cut(name, "/"); found {
			other.Provider = provider
			other.Model = model
		}
		if !q.Profile.Prices.Quote(&other).USD.Known() {
			return compare.Comparison{}, badRequest("--as %q has no price; name a model such as claude-sonnet-4-5, or give it one in the settings", name)
		}
		return compare.As(q.Profile, other.Provider, other.Model), nil
	})
}
