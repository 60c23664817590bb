// Package config reads burn's optional settings file.
package config

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"time"

	"github.com/burn/burn/cli/internal/budget"
	"github.com/burn/burn/cli/internal/live"
	"github.com/burn/burn/cli/internal/period"
	"github.com/burn/burn/ledger/price"
	"github.com/burn/burn/ledger/words"
)

// Config is the file's settings. A zero value means that the key is absent.
type Config struct {
	Ledger   string
	Host     string
	Zone     *time.Location
	Wait     time.Duration
	NoTitles bool
	Prices   []price.Override
	// Tags has the folders that each tag names, as they were written.
	Tags map[string][]string
	// Stores has further places to read, as they were written.
	Stores []string

	// HoldOver is nil if it is not set, and infinite if no prompt is to be held.
	HoldOver *price.USD
	Segments []string
	Budgets  budget.Limits
	Brake    live.Brake

	Currency   words.Currency
	MonthStart period.MonthStart
	// Plans has the monthly price of each source's subscription.
	Plans map[string]price.USD
	// Billing is by agent, by provider, or by "agent/provider".
	Billing map[string]string

	// These place a mistake that is only found later.
	path string
	text []byte
}

type document struct {
	Ledger   string                `toml:"ledger"`
	Host     string                `toml:"host"`
	Timezone string                `toml:"timezone"`
	Wait     string                `toml:"wait"`
	Titles   *bool                 `toml:"titles"`
	Prices   map[string]modelPrice `toml:"prices"`
	Tags     map[string]any        `toml:"tags"`
	Stores   any                   `toml:"stores"`

	HoldOver any            `toml:"hold_over_usd"`
	Budget   map[string]any `toml:"budget"`
	Brake    struct {
		Notice  any `toml:"notice_usd"`
		Prompt  any `toml:"prompt_usd"`
		Budgets any `toml:"budgets"`
	} `toml:"brake"`
	Statusline struct {
		Segments []string `toml:"segments"`
	} `toml:"statusline"`

	Currency *struct {
		Code   string `toml:"code"`
		PerUSD any    `toml:"per_usd"`
	} `toml:"currency"`
	MonthStarts any            `toml:"month_starts"`
	Plans       map[string]any `toml:"plans"`
	Billing     map[string]any `toml:"billing"`

	// first is the first mistake in its values.
	first *fault
}

// fail notes a mistake. Reading goes on, but none of the settings will be used.
func (d *document) fail(cause string, key ...string) {
	d.first = cmp.Or(d.first, faultAt(cause, key...))
}

// Load reads the file at path. A missing file has no settings. With a mistake
// in the file, it gives the sound settings beside the error, so that a brake still holds.
func Load(path string) (Config, error) {
	data, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return Config{Brake: live.Brake{NoticeUSD: live.DefaultNotice}}, nil
	} else if err != nil {
		return Config{}, fmt.Errorf("read settings: %w", err)
	}
	config, fault := parse(data)
	if fault != nil {
		config, _ = parse(soundPart(data))
		return config, fmt.Errorf("%s: %w", path, fault)
	}
	config.path = path
	return config, nil
}

func parse(data []byte) (Config, *fault) {
	data = asUTF8(data)
	var doc document
	if fault := decode(data, &doc); fault != nil {
		return Config{}, fault
	}
	config, fault := doc.settings()
	if fault != nil {
		fault.line = lineOf(data, fault.key)
	}
	config.text = data
	return config, fault
}

func (d *document) settings() (Config, *fault) {
	config := Config{Ledger: d.Ledger, Host: d.Host, NoTitles: d.Titles != nil && !*d.Titles}
	if hasVariable(d.Ledger) {
		d.fail(`only ~ and $HOME are expanded, and only at the start; write a path like "~/burn/ledger.db"`, "ledger")
	}
	var err error
	if d.Timezone != "" {
		if config.Zone, err = time.LoadLocation(d.Timezone); err != nil {
			d.fail(`not a time zone; write one like "Europe/Berlin"`, "timezone")
		}
	}
	if d.Wait != "" {
		if config.Wait, err = time.ParseDuration(d.Wait); err != nil || config.Wait <= 0 {
			d.fail(`not a length of time; write one like "30s"`, "wait")
		}
	}
	config.Prices = d.prices()
	config.HoldOver = d.holdOver()
	config.Segments = d.segments()
	config.Budgets = d.budgets()
	config.Brake = d.brake()
	config.Plans = d.plans()
	config.Currency = d.currency()
	config.MonthStart = d.monthStart()
	config.Billing = d.billing()
	config.Stores = d.stores()
	config.Tags = d.tags()
	if d.first != nil {
		return Config{}, d.first
	}
	return config, nil
}
