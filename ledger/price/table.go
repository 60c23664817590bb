package price

import (
	_ "embed"
	"iter"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/goccy/go-json"

	"github.com/burn/burn/reader"
)

// tableJSON is written by `make prices`. See NOTICE.
//
//go:embed table.json
var tableJSON []byte

type priceTable struct {
	Version   string      `json:"version"`
	Providers []*provider `json:"providers"`
}

type provider struct {
	ID string `json:"id"`
	// Keywords are parts of the names by which agents know the provider.
	Keywords []string `json:"keywords"`
	Resells  []string `json:"resells"`
	Maker    bool     `json:"maker"`
	// Models are decoded on first use; most ledgers need two providers of fifty.
	Models json.RawMessage `json:"models"`

	decode sync.Once
	byName map[string]*model
}

type model struct {
	Names   []string `json:"names"`
	Window  int64    `json:"window"`
	Periods []period `json:"periods"`
}

type period struct {
	From reader.Millis `json:"from"`
	// Daily, if set, is the start and end of a time of day in UTC.
	Daily []reader.Millis `json:"daily"`
	Tier  string          `json:"tier"`
	Bands []band          `json:"bands"`
}

// band is the rates for prompts above a size.
type band struct {
	above int64
	Rates
}

// UnmarshalJSON reads the size, then the five rates.
func (b *band) UnmarshalJSON(data []byte) error {
	var row [6]USD
	err := json.Unmarshal(data, &row)
	*b = band{int64(row[0]), Rates{row[1], row[2], row[3], row[4], row[5]}}
	return err
}

var table = sync.OnceValue(func() *priceTable {
	var t priceTable
	mustDecode(tableJSON, &t)
	return &t
})

func mustDecode(data []byte, v any) {
	if err := json.Unmarshal(data, v); err != nil {
		panic("the embedded price table does not decode: " + err.Error())
	}
}

// TableSource names the release of the data in the embedded table.
func TableSource() string { return "genai-prices " + table().Version }

// offered finds a model among those that a provider sells.
func (t *priceTable) offered(providerName, modelName string) *model {
	seller := t.provider(strings.ToLower(providerName))
	if seller == nil {
		return nil
	}
	found := seller.find(modelName)
	for i := 0; found == nil && i < len(seller.Resells); i++ {
		found = t.provider(seller.Resells[i]).find(modelName)
	}
	return found
}

// made finds a model at its maker's, trying the largest makers first.
func (t *priceTable) made(modelName string) *model {
	for _, id := range []string{"anthropic", "openai", "google", "x-ai", "deepseek", "moonshotai", "zai"} {
		if found := t.provider(id).find(modelName); found != nil {
			return found
		}
	}
	for _, p := range t.Providers {
		if !p.Maker {
			continue
		}
		if found := p.find(modelName); found != nil {
			return found
		}
	}
	return nil
}

func (t *priceTable) provider(name string) *provider {
	at := slices.IndexFunc(t.Providers, func(p *provider) bool { return p.ID == name })
	if at < 0 {
		at = slices.IndexFunc(t.Providers, func(p *provider) bool {
			return slices.ContainsFunc(p.Keywords, func(keyword string) bool { return strings.Contains(name, keyword) })
		})
	}
	if at < 0 {
		return nil
	}
	return t.Providers[at]
}

func (p *provider) find(modelName string) *model {
	if p == nil {
		return nil
	}
	p.decode.Do(func() {
		var models []*model
		mustDecode(p.Models, &models)
		p.byName = map[string]*model{}
		for _, m := range models {
			for _, name := range m.Names {
				p.byName[name] = m
			}
		}
	})
	for _, name := range spellings(modelName) {
		if found := p.byName[name]; found != nil {
			return found
		}
	}
	return nil
}

// What may surround a model's name without making it another model: a vendor or
// region before it; a date, a deployment's version or "latest" after it.
var (
	prefix = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^([^/]*/|[a-z-]+\.)`) })
	suffix = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`([-@]20\d\d-?\d\d-?\d\d|-v\d:\d|[-@](latest|default)|\[1m\])$`)
	})
)

// spellings lists the names to try, the most specific first.
func spellings(name string) []string {
	var names []string
	for start := range trimmings(strings.ToLower(strings.TrimSpace(name)), prefix()) {
		names = slices.AppendSeq(names, trimmings(start, suffix()))
	}
	return names
}

func trimmings(name string, affix *regexp.Regexp) iter.Seq[string] {
	return func(yield func(string) bool) {
		for yield(name) && affix.MatchString(name) {
			name = affix.ReplaceAllString(name, "")
		}
	}
}

var unknownRates = Rates{}.times(Unknown())

// rates are unknown for a nil model.
func (m *model) rates(turn *reader.Turn) *Rates {
	if m == nil {
		return &unknownRates
	}
	period := &m.Periods[0]
	for i := range m.Periods {
		if m.Periods[i].covers(turn) {
			period = &m.Periods[i]
		}
	}
	b := &period.Bands[0]
	for i := range period.Bands {
		if turn.Usage.Context() > period.Bands[i].above {
			b = &period.Bands[i]
		}
	}
	return &b.Rates
}

func (p *period) covers(turn *reader.Turn) bool {
	if turn.Time < p.From || p.Tier != "" && p.Tier != turn.Tier {
		return false
	}
	if len(p.Daily) != 2 {
		return true
	}
	const day = 24 * 60 * 60 * 1000
	start, end := p.Daily[0], p.Daily[1]
	return (turn.Time-start+day)%day < (end-start+day)%day
}
