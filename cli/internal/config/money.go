package config

import (
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/burn/burn/cli/internal/agents"
	"github.com/burn/burn/cli/internal/period"
	"github.com/burn/burn/ledger/price"
	"github.com/burn/burn/ledger/profile"
	"github.com/burn/burn/ledger/words"
)

const notDollars = "must be dollars above zero, such as 20 or 7.5"

func dollars(value any) price.USD {
	switch number := value.(type) {
	case int64:
		return price.USD(number)
	case float64:
		return price.USD(number)
	}
	return price.Unknown()
}

func isPositive(value any) bool { return dollars(value).Known() && dollars(value) > 0 }

func (d *document) currency() words.Currency {
	if d.Currency == nil {
		return words.Currency{}
	}
	c := words.Currency{Code: strings.ToUpper(d.Currency.Code), PerUSD: float64(dollars(d.Currency.PerUSD))}
	isCode := regexp.MustCompile(`^[A-Z]{3}$`).MatchString(c.Code)
	if !isCode || !isPositive(c.PerUSD) || c.Code == "USD" && c.PerUSD != 1 {
		d.fail(`write the currency, and how much of it a dollar buys: { code = "EUR", per_usd = 0.92 }`, "currency")
	}
	return c
}

func (d *document) monthStart() period.MonthStart {
	day, _ := d.MonthStarts.(int64)
	if d.MonthStarts != nil && (day < 1 || day > 31) {
		d.fail("must be a day of the month, from 1 to 31", "month_starts")
	}
	return period.MonthStart(day)
}

func (d *document) plans() map[string]price.USD {
	plans := map[string]price.USD{}
	for _, name := range slices.Sorted(maps.Keys(d.Plans)) {
		source := agents.Source(strings.ToLower(name))
		if source == "" {
			d.fail("not an agent; those are "+strings.Join(agents.Names(), ", "), "plans", name)
		}
		if !isPositive(d.Plans[name]) {
			d.fail(notDollars, "plans", name)
		}
		plans[source] = dollars(d.Plans[name])
	}
	return plans
}

func (d *document) billing() map[string]string {
	billings := map[string]string{}
	for _, name := range slices.Sorted(maps.Keys(d.Billing)) {
		billing, _ := d.Billing[name].(string)
		if !slices.Contains(profile.Billings, strings.ToLower(billing)) {
			d.fail(`must be "api", "plan" or "free"`, "billing", name)
		}
		first, provider, both := strings.Cut(strings.ToLower(name), "/")
		source := agents.Source(first)
		switch {
		case both && source == "":
			d.fail("does not begin with an agent; those are "+strings.Join(agents.Names(), ", "), "billing", name)
		case both:
			first = source + "/" + provider
		case source != "":
			first = source
		}
		billings[first] = strings.ToLower(billing)
	}
	return billings
}
