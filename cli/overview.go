package cli

import (
	"github.com/urfave/cli/v2"

	"github.com/burn/burn/cli/internal/query"
	"github.com/burn/burn/cli/internal/view"
)

// digestDays is the period of --markdown, where none is given.
const digestDays = 7

// overview is bare `burn`.
func (a *app) overview(c *cli.Context) error {
	options := query.OverviewOptions{Move: !c.Bool("json"), Whole: c.Bool("json")}
	draw := view.Home
	if c.Bool("markdown") {
		options.Days = digestDays
		draw = view.Digest
	}
	overview, page, err := ask(c, a, with(a.service.Overview, options))
	if err != nil {
		return err
	}
	return a.render(c, view.HomeData(&overview), nil, func() { draw(page, &overview) })
}
