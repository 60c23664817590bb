package cli

import (
	"cmp"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/urfave/cli/v2"

	"github.com/burn/burn/cli/internal/agents"
	"github.com/burn/burn/cli/internal/period"
	"github.com/burn/burn/cli/internal/query"
	"github.com/burn/burn/ledger/profile"
)

// filterFlags has one for each dimension up to a level, and those of the period.
func filterFlags(deepest profile.Level) (flags []cli.Flag) {
	for _, d := range profile.Dimensions() {
		if d.Help != "" && d.Level <= deepest {
			flags = append(flags, filterFlag(d))
		}
	}
	return append(flags,
		&cli.BoolFlag{Name: "subagents", Usage: "with a session, add its subagents"},
		&cli.StringFlag{Name: "since", Usage: "from `TIME`: 7d, today, week, last-month, 2026-12-01"},
		&cli.StringFlag{Name: "until", Usage: "up to `TIME`; a day, week or month is included"},
		timezoneFlag())
}

func filterFlag(d *profile.Dimension) cli.Flag {
	return &cli.GenericFlag{Name: d.Name, Usage: "only " + d.Help, Value: &valueList{}}
}

// valueList collects a repeated flag. Commas are left for the query, since a name may hold one.
type valueList []string

func (l *valueList) String() string { return strings.Join(*l, ",") }

func (l *valueList) Set(value string) error {
	if value != "" {
		*l = append(*l, value)
	}
	return nil
}

func listOf(c *cli.Context, flag string) []string {
	if list, ok := c.Generic(flag).(*valueList); ok {
		return *list
	}
	return nil
}

func timezoneFlag() cli.Flag {
	return &cli.StringFlag{Name: "timezone", Usage: "the `ZONE` of days and times, such as Europe/Berlin"}
}

// parseSources turns the names and aliases in --source into sources.
func (a *app) parseSources(c *cli.Context) (sources []string, err error) {
	for _, name := range commaList(c.String("source")) {
		r := a.service.Agents.Named(strings.ToLower(name))
		if r == nil {
			return nil, unknownValue("--source", name, agents.Names())
		}
		sources = append(sources, r.Agent().Source)
	}
	return sources, nil
}

func (a *app) parseScope(c *cli.Context) (scope query.Scope, err error) {
	scope = query.Scope{Filters: map[*profile.Dimension][]string{}, Subagents: c.Bool("subagents"), Since: c.String("since"), Until: c.String("until")}
	scope.Folder, _ = os.Getwd() // a folder that has been deleted just matches nothing
	for _, d := range profile.Dimensions() {
		if scope.Filters[d], err = a.parseFilter(c, d); err != nil {
			return scope, err
		}
	}
	if strings.Contains(c.Command.ArgsUsage, "SESSION") && c.NArg() > 0 {
		scope.Filters[profile.BySession] = []string{c.Args().First()}
	}
	scope.Zone = a.service.Zone
	if name := c.String("timezone"); name != "" {
		if scope.Zone, err = time.LoadLocation(name); err != nil {
			return scope, usagef("unknown --timezone %q; write one like UTC, Europe/Berlin or America/New_York", name)
		}
	}
	return scope, scope.Check(a.Now().In(scope.Zone), a.service.MonthStart)
}

func (a *app) parseFilter(c *cli.Context, d *profile.Dimension) ([]string, error) {
	values := listOf(c, d.Name)
	switch {
	case len(values) == 0:
		return nil, nil
	case d == profile.BySource:
		return a.parseSources(c)
	case d.Choices != nil:
		return choices(c, d.Name, d.Choices)
	case d == profile.BySession:
		last := len(values) - 1
		for _, session := range values[:last] {
			a.warn("--session takes one session, so %s is left out", session)
		}
		return values[last:], nil
	}
	return values, nil
}

// parseBy gives the dimensions in --by, after any that the command has of its own.
func parseBy(c *cli.Context, own ...*profile.Dimension) ([]*profile.Dimension, error) {
	names, err := choices(c, "by", profile.Names(profile.Dimensions()))
	for _, name := range names {
		if d := profile.Named(name); !slices.Contains(own, d) {
			own = append(own, d)
		}
	}
	return own, err
}

// zoneOfEnvironment lets TZ beat the settings.
func (a *app) zoneOfEnvironment() *time.Location {
	value := a.Getenv("TZ")
	if value == "" {
		return cmp.Or(a.service.Zone, time.Local)
	}
	zone, ok := period.ZoneOfTZ(value)
	if !ok {
		zone = cmp.Or(a.service.Zone, time.UTC)
		a.warn("TZ=%s is no time zone, so days are those of %s; write one like Europe/Berlin", value, zone)
	}
	return zone
}
