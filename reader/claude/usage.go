package claude

import (
	"cmp"

	"github.com/burn/burn/reader"
)

// usage is the provider's count of one call's tokens.
type usage struct {
	Input      int64  `json:"input_tokens"`
	Output     int64  `json:"output_tokens"`
	CacheRead  int64  `json:"cache_read_input_tokens"`
	CacheWrite *int64 `json:"cache_creation_input_tokens"`
	Writes     struct {
		FiveMinutes int64 `json:"ephemeral_5m_input_tokens"`
		OneHour     int64 `json:"ephemeral_1h_input_tokens"`
	} `json:"cache_creation"`
	Details struct {
		Thinking int64 `json:"thinking_tokens"`
	} `json:"output_tokens_details"`
	ServiceTier string `json:"service_tier"`
	Speed       string `json:"speed"`

	// Iterations lists the calls made on the server, each with a Type and a Model.
	Iterations []usage `json:"iterations"`
	Type       string  `json:"type"`
	Model      string  `json:"model"`
}

// raise lifts the turn's counts to these, wherever these are larger. Older
// releases repeat a message's usage with an output count that grows.
func (u *usage) raise(turn *reader.Turn) error {
	// A fork zeroes the total of a preserved row but not the split.
	written := u.Writes.FiveMinutes + u.Writes.OneHour
	if u.CacheWrite != nil {
		written = *u.CacheWrite
	}
	stored := reader.Usage{Input: u.Input, Output: u.Output, Reasoning: u.Details.Thinking, CacheRead: u.CacheRead, CacheWrite: written}
	if err := stored.Check(); err != nil {
		return err
	}
	old := turn.Usage
	generated := max(old.Output+old.Reasoning, stored.Output)
	reasoning := min(generated, max(old.Reasoning, stored.Reasoning))
	turn.Usage = reader.Usage{
		Input: max(old.Input, stored.Input), Output: generated - reasoning, Reasoning: reasoning,
		CacheRead: max(old.CacheRead, stored.CacheRead), CacheWrite: max(old.CacheWrite, written),
	}
	turn.CacheWrite1h = max(turn.CacheWrite1h, min(u.Writes.OneHour, written))
	turn.Tier = cmp.Or(unlessStandard(u.Speed), unlessStandard(u.ServiceTier), turn.Tier)
	return nil
}

func unlessStandard(tier string) string {
	if tier == "standard" {
		return ""
	}
	return tier
}
