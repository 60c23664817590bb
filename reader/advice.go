package reader

// Adviser is a Reader that knows its agent's habits and settings. It is
// optional: without it, advice names no setting. A release is that of
// [Session], and may be empty.
type Adviser interface {
	// Advise gives one remedy that the release offers, or "" if it has none of its own.
	Advise(problem Problem, release string) string
	// Configure gives the lines that make the release compact as wanted, or the
	// zero Setting if it cannot be made to.
	Configure(want Tuning, release string) Setting
	// CachesSummaries reports whether a summary call that the agent did not
	// store will have read the conversation from the prompt cache.
	CachesSummaries() bool
}

// Problem is a cause of waste that has a remedy of its own.
type Problem string

// The problems.
const (
	LateCompaction     Problem = "late-compaction"
	NeedlessCompaction Problem = "needless-compaction"
	FailedCompaction   Problem = "failed-compaction"
	CompactionLoop     Problem = "compaction-loop"
	IdleCache          Problem = "idle"
	ModelSwitch        Problem = "model-switch"
	AgentSwitch        Problem = "agent-switch"
	Pruning            Problem = "pruning"
	ChangedPrefix      Problem = "changed-prefix"
	RepeatedFailure    Problem = "repeated-failure"
	RunOfFailures      Problem = "run-of-failures"
	RepeatedRead       Problem = "repeated-read"
	UndoneEdit         Problem = "undone-edit"
	LargeRead          Problem = "large-read"
	LargeOutput        Problem = "large-output"
	UndoneTurns        Problem = "undone-turns"
)

// Tuning says when, and with what, to compact the conversations of one model.
type Tuning struct {
	Provider, Model string
	// Window is the model's context limit in tokens; zero if it is not known.
	Window int64
	// Threshold is the context size to compact at; zero leaves it as it is.
	Threshold int64
	// SummaryModel is a "provider/model" to write the summaries; "" leaves it as it is.
	SummaryModel string
}

// Setting is a piece of an agent's configuration.
type Setting struct {
	File string `json:"file"`
	Text string `json:"text"`
	// Note says what the text takes for granted.
	Note string `json:"note,omitempty"`
}
