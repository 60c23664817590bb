package config

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/burn/burn/ledger/price"
)

// maxRate keeps every cost finite. It is far above any price on sale.
const maxRate = 1e9

type modelPrice struct {
	rates
	SameAs      string          `toml:"same_as"`
	Discount    *float64        `toml:"discount"`
	Window      int64           `toml:"context_window"`
	WebSearch   *float64        `toml:"web_search"`
	LongContext *longContext    `toml:"long_context"`
	Tiers       map[string]tier `toml:"tiers"`
}

type rates struct {
	Input        *float64 `toml:"input"`
	Output       *float64 `toml:"output"`
	CacheRead    *float64 `toml:"cache_read"`
	CacheWrite   *float64 `toml:"cache_write"`
	CacheWrite1h *float64 `toml:"cache_write_1h"`
}

type longContext struct {
	rates
	Above int64 `toml:"above"`
}

type tier struct {
	rates
	Multiple *float64 `toml:"multiple"`
}

var rateKeys = []string{"input", "output", "cache_read", "cache_write", "cache_write_1h"}

func notPartOfAPrice(key []string) string {
	listed := "not part of a price; that has " + strings.Join(rateKeys, ", ")
	switch {
	case len(key) > 3 && key[2] == "long_context":
		return listed + " and above"
	case len(key) > 3 && key[2] == "tiers":
		return listed + ", or multiple"
	}
	return listed + ", web_search, long_context, tiers, context_window, discount or same_as" +
		` (quote a model's name if it has a dot: [prices."gpt-5.5"])`
}

// CheckPrices drops the overrides whose same_as check finds wrong, and places the first
// mistake. Load cannot tell, since the ledger that it names has prices beside it.
func (c *Config) CheckPrices(check func(price.Override) error) (first error) {
	var sound []price.Override
	for _, override := range c.Prices {
		if err := check(override); err == nil {
			sound = append(sound, override)
		} else if first == nil {
			fault := faultAt(err.Error(), "prices", override.Name, "same_as")
			fault.line = lineOf(c.text, fault.key)
			first = fmt.Errorf("%s: %w", c.path, fault)
		}
	}
	c.Prices = sound
	return first
}

func (d *document) prices() (overrides []price.Override) {
	for _, name := range slices.Sorted(maps.Keys(d.Prices)) {
		m := d.Prices[name]
		fault := m.check(name)
		if slices.ContainsFunc(overrides, func(other price.Override) bool { return strings.EqualFold(other.Name, name) }) {
			fault = faultAt("there is a price for this name already, in another letter case")
		}
		override := price.Override{Name: name, SameAs: m.SameAs, Window: m.Window}
		if fault == nil {
			override.Terms, fault = m.terms()
		}
		if fault != nil {
			d.fail(fault.cause, append([]string{"prices", name}, fault.key...)...)
		}
		if m.Discount != nil {
			override.Discount = *m.Discount
		}
		m.CacheRead = cmp.Or(m.CacheRead, m.Input)
		override.Rates = m.amounts()
		overrides = append(overrides, override)
	}
	return overrides
}

// check gives faults whose keys start below the model's name.
func (m modelPrice) check(name string) *fault {
	stated := m.firstKey()
	switch {
	case strings.Contains(strings.TrimSuffix(name, "/*"), "*") && name != "*":
		return faultAt(`* stands only for a whole model: "anthropic/*" or "*"`)
	case stated != "" && m.SameAs != "":
		return faultAt("give either rates or same_as, not both", stated)
	case stated != "" && m.Discount != nil:
		return faultAt("give either rates or a discount, not both", stated)
	case m.Discount != nil && !(*m.Discount > 0 && *m.Discount < 1):
		return faultAt("must be a share between 0 and 1: 0.15 takes 15% off", "discount")
	case m.Window < 0:
		return faultAt("must be a number of tokens", "context_window")
	case m.WebSearch != nil && !isAmount(*m.WebSearch):
		return faultAt("must be dollars for a thousand searches, zero or more", "web_search")
	case stated != "":
		return m.rates.check()
	case m.SameAs == "" && m.Discount == nil && m.Window == 0 && !m.hasTerms():
		return faultAt("needs both input and output, or same_as, or a discount")
	}
	return nil
}

func (m modelPrice) hasTerms() bool {
	return m.WebSearch != nil || m.LongContext != nil || len(m.Tiers) > 0
}

func (m modelPrice) terms() (*price.Terms, *fault) {
	if !m.hasTerms() {
		return nil, nil
	}
	terms := &price.Terms{TierMultiples: map[string]float64{}, TierRates: map[string]price.Rates{}}
	if m.WebSearch != nil {
		terms.WebSearch = new(price.USD(*m.WebSearch))
	}
	if long := m.LongContext; long != nil {
		if long.Above <= 0 {
			return nil, faultAt("must be the number of tokens above which these rates apply", "long_context", "above")
		}
		if fault := long.check("long_context"); fault != nil {
			return nil, fault
		}
		terms.LongAbove = long.Above
		terms.LongContext = long.amounts()
	}
	for _, name := range slices.Sorted(maps.Keys(m.Tiers)) {
		tier := m.Tiers[name]
		if fault := tier.check(name, m.rates); fault != nil {
			return nil, fault
		}
		if tier.Multiple != nil {
			terms.TierMultiples[name] = *tier.Multiple
		} else {
			terms.TierRates[name] = tier.amounts()
		}
	}
	return terms, nil
}

func (t tier) check(name string, standard rates) *fault {
	stated := t.firstKey()
	switch {
	case t.Multiple != nil && stated != "":
		return faultAt("give either rates or a multiple, not both", "tiers", name, stated)
	case t.Multiple != nil && !isAmount(*t.Multiple):
		return faultAt("must be a multiple of the standard rates, such as 2", "tiers", name, "multiple")
	case t.Multiple != nil:
		return nil
	case stated == "":
		return faultAt("needs both input and output, or a multiple", "tiers", name)
	case standard.Input != nil && min(*standard.Input, *standard.Output) == 0:
		return faultAt("a tier can have rates only where the standard ones are above zero", "tiers", name)
	}
	return t.rates.check("tiers", name)
}

func (r rates) all() []*float64 {
	return []*float64{r.Input, r.Output, r.CacheRead, r.CacheWrite, r.CacheWrite1h}
}

// firstKey names the first rate that is stated, if any is.
func (r rates) firstKey() string {
	for i, rate := range r.all() {
		if rate != nil {
			return rateKeys[i]
		}
	}
	return ""
}

func (r rates) check(key ...string) *fault {
	for i, rate := range r.all() {
		if rate != nil && !isAmount(*rate) {
			return faultAt("must be dollars per million tokens, zero or more", append(key, rateKeys[i])...)
		}
	}
	if r.Input == nil || r.Output == nil {
		return faultAt("needs both input and output", key...)
	}
	return nil
}

func isAmount(value float64) bool { return value >= 0 && value <= maxRate }

// amounts are unknown where they are not stated.
func (r rates) amounts() price.Rates {
	amount := func(rate *float64) price.USD {
		if rate == nil {
			return price.Unknown()
		}
		return price.USD(*rate)
	}
	return price.Rates{
		Input: amount(r.Input), Output: amount(r.Output), CacheRead: amount(r.CacheRead),
		CacheWrite: amount(r.CacheWrite), CacheWrite1h: amount(r.CacheWrite1h),
	}
}
