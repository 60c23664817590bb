package config

import (
	"strings"
	"testing"
	"time"

	"github.com/burn/burn/ledger/price"
)

const sound = "\ufeffwait = \"1m\"\r\ntitles = false\r\n[prices.\"a/b-1.5\"]\r\ninput = 1\r\noutput = 2.5\r\ncache_write = 3\r\n"

func TestAFileSavedOnWindows(t *testing.T) {
	config, fault := parse([]byte(sound))
	want := price.Override{Name: "a/b-1.5", Rates: price.Rates{Input: 1, Output: 2.5, CacheRead: 1, CacheWrite: 3, CacheWrite1h: 3}}
	if fault != nil || config.Wait != time.Minute || !config.NoTitles || config.Prices[0] != want {
		t.Errorf("got %+v, %v", config, fault)
	}
}

var mistakes = map[string]string{
	"\ntitle = false":                          "line 2: title: not a setting",
	"\n\ntitles = \"no\"":                      "line 3: titles: its value has the wrong type",
	"\nhost = desk":                            "line 2: host: ",
	"\nwait = \"soon\"":                        "line 2: wait: not a length of time",
	"host = \"a\"\nhost = \"b\"":               "line 2: host: ",
	"[prices.m]\ninput = 1\noutput = -1":       "line 3: prices.m.output: must be dollars",
	"[prices.m]\ninput = nan":                  "line 2: prices.m.input: must be dollars",
	"\n[prices.m]\ninput = 1":                  "line 2: prices.m: needs both",
	"[prices.m]\ninptu = 1":                    "line 2: prices.m.inptu: not part of a price",
	"[prices.gpt-5.5]\ninput = 1":              "line 1: prices.gpt-5.5: not part of a price",
	"[prices]\nm = { same_as = \"nothing\" }":  `line 2: prices.m.same_as: the price table has no model "nothing"`,
	"[prices.m]\nsame_as = \"gpt-5\"\ninput=1": "line 3: prices.m.input: give either",
}

func TestAMistakeIsNamedWithItsLineAndKey(t *testing.T) {
	for text, want := range mistakes {
		if _, fault := parse([]byte(text)); fault == nil || !strings.HasPrefix(fault.Error(), want) {
			t.Errorf("%q: got %v, want %s", text, fault, want)
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add(sound)
	for text := range mistakes {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if _, fault := parse([]byte(text)); fault != nil && (fault.line < 1 || fault.line > len(text)+1) {
			t.Errorf("got %v", fault)
		}
	})
}
