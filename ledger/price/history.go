package price

import (
	_ "embed"
	"hash/crc32"
	"slices"
	"strings"
	"sync"

	"github.com/goccy/go-json"
)

// historyText is written by `make prices`: a line of JSON, then rows. See NOTICE.
//
//go:embed history.tsv
var historyText string

// historyTable is genai-prices' dated rates, with the corrections.
type historyTable struct {
	Version   string     `json:"version"`
	Providers []provider `json:"providers"`

	rows rows
}

type provider struct {
	// ID is models.dev's name for the provider, and Alias genai-prices' if that differs.
	ID    string `json:"id"`
	Alias string `json:"alias"`
	// Keywords are parts of the names by which agents know the provider.
	Keywords []string `json:"keywords"`
	Resells  []string `json:"resells"`
	// Maker means that some models go by this provider's own names.
	Maker bool `json:"maker"`
	// Search is its fee for a thousand web searches, if it has but one.
	Search USD `json:"search"`
}

var history = sync.OnceValue(func() *historyTable {
	heading, body, _ := strings.Cut(historyText, "\n")
	table := &historyTable{rows: rows(body)}
	mustDecode(heading, table)
	return table
})

var historyChecksum = sync.OnceValue(func() uint32 { return crc32.ChecksumIEEE([]byte(historyText)) })

func mustDecode(text string, v any) {
	if err := json.Unmarshal([]byte(text), v); err != nil {
		panic("the embedded price table does not decode: " + err.Error())
	}
}

// provider finds one by its name, or else by a keyword in that. It may be the zero provider.
func (h *historyTable) provider(name string) provider {
	at := slices.IndexFunc(h.Providers, func(p provider) bool { return p.isNamed(name) })
	if at < 0 {
		at = slices.IndexFunc(h.Providers, func(p provider) bool {
			return slices.ContainsFunc(p.Keywords, func(keyword string) bool { return strings.Contains(name, keyword) })
		})
	}
	if at < 0 {
		return provider{}
	}
	return h.Providers[at]
}

func (p provider) isNamed(name string) bool { return name != "" && (name == p.ID || name == p.Alias) }

// model also gives the model's main name, which is empty if the table lacks it.
// An alias may be of a model that only the catalog has.
func (h *historyTable) model(provider, name string) (model, string) {
	texts := h.rows.lookUp(provider, name)
	if len(texts) == 0 {
		return model{}, ""
	}
	var row struct {
		model
		As string `json:"as"`
	}
	mustDecode(texts[0], &row)
	if row.As == "" {
		return row.model, name
	}
	found, _ := h.model(provider, row.As)
	return found, row.As
}
