package view

import (
	"slices"
	"strings"

	"github.com/burn/burn/ledger/profile"
	"github.com/burn/burn/ledger/report"
)

// PartMeanings is by part of the bill.
var PartMeanings = map[string]string{
	"prefix":       "instructions and tools, every call",
	"tool-results": "sent again on each later call",
	"replies":      "the model's words, sent again",
	"prompts":      "your words, and the agent's notes",
	"summaries":    "compactions, and what they left",
	"output":       "writing replies and reasoning",
	"cache-misses": "extra paid for a lost cache",
	"fees":         "charges that are not for tokens",
	"unknown":      "not explained by the store",
}

const inheritedMeaning = "a share of what forks began with"

// ItemMeanings is by part and item.
var ItemMeanings = map[string]map[string]string{
	"prefix": {
		"system": "system prompt",
		"tools":  "built-in tools",
		"other":  "not itemised",
	},
	"tool-results": {"inherited": inheritedMeaning},
	"replies":      {"text": "with tool arguments", "inherited": inheritedMeaning},
	"prompts": {
		"user":       "what you typed or attached",
		"injected":   "reminders and hooks' output",
		"inherited":  inheritedMeaning,
		"side-calls": "titles, and other calls aside",
	},
	"summaries": {
		"calls":   "writing them",
		"carried": "sending what they left",
	},
	"cache-misses": {
		"idle":             "a pause outlasted the cache",
		"cache-breaker":    "something keeps changing prompts",
		"unexplained":      "the store shows no cause",
		"thinking-dropped": "at a new prompt",
		"pruning":          "old results were cleared",
		"changed-prefix":   "instructions or skills",
		"partial":          "the end of a prompt only",
		"no-cache":         "the model never cached",
	},
	"unknown": {
		"growth":     "more than the text that came in",
		"no-rates":   "a recorded cost, with no rates",
		"unitemised": "a total, with no calls",
	},
}

var partHints = map[string]string{
	"summaries":    "`burn waste --kind compaction` sets each one against what it saved.",
	"cache-misses": "`burn waste --kind cache-miss` lists them.",
}

// partHint says which items of the prefix are estimates, or else where to look next.
func partHint(part *report.Share) string {
	if part.Name != profile.PartPrefix {
		return partHints[part.Name]
	}
	var known, onDisk, inferred []string
	for _, item := range part.Items {
		kind, _, _ := strings.Cut(item.Name, ":")
		switch {
		case item.Inferred:
			inferred = append(inferred, item.Name)
		case item.Basis == "known":
			known = append(known, kind)
		case item.Basis == "disk" && !slices.Contains(onDisk, kind):
			onDisk = append(onDisk, kind)
		}
	}
	var sentences phrases
	sentences.add(len(known) > 0, "Sized by the agent's release: %s.", strings.Join(known, ", "))
	sentences.add(len(onDisk) > 0, "Sized from the disk: %s.", strings.Join(onDisk, ", "))
	sentences.add(len(inferred) > 0, "Inferred from what is left: %s.", strings.Join(inferred, ", "))
	return strings.Join(sentences, " ")
}

// itemPhrase names an item for a sentence, where its part is not beside it.
func itemPhrase(part, item string) string {
	switch {
	case part == "tool-results":
		return item + " results"
	case part == "cache-misses":
		return item + " misses"
	case part == "prefix" && item == "other":
		return "unitemised prefix"
	case part == "prefix":
		return item + " in the prefix"
	case part == "replies" && item == "text":
		return "earlier replies"
	case part == "replies":
		return item + " in earlier replies"
	case item == profile.Unitemised:
		return "unitemised spend"
	case part == "unknown" && item == "growth":
		return "unexplained growth"
	case part == "summaries" && item == "calls":
		return "summary calls"
	case part == "output":
		return "writing " + item
	}
	return part + " (" + item + ")"
}
