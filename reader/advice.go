package reader

// Adviser is a Reader that knows its agent's habits and settings. It is
// optional: without it, advice names no setting. A release is that of
// [Session], and may be empty.
//
// It gives a setting only for releases on which that was seen to work.
type Adviser interface {
	// Advise gives one remedy that the release offers, or "" if it has none of its own.
	Advise(problem Problem, release string) string
	// Configure gives the lines that make the release compact as wanted, or the
	// zero Setting if it cannot be made to.
	Configure(want Tuning, release string) Setting
	// Setting gives the lines that make another change in the release, or the
	// zero Setting if it has no such setting.
	Setting(want Change, release string) Setting
	// Cap limits tool results to about so many tokens. It gives the zero Cap if
	// the release has no such setting, or already cuts them as short.
	Cap(tokens int64, release string) Cap
	// Models lists the provider's models that the release is known to accept
	// for subagents and summaries.
	Models(use ModelUse, release string) []string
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
	ChangedTools       Problem = "tools-changed"
	CacheBreaker       Problem = "cache-breaker"
	// DroppedThinking and UnexplainedMiss are causes of cache misses that have no known remedy.
	DroppedThinking Problem = "thinking-dropped"
	UnexplainedMiss Problem = "unexplained"
)

// Tuning says when, and with what, to compact the conversations of one model.
type Tuning struct {
	Provider, Model string
	// Window is the largest context known to be allowed; zero if there is none.
	// It may be a guess, so it can bound a setting, but none is computed from it.
	Window int64
	// Listed is the model's context limit in the price table; zero if it has none.
	Listed int64
	// Recorded is the window that the agent's logs state for the model, and
	// LeastRecorded the smallest that they state for any. Each may be zero.
	Recorded, LeastRecorded int64
	// Threshold is the context size to compact at; zero leaves it as it is.
	Threshold int64
	// SummaryModel is a "provider/model" to write the summaries; "" leaves it as it is.
	SummaryModel string
	// Today is the context size at which the agent was seen to compact; zero if it never did.
	Today int64
}

// LocalAdviser is an Adviser whose settings depend on those that a machine has. It is optional.
type LocalAdviser interface {
	// On gives the adviser for one machine. Without that, it names the usual files, and takes them to be empty.
	On(Machine) Adviser
	// SettingsFiles says where the release keeps its main settings.
	SettingsFiles(machine Machine, release string) Files
	// Restart is a sentence that says when the release takes up a changed file.
	Restart(release string) string
}

// Cap is a limit on the size of tool results.
type Cap struct {
	Setting Setting
	// Cut gives the tokens that the setting takes off a result.
	Cut func(ToolResult) int64
	// Usual gives the limit that a result has without the setting. It is the zero
	// Limit if the setting does not cover the result, or cannot be what cut it.
	Usual func(ToolResult) Limit
}

// Limit has results of over Most bytes cut to Left.
type Limit struct {
	Most, Left int64
	// Least is the fewest bytes that the setting leaves. A shorter result was cut by something else.
	Least int64
}

// ToolResult is the size of what a tool returned. The fields are as in [ToolCall].
type ToolResult struct {
	Tool          string
	Kind          ToolKind
	Bytes, Tokens int64
	Cut, Failed   bool
	WholeBytes    int64
}

// ModelUse is what an agent has lately run of one provider's models.
type ModelUse struct {
	Provider string
	// Models has the latest first, and is not empty.
	Models []string
}

// Change is a change of settings, other than a cap or when to compact.
type Change struct {
	Kind ChangeKind
	// Server is the one for DropServer.
	Server string
	// Subagents are the types that SubagentModel must cover; "" is a type that is not known.
	Subagents []string
	// Provider and Model are the new ones for SubagentModel, and the ones in use for a cache.
	Provider, Model string
	// Project is the full path of the one folder that DropServer or IgnorePath is for. An
	// agent that cannot drop a server for one project drops it for all.
	Project string
	// Path is the one for IgnorePath: it starts at Project, and has slashes. A folder's ends with one.
	Path string
	// By, if set, is a way to that path which the setting must close: "read" or
	// "search" for the agent's own tools, or else a program in its shell.
	By string
}

// ChangeKind says what is to change.
type ChangeKind string

// The kinds of change.
const (
	// LongCache and ShortCache have the prompt cached for an hour, or for five minutes.
	LongCache  ChangeKind = "long-cache"
	ShortCache ChangeKind = "short-cache"
	// DropServer turns an MCP server off.
	DropServer ChangeKind = "drop-server"
	// SubagentModel runs subagents on another model.
	SubagentModel ChangeKind = "subagent-model"
	// IgnorePath keeps one project's searches and reads out of a folder or a file. Its note says what that forbids.
	IgnorePath ChangeKind = "ignore-path"
)
