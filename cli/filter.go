package cli

import (
	"cmp"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"github.com/urfave/cli/v2"

	"github.com/burn/burn/ledger/report"
	"github.com/burn/burn/reader"
)

func filterFlags() []cli.Flag {
	return []cli.Flag{
		sourceFlag(),
		&cli.StringFlag{Name: "project", Usage: "only this project: its `NAME`, its path, or ."},
		&cli.StringFlag{Name: "session", Usage: "only this `SESSION`: its id, or a unique part of it"},
		&cli.StringFlag{Name: "model", Usage: "only this `MODEL`, or provider/model"},
		&cli.StringFlag{Name: "since", Usage: "from `TIME`: 24h, 7d, 4w, today, 2026-12-01, RFC 3339"},
		&cli.StringFlag{Name: "until", Usage: "up to `TIME`; a day is included"},
		timezoneFlag(),
	}
}

func timezoneFlag() cli.Flag {
	return &cli.StringFlag{Name: "timezone", Usage: "the `ZONE` of days and times, such as Europe/Berlin"}
}

// parseFilter reads the filters that need no ledger to make sense of.
func (a *app) parseFilter(c *cli.Context) (filter report.Filter, err error) {
	if filter.Zone, err = a.zone(c); err != nil {
		return filter, err
	}
	if c.String("source") != "" {
		readers, err := a.chosenReaders(c)
		if err != nil {
			return filter, err
		}
		filter.Sources = sourcesOf(readers)
	}
	now := a.Now().In(filter.Zone)
	if filter.Since, _, err = parseTime("since", c.String("since"), now); err != nil {
		return filter, err
	}
	if _, filter.Until, err = parseTime("until", c.String("until"), now); err != nil {
		return filter, err
	}
	if filter.Until != 0 && filter.Until <= filter.Since {
		return filter, usagef("--until %s is before --since %s", c.String("until"), c.String("since"))
	}
	filter.Model, filter.Project = c.String("model"), a.expandHome(c.String("project"))
	if p := filter.Project; p == "." || p == ".." || strings.Contains(p, "/") && !strings.HasPrefix(p, "/") && !strings.Contains(p, ":") {
		filter.Project, err = filepath.Abs(p)
	}
	return filter, err
}

func (a *app) zone(c *cli.Context) (*time.Location, error) {
	name := c.String("timezone")
	if name == "" && a.Getenv("TZ") == "" {
		return cmp.Or(a.config.Zone, time.Local), nil
	}
	zone, err := time.LoadLocation(cmp.Or(name, a.Getenv("TZ")))
	switch {
	case err == nil:
		return zone, nil
	case name == "": // TZ has forms that only the runtime knows
		return time.Local, nil
	}
	return nil, usagef("unknown --timezone %q; write one like UTC, Europe/Berlin or America/New_York", name)
}

// parseTime gives the start of the time that text names, and the instant after it.
func parseTime(flag, text string, now time.Time) (start, end reader.Millis, err error) {
	if text == "" {
		return 0, 0, nil
	}
	millis := func(t time.Time) reader.Millis { return reader.Millis(max(1, t.UnixMilli())) }
	if day, ok := parseDay(strings.ToLower(text), now); ok {
		return millis(startOfDay(day, now.Location())), millis(startOfDay(day.AddDate(0, 0, 1), now.Location())), nil
	}
	if t, err := time.Parse(time.RFC3339, text); err == nil {
		return millis(t), millis(t) + 1, nil
	}
	unit := map[byte]time.Duration{'m': time.Minute, 'h': time.Hour, 'd': 24 * time.Hour, 'w': 7 * 24 * time.Hour}[text[len(text)-1]]
	if count, err := strconv.ParseUint(text[:len(text)-1], 10, 24); err == nil && unit != 0 {
		t := time.UnixMilli(now.UnixMilli() - int64(count)*unit.Milliseconds())
		return millis(t), millis(t) + 1, nil
	}
	return 0, 0, usagef("--%s %q is not a time; write 24h, 7d, 4w, today, yesterday, 2026-12-01, 20261201 or 2026-12-01T09:30:00Z", flag, text)
}

// parseDay gives a calendar date as midnight in UTC.
func parseDay(text string, now time.Time) (time.Time, bool) {
	today := time.Date(now.Year(), now.Month(), now.Day(), 0, 0, 0, 0, time.UTC)
	switch text {
	case "today":
		return today, true
	case "yesterday":
		return today.AddDate(0, 0, -1), true
	}
	for _, layout := range []string{time.DateOnly, "20060102"} {
		if day, err := time.Parse(layout, text); err == nil {
			return day, true
		}
	}
	return time.Time{}, false
}

// startOfDay allows for zones whose clocks skip midnight when summer time begins.
func startOfDay(date time.Time, zone *time.Location) time.Time {
	start := time.Date(date.Year(), date.Month(), date.Day(), 0, 0, 0, 0, zone)
	if start.Day() != date.Day() {
		return start.Add(time.Hour)
	}
	return start
}
