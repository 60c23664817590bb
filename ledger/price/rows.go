package price

import (
	"sort"
	"strings"
)

// rows is a table as text: a line of provider, model and JSON for each row, with
// tabs between, sorted by their bytes. It is searched where it lies, so pricing
// a turn decodes only that model's rows.
type rows string

func rowKey(provider, model string) string { return provider + "\t" + model + "\t" }

// lookUp gives the JSON of each row of a model.
func (r rows) lookUp(provider, model string) (values []string) {
	key := rowKey(provider, model)
	for line := range strings.Lines(r.from(key)) {
		value, found := strings.CutPrefix(line, key)
		if !found {
			break
		}
		values = append(values, value)
	}
	return values
}

func (r rows) hasProvider(provider string) bool {
	return strings.HasPrefix(r.from(provider+"\t"), provider+"\t")
}

// providersOf lists those that have a model of exactly this name.
func (r rows) providersOf(model string) []string {
	var providers []string
	for line := range strings.Lines(string(r)) {
		provider, rest, _ := strings.Cut(line, "\t")
		if name, _, _ := strings.Cut(rest, "\t"); name == model {
			providers = append(providers, provider)
		}
	}
	return providers
}

// from skips the lines that sort before key.
func (r rows) from(key string) string {
	text := string(r)
	at := sort.Search(len(text), func(i int) bool {
		lineStart := strings.LastIndexByte(text[:i], '\n') + 1
		return text[lineStart:] >= key
	})
	return text[at:]
}
