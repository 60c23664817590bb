package config

import (
	"math"
	"slices"
	"strings"

	"github.com/burn/burn/cli/internal/live"
	"github.com/burn/burn/ledger/price"
)

func (d *document) holdOver() *price.USD {
	switch amount := dollars(d.HoldOver); {
	case d.HoldOver == false:
		return new(price.USD(math.Inf(1)))
	case amount >= 0:
		return &amount
	case d.HoldOver != nil:
		d.fail("must be dollars, such as 2.5, or false to hold no prompt", "hold_over_usd")
	}
	return nil
}

func (d *document) segments() []string {
	for _, segment := range d.Statusline.Segments {
		if !slices.Contains(live.Segments, segment) {
			d.fail(`"`+segment+`" is not a segment; those are `+strings.Join(live.Segments, ", "), "statusline", "segments")
		}
	}
	return d.Statusline.Segments
}

func (d *document) brake() (brake live.Brake) {
	brake.NoticeUSD = d.dollarsOrOff(d.Brake.Notice, live.DefaultNotice, "brake", "notice_usd")
	brake.PromptUSD = d.dollarsOrOff(d.Brake.Prompt, 0, "brake", "prompt_usd")
	stops, isBool := d.Brake.Budgets.(bool)
	if !isBool && d.Brake.Budgets != nil {
		d.fail("must be true or false; the budgets themselves go under [budget]", "brake", "budgets")
	}
	brake.Budgets = stops
	return brake
}

// dollarsOrOff gives zero for false and for 0.
func (d *document) dollarsOrOff(value any, usual price.USD, key ...string) price.USD {
	switch {
	case value == nil:
		return usual
	case value == false, dollars(value) == 0:
		return 0
	case !isPositive(value):
		d.fail(notDollars+", or false to turn it off", key...)
	}
	return dollars(value)
}
