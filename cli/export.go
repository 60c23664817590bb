package cli

import (
	"io"
	"path/filepath"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/burn/burn/cli/internal/html"
	"github.com/burn/burn/cli/internal/table"
	"github.com/burn/burn/cli/internal/view"
	"github.com/burn/burn/ledger/redact"
	"github.com/burn/burn/ledger/words"
	"github.com/burn/burn/reader"
)

func (a *app) exportCommand() *cli.Command {
	return &cli.Command{
		Name:      "export",
		ArgsUsage: "SESSION",
		Description: `Reads a conversation from its agent's store, with its subagents and all that
came before a compaction. The page works offline, and can remove a prompt, a
reply or a tool's result before you share it.`,
		UsageText: `burn export 4fQx9TbA
burn export 4fQx9TbA --redact -o review.html
burn export 4fQx9TbA --format json -o - | jq .session`,
		Flags: sessionFlags(
			&cli.StringFlag{Name: "format", Value: "html", DefaultText: "by FILE, or html", Usage: "`FORMAT` is html or json"},
			outputFlag(),
			&cli.BoolFlag{Name: "redact", Usage: "mask common secrets, your name and home folder"},
			&cli.BoolFlag{Name: "no-subagents", Usage: "leave out the conversations of its subagents"},
			&cli.BoolFlag{Name: "json", Usage: "short for --format json -o -"}),
		Action: a.export,
	}
}

func (a *app) export(c *cli.Context) error {
	format, err := exportFormat(c)
	if err != nil {
		return err
	}
	exported, page, err := ask(c, a, with(a.service.Export, !c.Bool("no-subagents")))
	if err != nil {
		return err
	}
	a.warnOfSkipped(exported.Skipped)
	document := exported.Document
	name := "burn-" + fileSafe(page.Names.Short(document.Session.Source, document.Session.ID))
	notice := "it holds the whole conversation; --redact masks common secrets"
	if c.Bool("redact") {
		document.MarkRedacted()
		redactor := redact.New(a.home())
		redactor.All(document, a.Getenv("USER"), a.Getenv("LOGNAME"), a.Getenv("USERNAME"))
		notice = "masked your user name, the home folder and " + words.Plural(redactor.Secrets, "secret") + "; others may remain, so read it first"
	}
	output := c.String("output")
	if output == "" && c.Bool("json") {
		output = "-"
	}
	err = a.deliver(output, name, format, func(out io.Writer) error {
		if format == "json" {
			return table.JSON(out, document)
		}
		return html.Transcript(out, document, name, a.scope.Zone)
	})
	if err != nil {
		return err
	}
	a.warn("%s", notice)
	if exported.Ahead {
		a.warn("its latest prompts are not in the ledger yet, so the figures leave them out; add --ingest")
	}
	return nil
}

func exportFormat(c *cli.Context) (string, error) {
	if !c.IsSet("format") && (c.Bool("json") || strings.EqualFold(filepath.Ext(c.String("output")), ".json")) {
		return "json", nil
	}
	format, err := choice(c, "format", []string{"html", "json"})
	if err == nil && format != "json" && c.Bool("json") {
		return "", usagef("choose one of --json and --format %s", format)
	}
	return format, err
}

// fileSafe keeps an id, which comes from a store, from naming another folder.
func fileSafe(id string) string {
	return strings.Map(func(r rune) rune {
		if r >= '0' && r <= '9' || r >= 'a' && r <= 'z' || r >= 'A' && r <= 'Z' || r == '-' {
			return r
		}
		return '_'
	}, id)
}

func (a *app) warnOfSkipped(skipped []reader.Skip) {
	const most = 10
	for _, skip := range view.Limited(skipped, most) {
		a.warn("skipped %s: %s", skip.Path, skip.Reason)
	}
	if more := len(skipped) - most; more > 0 {
		a.warn("skipped %d more", more)
	}
}
