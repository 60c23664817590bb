package config

import (
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/burn/burn/ledger/price"
	"github.com/burn/burn/reader"
)

const sound = "\ufeffwait = \"1m\"\r\ntitles = false\r\n[prices.\"a/b-1.5\"]\r\ninput = 1\r\noutput = 2.5\r\ncache_write = 3\r\ncache_write_1h = 4\r\n"

func TestAFileSavedOnWindows(t *testing.T) {
	config, fault := parse([]byte(sound))
	want := price.Override{Name: "a/b-1.5", Rates: price.Rates{Input: 1, Output: 2.5, CacheRead: 1, CacheWrite: 3, CacheWrite1h: 4}}
	if fault != nil || config.Wait != time.Minute || !config.NoTitles || config.Prices[0] != want {
		t.Errorf("got %+v, %v", config, fault)
	}
}

var mistakes = map[string]string{
	"[brake]\npromt_usd = 10":                                "line 2: brake.promt_usd: not a setting; [brake] has notice_usd",
	"[brake]\nprompt_usd = \"$10\"":                          "line 2: brake.prompt_usd: must be dollars above zero",
	"[brake]\nnotice_usd = -1":                               "line 2: brake.notice_usd: must be dollars above zero",
	"[brake]\nbudgets = 300":                                 "line 2: brake.budgets: must be true or false",
	"[budget.repos.shop]\nmonth = 1":                         "line 1: budget.repos: not a budget; those are day, week, month, repo",
	"[budget.billing.cash]\nmonth = 1":                       "line 1: budget.billing.cash: not one of api, plan",
	"[budget.repo.shop]\nmonthly = 1":                        "line 2: budget.repo.shop.monthly: not a period",
	"[budget.repo.shop]\nmonth = -1":                         "line 2: budget.repo.shop.month: must be dollars",
	"[budget.repo]\nshop = 1":                                "line 2: budget.repo.shop: needs a name and a period",
	"[budget.tag]\nmonth = 1":                                "line 2: budget.tag.month: needs a name and a period",
	"[budget]\nrepo = \"shop\"":                              "line 2: budget.repo: needs a name and a period",
	"[budget.host.mac.local]\nday = 1":                       "line 1: budget.host.mac.local: a name with a dot needs quotes",
	"\nmonth_starts = 32":                                    "line 2: month_starts: must be a day",
	"\ncurrency = { code = \"EUR\" }":                        "line 2: currency: write the currency",
	"\ncurrency = { code = \"€\", per_usd = 1 }":             "line 2: currency: write the currency",
	"[billing]\ncodex = \"cash\"":                            "line 2: billing.codex: must be",
	"\ntitle = false":                                        "line 2: title: not a setting",
	"\n\ntitles = \"no\"":                                    "line 3: titles: its value has the wrong type",
	"\nhost = desk":                                          "line 2: host: ",
	"\nwait = \"soon\"":                                      "line 2: wait: not a length of time",
	"host = \"a\"\nhost = \"b\"":                             "line 2: host: ",
	"[prices.m]\ninput = 1\noutput = -1":                     "line 3: prices.m.output: must be dollars",
	"[prices.m]\ninput = nan":                                "line 2: prices.m.input: must be dollars",
	"\n[prices.m]\ninput = 1":                                "line 2: prices.m: needs both",
	"[prices.m]\ninptu = 1":                                  "line 2: prices.m.inptu: not part of a price",
	"[prices.gpt-5.5]\ninput = 1":                            "line 1: prices.gpt-5.5: not part of a price",
	"[prices.m]":                                             "line 1: prices.m: needs both",
	"[prices.\"gpt-*\"]\ndiscount = 0.1":                     "line 1: prices.gpt-*: * stands only",
	"[prices.m]\ndiscount = 15":                              "line 2: prices.m.discount: must be a share",
	"[prices.m]\ndiscount = 0.1\ninput = 1":                  "line 3: prices.m.input: give either",
	"[prices.m]\nweb_search = -1":                            "line 2: prices.m.web_search: must be dollars",
	"[prices.m.long_context]\ninput = 1":                     "line 1: prices.m.long_context.above: must be the number",
	"[prices.m.long_context]\nabove = 1":                     "line 1: prices.m.long_context: needs both",
	"[prices.m.tiers.fast]\nmultiple = -2":                   "line 2: prices.m.tiers.fast.multiple: must be a multiple",
	"[prices.m.tiers.fast]\nmultiply = 2":                    "line 2: prices.m.tiers.fast.multiply: not part of a price",
	"[prices.M]\ndiscount = 0.1\n[prices.m]\ndiscount = 0.2": "line 3: prices.m: there is a price for this name already",
	"[prices.m]\nsame_as = \"gpt-5\"\ninput=1":               "line 3: prices.m.input: give either",
}

func TestAMistakeIsNamedWithItsLineAndKey(t *testing.T) {
	for text, want := range mistakes {
		if _, fault := parse([]byte(text)); fault == nil || !strings.HasPrefix(fault.Error(), want) {
			t.Errorf("%q: got %v, want %s", text, fault, want)
		}
	}
}

func TestAnUnknownModelIsNamedWithItsLine(t *testing.T) {
	config, _ := parse([]byte("[prices]\nm = { same_as = \"nothing\" }"))
	const want = `line 2: prices.m.same_as: the price table has no model "nothing"`
	if err := config.CheckPrices(price.Catalog{}.Check); err == nil || !strings.HasSuffix(err.Error(), want) {
		t.Errorf("got %v", err)
	}
}

func TestTiersAndLongContext(t *testing.T) {
	config, fault := parse([]byte(`[prices.claude-next]
input = 1
output = 10
web_search = 20
long_context = { above = 1000, input = 2, output = 20 }
tiers.fast = { input = 3, output = 30 }
tiers.flex.multiple = 0.5`))
	if fault != nil {
		t.Fatal(fault)
	}
	book := price.NewBook(config.Prices...)
	for tier, want := range map[string]price.USD{"": 4.02, "fast": 12.02, "flex": 2.02} {
		turn := reader.Turn{Model: "claude-next", Tier: tier, Usage: reader.Usage{CacheWrite: 1e6}, CacheWrite1h: 1e6, WebSearches: 1}
		if got := book.Quote(&turn).USD; got != want {
			t.Errorf("tier %q: got %v, want %v", tier, got, want)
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

func TestABrakeOutlivesAMistakeElsewhere(t *testing.T) {
	const brake = "[brake]\nnotice_usd = 0\nprompt_usd = 2\n"
	texts := []string{brake + "budgets = 300\n", brake + "[budget\nprompt_usd = 9", "stores = [\n1,\n]\n" + brake}
	for text := range mistakes {
		if !strings.Contains(text, "[brake]") {
			texts = append(texts, text+"\n"+brake)
		}
	}
	for _, text := range texts {
		config, fault := parse(soundPart([]byte(text)))
		if fault != nil || config.Brake.PromptUSD != 2 || config.Brake.NoticeUSD != 0 || len(config.Budgets) > 0 {
			t.Errorf("%q: got %+v, %v", text, config, fault)
		}
	}
}

func TestAMistypedSettingIsShownAllThatThereAre(t *testing.T) {
	_, fault := parse([]byte("x = 1"))
	for field := range reflect.TypeFor[document]().Fields() {
		if name := field.Tag.Get("toml"); !strings.Contains(fault.cause, " "+name) {
			t.Errorf("%s is not in %q", name, fault.cause)
		}
	}
}
