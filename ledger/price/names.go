package price

import (
	"iter"
	"regexp"
	"slices"
	"strings"

	"github.com/burn/burn/reader"
)

func normal(name string) string { return strings.ToLower(strings.TrimSpace(name)) }

// What may surround a model's name without making it another model: a vendor or
// region before it; a date, a deployment's version or "latest" after it.
var (
	prefix = reader.Pattern(`^([^/]*/|[a-z-]+\.)`)
	suffix = reader.Pattern(`([-@]20\d\d-?\d\d-?\d\d|-v\d:\d|[-@](latest|default)|\[1m\])$`)
)

// Spellings lists a model's id in lower case, then the same less its vendor, its date or both.
func Spellings(id string) []string {
	var names []string
	for start := range trimmings(normal(id), prefix()) {
		names = append(names, endings(start)...)
	}
	return names
}

// endings lists the spellings that keep the start of the name.
func endings(name string) []string {
	names := slices.Collect(trimmings(name, suffix()))
	if !isClaude(name) {
		return names
	}
	// Bedrock may add -v1, and gateways write claude-opus-5.5 for claude-opus-5-5.
	shortest := names[len(names)-1]
	vendor, version, _ := strings.Cut(strings.TrimSuffix(shortest, "-v1"), "claude")
	return slices.Compact(append(names, vendor+"claude"+strings.ReplaceAll(version, ".", "-")))
}

func trimmings(name string, affix *regexp.Regexp) iter.Seq[string] {
	return func(yield func(string) bool) {
		for yield(name) && affix.MatchString(name) {
			name = affix.ReplaceAllString(name, "")
		}
	}
}

func isClaude(name string) bool { return strings.Contains(name, "claude") }

// isMovingAlias reports whether the name stands for different models as time goes by.
func isMovingAlias(name string) bool { return strings.HasSuffix(name, "latest") }

func isNamedFree(name string) bool {
	return strings.HasSuffix(name, ":free") || strings.HasSuffix(name, "-free")
}

// tierName is empty for the standard tier. Anthropic's priority tier is reserved
// capacity; everyone else's is what OpenAI has renamed fast.
func tierName(model, tier string) string {
	tier = normal(tier)
	switch {
	case tier == "standard", tier == "default", tier == "auto":
		return ""
	case tier == "priority" && !isClaude(model):
		return "fast"
	}
	return tier
}

// bedrockRegion gives the region of an id such as us.anthropic.claude-opus-5-5,
// and that id without the ARN or gateway before it. Only Anthropic's and OpenAI's
// models cost more in a region.
func bedrockRegion(name string) (region, id string) {
	id = name[strings.LastIndexByte(name, '/')+1:]
	region, rest, _ := strings.Cut(id, ".")
	if region == "global" || !strings.HasPrefix(rest, "anthropic.") && !strings.HasPrefix(rest, "openai.") {
		return "", ""
	}
	return region, id
}

// localServers are programs that run a model on the user's machine.
var localServers = []string{
	"ollama", "lmstudio", "llamacpp", "llamaserver", "llamaswap", "llamafile", "koboldcpp", "localai", "vllm", "sglang", "mlx", "atomicchat", "qvac",
}

// isLocalProvider goes by the name, since no log has the server's address.
// Codex has called its provider for local models "oss".
func isLocalProvider(name string) bool {
	if slices.Contains([]string{"local", "localhost", "oss", "jan"}, name) {
		return true
	}
	letters := strings.NewReplacer("-", "", "_", "", ".", "", " ", "").Replace(name)
	return !strings.Contains(name, "cloud") && slices.ContainsFunc(localServers, func(server string) bool { return strings.Contains(letters, server) })
}

// cutCloud recognises a model that a local Ollama passes on to its cloud:
// minimax-m2.7:cloud, gpt-oss:120b-cloud.
func cutCloud(name string) (string, bool) {
	if base, found := strings.CutSuffix(name, ":cloud"); found {
		return base, true
	}
	if base, found := strings.CutSuffix(name, "-cloud"); found && strings.Contains(base, ":") {
		return base, true
	}
	return name, false
}

// isPlan recognises a subscription, whose models are listed at nothing though they are not free.
func isPlan(provider string) bool {
	return slices.ContainsFunc(strings.Split(provider, "-"), func(word string) bool {
		return slices.Contains([]string{"plan", "coding", "pass", "copilot", "gitlab"}, word)
	})
}
