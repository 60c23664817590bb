package cli

import (
	"cmp"
	"errors"
	"iter"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/urfave/cli/v2"

	"github.com/burn/burn/cli/internal/table"
	"github.com/burn/burn/ledger"
	"github.com/burn/burn/ledger/price"
	"github.com/burn/burn/ledger/report"
	"github.com/burn/burn/reader"
)

// staleAfter is how old a ledger may be before reports say so.
const staleAfter = 6 * time.Hour

// reportFlags gives a report's own flags, followed by those that all reports have.
func reportFlags(own ...cli.Flag) []cli.Flag {
	return slices.Concat(own, filterFlags(), []cli.Flag{ingestFlag()}, commonFlags())
}

func ingestFlag() cli.Flag { return &cli.BoolFlag{Name: "ingest", Usage: "refresh the ledger first"} }

// query is a report's access to the ledger.
type query struct {
	filter report.Filter
	prices *price.Book
	now    time.Time
	index  []*ledger.Info
	names  sessionNames
	// view is valid only while the function given to app.query runs.
	view *ledger.View
}

// query refreshes the ledger if asked to, then calls read while it is open.
// Read works the result out; the caller prints it once the ledger is closed.
func (a *app) query(c *cli.Context, read func(*query) error) (*query, error) {
	filter, err := a.parseFilter(c)
	if err != nil {
		return nil, err
	}
	if c.Bool("ingest") {
		if err := a.refresh(c); err != nil {
			return nil, err
		}
	}
	q := &query{filter: filter, prices: price.NewBook(a.config.Prices...), now: a.Now()}
	var status ledger.Status
	err = a.ledger.View(c.Context, func(view *ledger.View) error {
		q.view, q.index, status = view, view.Index(), view.Status()
		q.names.index = q.index
		if err := q.resolveFilter(c); err != nil {
			return err
		}
		return read(q)
	})
	if q.view = nil; err == nil || errors.As(err, new(usageError)) {
		a.hintIfStale(status)
	}
	return q, err
}

func (q *query) resolveFilter(c *cli.Context) error {
	if part := c.String("session"); part != "" {
		info, err := q.names.find(part)
		if err != nil {
			return err
		}
		q.filter.SessionIDs = []string{info.ID}
	}
	// From inside a project, its path means that project.
	if filepath.IsAbs(q.filter.Project) && c.String("project") == "." {
		enclosing := ""
		for _, info := range q.index {
			if len(info.Project) > len(enclosing) && strings.HasPrefix(q.filter.Project+string(os.PathSeparator), info.Project+string(os.PathSeparator)) {
				enclosing = info.Project
			}
		}
		if !slices.ContainsFunc(q.index, (&report.Filter{Project: q.filter.Project}).Session) {
			q.filter.Project = cmp.Or(enclosing, q.filter.Project)
		}
	}
	return nil
}

// sessions yields the sessions that pass the filter, with their turns and
// compactions. Each is valid only until the next.
func (q *query) sessions() iter.Seq[*ledger.Session] {
	return q.view.Sessions(ledger.Query{Match: q.filter.Session, Reuse: true})
}

// detailedSessions also loads their prompts and tool calls.
func (q *query) detailedSessions() iter.Seq[*ledger.Session] {
	return q.view.Sessions(ledger.Query{Match: q.filter.Session, Details: q.filter.Session})
}

// defaultToLastMonth narrows a report that was given no period, and describes the period.
func (q *query) defaultToLastMonth() string {
	const days = 30
	if q.filter.Since == 0 && q.filter.Until == 0 && q.filter.SessionIDs == nil {
		q.filter.Since = reader.Millis(q.now.AddDate(0, 0, -days).UnixMilli())
		return "Last " + table.Plural(days, "day")
	}
	day := func(t reader.Millis) string { return t.Time().In(q.filter.Zone).Format(time.DateOnly) }
	switch since, until := q.filter.Since, q.filter.Until; {
	case since != 0 && until != 0:
		return day(since) + " to " + day(until-1)
	case since != 0:
		return "Since " + day(since)
	case until != 0:
		return "Up to " + day(until-1)
	}
	return "All time"
}

// when writes a time for a table, in the report's zone. Outside this year, the
// year takes the place of the hour.
func (q *query) when(t time.Time) string {
	if t = t.In(q.filter.Zone); t.Year() != q.now.In(q.filter.Zone).Year() {
		return t.Format("Jan 02, 2006")
	}
	return t.Format("Jan 02 15:04")
}

func (a *app) hintIfStale(status ledger.Status) {
	switch age := a.Now().Sub(status.LastIngest.Time()); {
	case status.LastIngest == 0 && status.Entries == 0:
		a.warn("nothing is in %s yet; run `burn ingest`", a.shortPath(a.ledger.Path()))
	case status.LastIngest != 0 && age > staleAfter:
		a.warn("the last ingest was %s; run `burn ingest`, or add --ingest", ago(age))
	}
}

func ago(d time.Duration) string {
	switch {
	case d >= 48*time.Hour:
		return table.Plural(int(d.Hours()/24), "day") + " ago"
	case d >= 2*time.Hour:
		return table.Plural(int(d.Hours()), "hour") + " ago"
	case d >= time.Minute:
		return table.Plural(int(d.Minutes()), "minute") + " ago"
	}
	return "just now"
}
