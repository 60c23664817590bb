package config

import (
	"maps"
	"slices"
	"strings"

	"github.com/burn/burn/cli/internal/budget"
	"github.com/burn/burn/ledger/profile"
)

// budgets reads [budget], and the tables below it such as [budget.repo.shop].
func (d *document) budgets() budget.Limits {
	names := slices.Concat(budget.Periods, profile.Names(budget.Dimensions))
	for _, key := range slices.Sorted(maps.Keys(d.Budget)) {
		if !slices.Contains(names, key) {
			d.fail("not a budget; those are "+strings.Join(names, ", "), "budget", key)
		}
	}
	limits := d.periods(budget.Scope{}, d.Budget, "budget")
	for _, dimension := range budget.Dimensions {
		scopes, isTable := d.Budget[dimension.Name].(map[string]any)
		if !isTable && d.Budget[dimension.Name] != nil {
			d.fail(needsPeriod(dimension, "NAME"), "budget", dimension.Name)
		}
		for _, value := range slices.Sorted(maps.Keys(scopes)) {
			limits = append(limits, d.scope(budget.Scope{Dimension: dimension, Value: value}, scopes[value])...)
		}
	}
	return limits
}

func needsPeriod(d *profile.Dimension, value string) string {
	return "needs a name and a period, such as month = 300 under [budget." + d.Name + "." + value + "]"
}

func (d *document) scope(scope budget.Scope, entry any) budget.Limits {
	key := []string{"budget", scope.Dimension.Name, scope.Value}
	periods, _ := entry.(map[string]any)
	switch {
	case slices.Contains(budget.Periods, scope.Value) && len(periods) == 0, strings.TrimSpace(scope.Value) == "":
		d.fail(needsPeriod(scope.Dimension, "NAME"), key...)
	case len(periods) == 0:
		d.fail(needsPeriod(scope.Dimension, scope.Value), key...)
	case scope.Dimension.Choices != nil && !slices.Contains(scope.Dimension.Choices, scope.Value):
		d.fail("not one of "+strings.Join(scope.Dimension.Choices, ", "), key...)
	}
	for _, name := range slices.Sorted(maps.Keys(periods)) {
		if _, isTable := periods[name].(map[string]any); isTable {
			d.fail(`a name with a dot needs quotes, as in [budget.host."mac.local"]`, append(key, name)...)
		}
		if !slices.Contains(budget.Periods, name) {
			d.fail("not a period; those are "+strings.Join(budget.Periods, ", "), append(key, name)...)
		}
	}
	return d.periods(scope, periods, key...)
}

func (d *document) periods(scope budget.Scope, table map[string]any, key ...string) (limits budget.Limits) {
	for _, name := range budget.Periods {
		amount, isSet := table[name]
		if !isSet {
			continue
		}
		if !isPositive(amount) {
			d.fail(notDollars, append(key, name)...)
		}
		limits = append(limits, budget.Limit{Scope: scope, Period: name, USD: dollars(amount)})
	}
	return limits
}
