// Package config reads burn's optional settings file.
package config

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"math"
	"os"
	"slices"
	"time"

	"github.com/burn/burn/ledger/price"
)

// Config is the file's settings. A zero value means that the key is absent.
type Config struct {
	Ledger   string
	Host     string
	Zone     *time.Location
	Wait     time.Duration
	NoTitles bool
	Prices   []price.Override
}

type document struct {
	Ledger   string                `toml:"ledger"`
	Host     string                `toml:"host"`
	Timezone string                `toml:"timezone"`
	Wait     string                `toml:"wait"`
	Titles   *bool                 `toml:"titles"`
	Prices   map[string]modelPrice `toml:"prices"`
}

type modelPrice struct {
	SameAs       string   `toml:"same_as"`
	Input        *float64 `toml:"input"`
	Output       *float64 `toml:"output"`
	CacheRead    *float64 `toml:"cache_read"`
	CacheWrite   *float64 `toml:"cache_write"`
	CacheWrite1h *float64 `toml:"cache_write_1h"`
	Window       int64    `toml:"context_window"`
}

// Load reads the file at path. A missing file has no settings.
func Load(path string) (Config, error) {
	data, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return Config{}, nil
	} else if err != nil {
		return Config{}, fmt.Errorf("read settings: %w", err)
	}
	config, fault := parse(data)
	if fault != nil {
		return Config{}, fmt.Errorf("%s: %w", path, fault)
	}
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
	return config, fault
}

func (d *document) settings() (Config, *fault) {
	config := Config{Ledger: d.Ledger, Host: d.Host, NoTitles: d.Titles != nil && !*d.Titles}
	var err error
	if d.Timezone != "" {
		if config.Zone, err = time.LoadLocation(d.Timezone); err != nil {
			return Config{}, faultAt(`not a time zone; write one like "Europe/Berlin"`, "timezone")
		}
	}
	if d.Wait != "" {
		if config.Wait, err = time.ParseDuration(d.Wait); err != nil || config.Wait <= 0 {
			return Config{}, faultAt(`not a length of time; write one like "30s"`, "wait")
		}
	}
	for _, name := range slices.Sorted(maps.Keys(d.Prices)) {
		override, fault := d.Prices[name].override(name)
		if fault != nil {
			return Config{}, fault
		}
		config.Prices = append(config.Prices, override)
	}
	return config, nil
}

func (m modelPrice) override(name string) (price.Override, *fault) {
	override := price.Override{Name: name, SameAs: m.SameAs, Window: m.Window}
	rates := []*float64{m.Input, m.Output, m.CacheRead, m.CacheWrite, m.CacheWrite1h}
	for i, key := range []string{"input", "output", "cache_read", "cache_write", "cache_write_1h"} {
		switch rate := rates[i]; {
		case rate == nil:
		case m.SameAs != "":
			return override, faultAt("give either rates or same_as, not both", "prices", name, key)
		case *rate < 0 || math.IsNaN(*rate) || math.IsInf(*rate, 0):
			return override, faultAt("must be dollars per million tokens, zero or more", "prices", name, key)
		}
	}
	switch err := override.Check(); {
	case err != nil:
		return override, faultAt(err.Error(), "prices", name, "same_as")
	case m.Window < 0:
		return override, faultAt("must be a number of tokens", "prices", name, "context_window")
	case m.SameAs != "":
		return override, nil
	case m.Input == nil || m.Output == nil:
		return override, faultAt("needs both input and output, or same_as", "prices", name)
	}
	write := cmp.Or(m.CacheWrite, m.Input)
	override.Rates = price.Rates{
		Input: price.USD(*m.Input), Output: price.USD(*m.Output), CacheRead: price.USD(*cmp.Or(m.CacheRead, m.Input)),
		CacheWrite: price.USD(*write), CacheWrite1h: price.USD(*cmp.Or(m.CacheWrite1h, write)),
	}
	return override, nil
}
