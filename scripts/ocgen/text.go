package ocgen

import (
	"strings"

	"github.com/burn/burn/ledger/ingest/ingesttest"
)

const longestText = 400_000

var (
	commonWords = strings.Fields(`func return if err != nil { } := const await the a of to in test value index config
		handler request user session parse for range import type struct string "name": ctx, = ( ) // ok`)
	rareWords = []string{"naïve", "日本語", "→", "🚀", `C:\Users\dev`, "\x1b[31mFAIL\x1b[0m", `"type":"compaction"`}

	tasks    = strings.Split("Fix,Refactor,Test,Document,Speed up,Review,Migrate,Debug", ",")
	subjects = strings.Split("the checkout flow,invoice rounding,the search index,login sessions,the CSV importer,"+
		"rate limiting,the build cache,webhook retries,the settings page,tax tables", ",")
	projects = []string{"api", "api", "api", "webapp", "webapp", "infra", "mobile", "données", "ml pipeline"}
)

// makeProse gives a pool of code-like text to cut every string from.
func (g *Generator) makeProse() string {
	var prose strings.Builder
	for size := map[bool]int{true: 4000, false: 5 * longestText}[g.Eventful]; prose.Len() < size; {
		prose.WriteString(strings.Repeat("\t", g.rng.IntN(4)))
		for range g.rng.IntN(18) {
			words := commonWords
			if g.chance(0.004) {
				words = rareWords
			}
			prose.WriteString(pick(g, words) + " ")
		}
		prose.WriteByte('\n')
	}
	return prose.String()
}

// text gives whole lines, about median bytes of them.
func (g *Generator) text(median, sigma float64, most int) string {
	size := g.size(median, sigma, min(most, len(g.prose)/5))
	_, rest, _ := strings.Cut(g.prose[g.rng.IntN(len(g.prose)/2):], "\n")
	return ingesttest.Secret + " " + rest[:size+strings.IndexByte(rest[size:], '\n')+1]
}

func (g *Generator) title() string { return pick(g, tasks) + " " + pick(g, subjects) }

func pick[T any](g *Generator, from []T) T { return from[g.rng.IntN(len(from))] }
