package cli

import (
	"io"
	"time"

	"github.com/urfave/cli/v2"

	"github.com/burn/burn/cli/internal/metrics"
	"github.com/burn/burn/cli/internal/otlp"
	"github.com/burn/burn/cli/internal/period"
)

func (a *app) metricsCommand() *cli.Command {
	return &cli.Command{
		Name: "metrics",
		Description: `Prints tokens, cost, waste, compactions and lines of code as Prometheus text.
The figures are totals over the ledger, however often this runs. --otlp pushes
them instead, and follows the standard OTEL_EXPORTER_OTLP_* variables.`,
		UsageText: `burn metrics --ingest -o /var/lib/prometheus/node-exporter/burn.prom
burn metrics --ingest --otlp http://localhost:4318
burn metrics --backfill --label job=node,instance=laptop:9100 -o history.txt`,
		Flags: reportFlags(
			outputFlag(),
			&cli.StringFlag{Name: "otlp", Usage: "push to `URL`; env takes it from the variables"},
			&cli.BoolFlag{Name: "backfill", Usage: "write all history as OpenMetrics, for promtool"},
			&cli.DurationFlag{Name: "step", Value: time.Hour, DefaultText: "1h", Usage: "with --backfill, a sample every `TIME`"},
			&cli.StringFlag{Name: "label", Usage: "add `NAME=VALUE`,... to every series"}),
		Action: a.metrics,
	}
}

func (a *app) metrics(c *cli.Context) error {
	if err := a.checkMetricsFlags(c); err != nil {
		return err
	}
	labels, err := metrics.ParseLabels(c.String("label"))
	if err != nil {
		return usagef("--label: %v", err)
	}
	var exporter *otlp.Exporter
	if c.IsSet("otlp") {
		if exporter, err = otlp.New(c.String("otlp"), a.Getenv, a.service.Host, release()); err != nil {
			return usageError{err}
		}
	}
	var step time.Duration
	if c.Bool("backfill") {
		step = c.Duration("step")
	}
	set, _, err := ask(c, a, with(a.service.Metrics, step))
	if err != nil {
		return err
	}
	if exporter == nil || c.IsSet("output") {
		// The file is for a collector to read, which runs as another user.
		err = a.writeTo(c.String("output"), 0o644, func(out io.Writer) error {
			if c.Bool("backfill") {
				return set.WriteHistory(out, labels)
			}
			return set.WriteText(out, labels)
		})
	}
	if err != nil || exporter == nil {
		return err
	}
	warning, err := exporter.Push(c.Context, otlp.Figures{Families: set.Families(), Labels: labels, Start: set.Start(), Now: a.Now()})
	if warning != "" {
		a.warn("the server took every point, and says: %s", warning)
	}
	return err
}

func (a *app) checkMetricsFlags(c *cli.Context) error {
	switch backfill := c.Bool("backfill"); {
	case backfill && c.IsSet("otlp"):
		return usagef("--backfill writes a file for promtool, and cannot be pushed with --otlp")
	case !backfill && c.IsSet("step"):
		return usagef("--step goes with --backfill")
	case c.Duration("step") < time.Minute:
		return usagef("--step must be a minute or longer, such as 5m or 1h")
	case !backfill && period.MovesWithTheClock(c.String("since")):
		const why = "--since %s moves with the clock, so the counters would fall from run to run; give a date, such as %s"
		since := c.String("since")
		today := a.Now().Format(time.DateOnly)
		if c.IsSet("output") || c.IsSet("otlp") {
			return usagef(why, since, today)
		}
		a.warn(why, since, today)
	}
	return a.refuseLedgerAsOutput("-o", c.String("output"))
}
