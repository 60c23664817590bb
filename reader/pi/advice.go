package pi

import (
	"cmp"
	"fmt"

	"github.com/burn/burn/reader"
	"github.com/burn/burn/reader/internal/advice"
)

// defaultReserve is how far short of its window pi compacts.
const defaultReserve = 16_384

var adviceTable = advice.Table{
	Name: "pi", Locate: locate,
	InstructionFile: "AGENTS.md", Compact: "/compact", NewSession: "/new", SwitchModel: "/model", Tune: tune,
	Settings: advice.Settings{
		reader.LongCache:  cacheRetention("long"),
		reader.ShortCache: cacheRetention(nil),
		reader.DropServer: dropServer,
	},
	Accepted: func(use reader.ModelUse, _ string) []string { return advice.With(use, "anthropic", "claude-haiku-4-5") },
}

// cacheRetention is for Anthropic only: what other providers are sent differs.
func cacheRetention(value any) func(reader.Change, *advice.Agent) reader.Setting {
	return func(want reader.Change, _ *advice.Agent) reader.Setting {
		if want.Provider != "anthropic" {
			return reader.Setting{}
		}
		return advice.Edits("", advice.Variable("PI_CACHE_RETENTION", value))
	}
}

// tune sets the window, not the reserve. pi's window for a model is often far
// below the listed one and is not in its logs, and a reserve that exceeds it
// makes pi compact after every reply. It has no summary model to offer.
func tune(want reader.Tuning, on *advice.Agent) reader.Setting {
	reserve := cmp.Or(int64(on.Number("compaction", "reserveTokens")), defaultReserve)
	window := want.Threshold + reserve
	if want.SummaryModel != "" || want.Threshold <= 0 || want.Window > 0 && window > want.Window {
		return reader.Setting{}
	}
	on.Files = beside(on, "models.json")
	key := []string{"providers", want.Provider, "modelOverrides", want.Model, "contextWindow"}
	note := fmt.Sprintf("pi 0.86 and later compact %d tokens short of this window: that gap is compaction.reserveTokens in settings.json.", reserve)
	setting := advice.Edits(note, on.AtMost(window, key...))
	if own := int64(on.Number(key...)); on.Raising && own > 0 && own < window {
		setting = advice.ByHand(setting, advice.RaisesOwnLimit)
	}
	return setting
}

func dropServer(want reader.Change, on *advice.Agent) reader.Setting {
	on.Files = beside(on, "mcp.json")
	on.Files.Strict = true
	return on.TurnOff(want.Server, "mcpServers", "Add it to the server's entry.")
}

func locate(on *advice.Agent) reader.Files {
	return advice.OneFile(on.Folder("PI_CODING_AGENT_DIR", ".pi/agent"), "settings.json")
}

func beside(on *advice.Agent, name string) *reader.Files {
	return new(advice.OneFile(on.Files.Folders[0], name))
}
