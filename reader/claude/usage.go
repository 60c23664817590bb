package claude

import (
	"cmp"
	"strconv"

	"github.com/burn/burn/reader"
	"github.com/burn/burn/reader/internal/jsonrec"
)

// usage is the provider's count of one call's tokens.
type usage struct {
	Input      jsonrec.Count `json:"input_tokens"`
	Output     jsonrec.Count `json:"output_tokens"`
	CacheRead  jsonrec.Count `json:"cache_read_input_tokens"`
	CacheWrite jsonrec.Count `json:"cache_creation_input_tokens"`
	Writes     struct {
		FiveMinutes int64 `json:"ephemeral_5m_input_tokens"`
		OneHour     int64 `json:"ephemeral_1h_input_tokens"`
	} `json:"cache_creation"`
	Details struct {
		Thinking int64 `json:"thinking_tokens"`
	} `json:"output_tokens_details"`
	ServerTools struct {
		WebSearches int64 `json:"web_search_requests"`
	} `json:"server_tool_use"`
	ServiceTier string `json:"service_tier"`
	Speed       string `json:"speed"`
	Region      string `json:"inference_geo"`

	// Iterations lists the calls made on the server, each with a Type and a Model.
	Iterations []usage `json:"iterations"`
	Type       string  `json:"type"`
	Model      string  `json:"model"`
}

// bill is what one call is charged for.
type bill struct {
	reader.Usage
	oneHour int64
	counts  jsonrec.Counts
}

// bill leaves the reasoning inside the output.
func (u *usage) bill() bill {
	var b bill
	b.Input = b.counts.Required("input_tokens", u.Input)
	b.Output = b.counts.Required("output_tokens", u.Output)
	b.CacheRead = b.counts.Optional("cache_read_input_tokens", u.CacheRead)
	b.CacheWrite = b.counts.Optional("cache_creation_input_tokens", u.CacheWrite)
	// A fork zeroes the total of a preserved row but not the split.
	if !u.CacheWrite.Valid {
		b.CacheWrite = max(0, u.Writes.FiveMinutes) + max(0, u.Writes.OneHour)
	}
	// A gateway that does not cache leaves these out, and so does one that does not say.
	if !u.CacheRead.Present || !u.CacheWrite.Present && b.CacheWrite == 0 {
		b.counts.Lacking = true
	}
	b.oneHour = max(0, min(u.Writes.OneHour, b.CacheWrite))
	return b
}

// attempt is a billed call that the server made on the way to its answer.
type attempt struct {
	bill
	suffix, model string
}

// calls splits the usage into the call that gave the answer and the others. The
// row's own counts add up the iterations of the model that answered, and leave
// out an advisor's and those of a model that declined.
func (u *usage) calls() (answer bill, others []attempt, err error) {
	answer = u.bill()
	last := -1
	for i := range u.Iterations {
		if u.Iterations[i].answers() {
			last = i
		}
	}
	if answer.Total() == 0 || len(u.Iterations) == 0 || len(u.Iterations) == 1 && last == 0 {
		return answer, nil, answer.Check()
	}
	var listed reader.Usage
	numbers := map[string]int{}
	for i := range u.Iterations {
		iteration := &u.Iterations[i]
		b, name := iteration.bill(), "advisor"
		if err := b.Check(); err != nil {
			return bill{}, nil, err
		}
		if iteration.answers() {
			listed.Add(b.Usage)
		}
		if iteration.Type != "advisor_message" {
			name = "attempt"
		}
		// A request that is declined before any output is not billed.
		free := b.Total() == 0 || b.Output == 0 && i < last && u.Iterations[last].Type == "fallback_message"
		if i != last && !free {
			numbers[name]++
			others = append(others, attempt{bill: b, suffix: "#" + name + strconv.Itoa(numbers[name]), model: iteration.Model})
		}
	}
	if last >= 0 {
		unlisted := answer.Beyond(listed)
		final := u.Iterations[last].bill()
		final.Add(unlisted)
		if u.Iterations[last].Writes == (usage{}).Writes {
			final.oneHour = min(answer.oneHour, final.CacheWrite)
		}
		answer.Usage = final.Usage
		answer.oneHour = final.oneHour
	}
	return answer, others, answer.Check()
}

func (u *usage) answers() bool { return u.Type == "message" || u.Type == "fallback_message" }

// fallbackModel names the model that answered in place of the one that was asked for, if one did.
func (u *usage) fallbackModel() (model string) {
	for i := range u.Iterations {
		if u.Iterations[i].Type == "fallback_message" {
			model = u.Iterations[i].Model
		}
	}
	return model
}

// charge sets the turn's counts and whatever else changes its price.
func (u *usage) charge(turn *reader.Turn, b bill) {
	b.Reasoning = max(0, min(b.Output, max(turn.Usage.Reasoning, u.Details.Thinking)))
	b.Output -= b.Reasoning
	turn.Usage = b.Usage
	turn.CacheWrite1h = b.oneHour
	turn.LacksCount = b.counts.Lacking
	turn.WebSearches = max(turn.WebSearches, u.ServerTools.WebSearches)
	turn.Tier = cmp.Or(unlessUsual(u.Speed), unlessUsual(u.ServiceTier), turn.Tier)
	turn.Region = cmp.Or(unlessUsual(u.Region), turn.Region)
}

// billOf is the inverse of charge.
func billOf(turn *reader.Turn) bill {
	return bill{Usage: turn.Usage.WithoutReasoning(), oneHour: turn.CacheWrite1h, counts: jsonrec.Counts{Lacking: turn.LacksCount}}
}

func unlessUsual(value string) string {
	if value == "standard" || value == "global" || value == "not_available" {
		return ""
	}
	return value
}
