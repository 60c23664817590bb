package reader

import "errors"

// Turn is one billed call to a provider. A message without tokens is not a turn.
type Turn struct {
	Identity
	Provider string `json:"provider"`
	Model    string `json:"model"`
	// Tier is the service tier, where it is not the standard one: "fast", "flex".
	Tier string `json:"tier,omitempty"`
	// Agent is the persona that made the call: "build", "plan", a subagent's type.
	Agent   string  `json:"agent,omitempty"`
	Purpose Purpose `json:"purpose,omitempty"`
	Usage   Usage   `json:"usage"`
	// CacheWrite1h is the share of Usage.CacheWrite that is kept for an hour.
	CacheWrite1h int64 `json:"cacheWrite1h,omitempty"`
	// RecordedUSD is the agent's own figure; zero if absent or known to be wrong.
	RecordedUSD float64 `json:"recordedUsd,omitempty"`
	// Complete means that the usage is final.
	Complete bool `json:"complete"`
	// EndsReply means that the agent stopped here to wait for the user.
	EndsReply bool `json:"endsReply,omitempty"`

	// Effort is the reasoning effort that was asked for: "low", "high".
	Effort string `json:"effort,omitempty"`
	// Region is where the call was made to run, if that was chosen: "us".
	Region string `json:"region,omitempty"`
	// WebSearches counts the searches that the provider ran and charges for.
	WebSearches int64 `json:"webSearches,omitempty"`
	// MissCause is the provider's own word for why the cache was missed.
	MissCause string `json:"missCause,omitempty"`
	// TextBytes and ThinkingBytes size the reply, without its tool calls.
	TextBytes     int64 `json:"textBytes,omitempty"`
	ThinkingBytes int64 `json:"thinkingBytes,omitempty"`
	// InjectedBytes is the text that the agent added since the call before, and
	// that is in no Prompt or PrefixPart: reminders, a hook's output.
	InjectedBytes int64 `json:"injectedBytes,omitempty"`
	// LikelyOutput is set where the stored output count is only a placeholder.
	// It estimates the true count from the size of the reply.
	LikelyOutput int64 `json:"likelyOutput,omitempty"`
	// LacksCount means that the store's figure for some bucket was missing or
	// impossible. That bucket is zero here.
	LacksCount bool `json:"lacksCount,omitempty"`
	// LacksReasoning means that the store never counts reasoning tokens, although
	// RecordedUSD includes them. That figure is then better than the table's.
	LacksReasoning bool `json:"lacksReasoning,omitempty"`
	// CopyKey is the Key of this call's copies, where they cannot have its own.
	CopyKey Hash `json:"copyKey,omitempty"`
}

// Purpose says why a call was made.
type Purpose string

const (
	// Ordinary calls carry the conversation forward.
	Ordinary Purpose = ""
	// Summary calls write a compaction's summary.
	Summary Purpose = "summary"
	// Aside calls are billed to the session but have a context of their own.
	Aside Purpose = "aside"
)

// Usage counts tokens in five disjoint buckets.
type Usage struct {
	Input      int64 `json:"input"`
	Output     int64 `json:"output"`
	Reasoning  int64 `json:"reasoning"`
	CacheRead  int64 `json:"cacheRead"`
	CacheWrite int64 `json:"cacheWrite"`
}

// Context is the size of the prompt that was sent.
func (u Usage) Context() int64 { return u.Input + u.CacheRead + u.CacheWrite }

// Total is the sum of all five buckets.
func (u Usage) Total() int64 { return u.Context() + u.Output + u.Reasoning }

// LacksSide reports whether the prompt or the reply has no tokens. A finished
// call has both, so its provider did not count one of them.
func (u Usage) LacksSide() bool { return u.Context() == 0 || u.Output+u.Reasoning == 0 }

// Add adds other to u, bucket by bucket.
func (u *Usage) Add(other Usage) {
	u.Input += other.Input
	u.Output += other.Output
	u.Reasoning += other.Reasoning
	u.CacheRead += other.CacheRead
	u.CacheWrite += other.CacheWrite
}

// Beyond is what u holds over and above other. No bucket falls below zero.
func (u Usage) Beyond(other Usage) Usage {
	return Usage{
		Input:      max(0, u.Input-other.Input),
		Output:     max(0, u.Output-other.Output),
		Reasoning:  max(0, u.Reasoning-other.Reasoning),
		CacheRead:  max(0, u.CacheRead-other.CacheRead),
		CacheWrite: max(0, u.CacheWrite-other.CacheWrite),
	}
}

// WithoutReasoning counts it as output, as an agent's own sums may.
func (u Usage) WithoutReasoning() Usage {
	u.Output += u.Reasoning
	u.Reasoning = 0
	return u
}

// maxTokensPerCall is ten times the largest context window on sale.
const maxTokensPerCall = 100_000_000

// Check rejects counts that no single call could have.
func (u Usage) Check() error {
	switch {
	case min(u.Input, u.Output, u.Reasoning, u.CacheRead, u.CacheWrite) < 0:
		return errors.New("a token count is negative")
	case max(u.Input, u.Output, u.Reasoning, u.CacheRead, u.CacheWrite) > maxTokensPerCall:
		return errors.New("a token count is over 100 million")
	}
	return nil
}
