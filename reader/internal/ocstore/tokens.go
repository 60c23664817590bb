package ocstore

import (
	"slices"
	"strings"

	"github.com/burn/burn/reader"
	"github.com/burn/burn/reader/internal/jsonrec"
	"github.com/burn/burn/reader/internal/kit"
	"github.com/burn/burn/reader/internal/release"
)

// call is one billed step of a message.
type call struct {
	stored tokens // as the store has them, which is what copies share
	usage  reader.Usage
	usd    float64
	counts jsonrec.Counts
	// firstTool is the index of its first tool call among the message's.
	firstTool int
}

// tokens is the usage object of every layout.
type tokens struct {
	Total     jsonrec.Count `json:"total"`
	Input     jsonrec.Count `json:"input"`
	Output    jsonrec.Count `json:"output"`
	Reasoning jsonrec.Count `json:"reasoning"`
	Cache     struct {
		Read  jsonrec.Count `json:"read"`
		Write jsonrec.Count `json:"write"`
	} `json:"cache"`
}

func (d *decoder) newCall(t *tokens, usd float64) (call, error) {
	c := call{stored: *t, usd: kit.PossibleUSD(usd)}
	c.usage = reader.Usage{
		Input:      c.counts.Required("input", t.Input),
		Output:     c.counts.Required("output", t.Output),
		Reasoning:  c.counts.Required("reasoning", t.Reasoning),
		CacheRead:  c.counts.Required("cache.read", t.Cache.Read),
		CacheWrite: c.counts.Required("cache.write", t.Cache.Write),
	}
	if d.hasCacheInsideInput(c.usage) {
		c.usage.Input -= c.usage.CacheRead + c.usage.CacheWrite
		c.usd = 0
	}
	return c, c.usage.Check()
}

// hasCacheInsideInput recognises the slip of 1.3.4 and 1.3.5, which left
// Anthropic's cached tokens in the input and charged for them twice. A session
// bears the release that created it, so the counts decide where they can:
// with Anthropic's caching, only a few tokens of a prompt are not cached.
func (d *decoder) hasCacheInsideInput(u reader.Usage) bool {
	const leastCached, fewTokens = 1024, 32
	cached := u.CacheRead + u.CacheWrite
	if cached < leastCached || u.Input < cached {
		return false
	}
	m := d.current
	version := d.history.header.Version
	if !strings.Contains(m.model, "claude") && m.provider != "anthropic" && !strings.Contains(m.provider, "bedrock") {
		return false
	}
	slipped := d.history.product.Upstream == "" && (version == "1.3.4" || version == "1.3.5")
	return u.Input-cached <= fewTokens || slipped
}

// hasReadsInsideInput recognises releases up to 1.0.61, which stored the input as
// the provider gave it, and charged for it all. Only Anthropic's API leaves the
// cached tokens out. A later release may have continued the session, which a total shows.
func (d *decoder) hasReadsInsideInput(t *tokens, u reader.Usage) bool {
	if t.Total.Present || u.CacheRead == 0 || u.CacheWrite > 0 || u.Input < u.CacheRead || d.history.product.Upstream != "" {
		return false
	}
	return release.Within(d.history.header.Version, "0.1.0", "1.0.62") && !usesAnthropicsAPI(d.current) // previews are 0.0.0
}

func usesAnthropicsAPI(m *message) bool {
	if m.provider == "opencode" {
		return strings.Contains(m.model, "claude")
	}
	return slices.ContainsFunc([]string{"anthropic", "bedrock", "minimax", "kimi-for-coding"}, func(name string) bool {
		return strings.Contains(m.provider, name)
	})
}

// callV1 takes reasoning out of the output where a release up to 1.2 left it
// in. Those releases also charged for it twice, so their cost is of no use.
func (d *decoder) callV1(t *tokens, usd float64) (call, error) {
	c, err := d.newCall(t, usd)
	if d.hasReadsInsideInput(t, c.usage) {
		c.usage.Input -= c.usage.CacheRead
		c.usd = 0
	}
	if c.usage.Reasoning == 0 || c.usage.Output < c.usage.Reasoning {
		return c, err
	}
	// Without a total (1.0), only Gemini's API is known to report the two apart.
	inside := !strings.Contains(strings.ToLower(d.current.model), "gemini")
	if t.Total.Valid {
		inside = t.Total.N == t.Input.N+t.Output.N+t.Cache.Read.N+t.Cache.Write.N
	}
	if inside {
		c.usage.Output -= c.usage.Reasoning
		c.usd = 0
	}
	return c, err
}

// billOnce gives the message its one call, if it was billed, and passes err on.
func (m *message) billOnce(c call, err error) error {
	if c.usage.Total() > 0 {
		m.calls = []call{c}
	}
	// A call that was cut short is not expected to have counts.
	if c.usage.Total() > 0 || m.finish != "" && m.finish != "error" && !m.open {
		m.lacking = c.counts.Err
	}
	return err
}

// uncountedCalls says how many calls a message took, if it finished with a reply and no counts at all.
func (m *message) uncountedCalls() int64 {
	if len(m.calls) > 0 || m.open || m.damaged || !m.hasWholeReply() {
		return 0
	}
	// A command that starts a subagent writes a message without calling the provider.
	onlyLaunches := len(m.tools) == 1 && m.tools[0].Kind == reader.Subagent && m.textBytes+m.thinkingBytes == 0
	if m.finish == "" || onlyLaunches {
		return m.finishedSteps
	}
	return max(1, m.finishedSteps)
}

// hasWholeReply reports whether the model said something, and was not cut short.
func (m *message) hasWholeReply() bool {
	said := m.textBytes > 0 || m.thinkingBytes > 0 || len(m.tools) > 0
	return said && m.complete() && !m.failed && m.finish != "error"
}

// key is the same in a fork's copy of the call.
func (c *call) key(at reader.Millis) reader.Hash {
	t := &c.stored
	return jsonrec.Key("", int64(at), t.Input.N, t.Output.N, t.Reasoning.N, t.Cache.Read.N, t.Cache.Write.N)
}
