package cli

import (
	"os"

	"github.com/urfave/cli/v2"

	"github.com/burn/burn/cli/internal/mcp"
)

func (a *app) mcpCommand() *cli.Command {
	return &cli.Command{
		Name: "mcp",
		Description: `Serves four read-only tools: spend, why, advice and limits. It holds the ledger
only during a call. With --ingest, it refreshes the ledger before each answer.`,
		UsageText: `burn setup claude --mcp    # registers it
burn mcp --ingest`,
		Flags:  commonFlags(timezoneFlag(), ingestFlag()),
		Action: a.serveMCP,
	}
}

func (a *app) serveMCP(c *cli.Context) error {
	folder, err := os.Getwd()
	if err != nil {
		return err
	}
	server := mcp.Server{Service: a.service, Version: version(), Zone: a.scope.Zone, Folder: folder}
	if c.Bool("ingest") {
		server.Refresh = a.refreshForAgent
	}
	return server.Serve(c.Context, a.Stdin, a.Stdout)
}
