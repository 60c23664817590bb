package occonfig

import (
	"cmp"
	"fmt"
	"path/filepath"
	"sync"

	"github.com/burn/burn/reader"
	"github.com/burn/burn/reader/internal/advice"
	"github.com/burn/burn/reader/internal/files"
	"github.com/burn/burn/reader/internal/jsonrec"
)

const (
	// OutputCap is the most output that is asked for, whatever the model allows.
	OutputCap = 32_000
	// reserve is the most that is kept free of limit.input by default.
	reserve = 20_000
)

// Limit says how to give a model the window that stands in for a threshold.
type Limit struct {
	// Product is as for [Locate].
	Product string
	// Context is the context limit; zero means the threshold and a whole reply.
	Context int64
	// NoInput is for a release that takes no input limit.
	NoInput bool

	// The rest is for OpenCode 2. Input is the input limit, and Threshold gives the size at which a window compacts.
	Input     int64
	Threshold func(window int64) int64
	// Native puts the limit under its own key, where it needs no output limit.
	Native bool
}

// Tune gives the limit for a threshold, and the model for summaries.
func Tune(want reader.Tuning, on *advice.Agent, limit Limit) reader.Setting {
	var setting reader.Setting
	if want.Threshold > 0 {
		setting = limit.setting(want, on)
	}
	if want.SummaryModel != "" {
		setting.Edits = append(setting.Edits, advice.Set(want.SummaryModel, "agent", "compaction", "model"))
	}
	if Edits("", setting.Edits...).Edits == nil {
		return reader.Setting{}
	}
	return setting
}

// window is a model's limits in tokens; zero is one that is not set.
type window struct{ context, output, input int64 }

func (l Limit) setting(want reader.Tuning, on *advice.Agent) reader.Setting {
	key := func(name string) []string {
		if l.Native {
			return []string{"providers", want.Provider, "models", want.Model, "limit", name}
		}
		return []string{"provider", want.Provider, "models", want.Model, "limit", name}
	}
	number := func(name string) int64 { return int64(on.Number(key(name)...)) }
	own := window{number("context"), number("output"), number("input")}
	output, setting := l.output(want, on, own.output)
	setting.Rivals = []reader.SettingEdit{advice.Set(false, "compaction", "auto")}

	kept := min(reserve, output)
	if on.Value("compaction", "reserved") != nil {
		kept = int64(on.Number("compaction", "reserved"))
	}
	wanted := window{context: cmp.Or(l.Context, want.Threshold+min(output, OutputCap)), output: output}
	if !l.NoInput {
		wanted.input = cmp.Or(l.Input, want.Threshold+kept)
	}
	switch ownThreshold := l.thresholdOf(own, kept); {
	case own.context == 0 && own.input == 0:
	case !on.Raising && ownThreshold <= want.Threshold, on.Raising && ownThreshold >= want.Threshold:
		wanted = own
	case on.Raising && own.context > 0 && wanted.context > own.context:
		setting = advice.ByHand(setting, advice.RaisesOwnLimit)
	case own.context > 0:
		wanted.context = min(wanted.context, own.context)
	}

	add := func(name string, tokens int64) {
		if tokens > 0 {
			setting.Edits = append(setting.Edits, reader.SettingEdit{Key: key(name), Value: tokens, Required: name != "input"})
		}
	}
	add("context", wanted.context)
	add("output", wanted.output)
	add("input", wanted.input)
	return setting
}

// output gives the output limit to state, if one is needed, and a setting with the note that goes with it.
func (l Limit) output(want reader.Tuning, on *advice.Agent, own int64) (int64, reader.Setting) {
	const note = "This changes the model's window."
	if l.Native {
		return 0, advice.Edits(note)
	}
	output := cmp.Or(own, listedOutput(on, l.Product, want.Provider, want.Model))
	switch {
	case output == 0:
		why := fmt.Sprintf("It must state the model's output limit, which burn could not find. If that is under %d, lower output and context by the difference.", OutputCap)
		return OutputCap, advice.ByHand(advice.Edits(note), why)
	case own == 0 && l.Threshold != nil: // OpenCode 2 would ask for more
		return output, advice.Edits(fmt.Sprintf("%s It also limits replies to %d tokens.", note, output))
	}
	return output, advice.Edits(note)
}

// thresholdOf gives the size at which a model with these limits compacts.
func (l Limit) thresholdOf(w window, kept int64) int64 {
	switch {
	case l.Threshold != nil:
		return l.Threshold(min(cmp.Or(w.input, w.context), cmp.Or(w.context, w.input)))
	case w.input > 0:
		return w.input - kept
	}
	return w.context - min(w.output, OutputCap)
}

// roomy matches models that allow OutputCap or more, from their own makers.
var roomy = reader.Pattern(`^(anthropic/claude-[a-z]+-[4-9]|openai/gpt-[56](\.\d+)?(-(codex|mini|nano|pro|max|sol|terra|luna|astra))*$)`)

// modelLists has a function that reads each list once: they run to megabytes.
var modelLists sync.Map

type modelList map[string]struct {
	Models map[string]struct {
		Limit struct {
			Output float64 `json:"output"`
		} `json:"limit"`
	} `json:"models"`
}

// listedOutput gives the output that the agent asks a model for, or zero if that is not known.
// The schema demands it beside a context limit, and a provider refuses a call that asks for too much.
func listedOutput(on *advice.Agent, product, provider, model string) int64 {
	if roomy().MatchString(provider + "/" + model) {
		return OutputCap
	}
	path := filepath.Join(on.Folder("XDG_CACHE_HOME", ".cache"), product, "models.json")
	read, _ := modelLists.LoadOrStore(path, sync.OnceValue(func() (list modelList) {
		data, _ := files.ReadSmall(path) // without it, nothing is known
		_ = jsonrec.Decode(data, &list)
		return list
	}))
	list := read.(func() modelList)()
	return int64(min(max(0, list[provider].Models[model].Limit.Output), OutputCap))
}
