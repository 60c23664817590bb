package waste

import (
	"fmt"
	"strings"

	"github.com/burn/burn/ledger/replay"
	"github.com/burn/burn/ledger/words"
	"github.com/burn/burn/reader"
)

// CapAction says what a cap does.
func CapAction() string { return "Cap tool results at " + words.Round(replay.Cap) + " tokens" }

// CapOf gives the one cap that is offered for a release, or the zero Cap.
func CapOf(adviser reader.Adviser, release string) reader.Cap {
	if adviser == nil {
		return reader.Cap{}
	}
	return adviser.Cap(replay.Cap, release)
}

// capRemedy words that cap as the remedy for a large result, or is "" if it would not cut that result.
func capRemedy(adviser reader.Adviser, result reader.ToolResult, release string) string {
	limit := CapOf(adviser, release)
	if limit.Cut == nil || limit.Cut(result) == 0 {
		return ""
	}
	oneLine := strings.Join(strings.Fields(limit.Setting.Text), " ")
	return fmt.Sprintf("%s with `%s` in %s. %s", CapAction(), oneLine, limit.Setting.File, limit.Setting.Note)
}
