package config

import (
	"cmp"
	"maps"
	"path/filepath"
	"slices"
	"strings"
)

// CutHome gives the rest of a path that starts with a name for the home folder.
func CutHome(path string) (rest string, found bool) {
	for _, home := range []string{"~", "$HOME", "${HOME}", "%USERPROFILE%"} {
		rest, found = strings.CutPrefix(path, home)
		if found && (rest == "" || isSeparator(rune(rest[0]))) {
			return rest, true
		}
	}
	return path, false
}

// hasVariable reports whether a path has something else that a shell would expand.
func hasVariable(path string) bool {
	rest, _ := CutHome(path)
	isVariable := func(name string) bool {
		return strings.HasPrefix(name, "$") || strings.HasPrefix(name, "%") && strings.HasSuffix(name, "%")
	}
	return strings.HasPrefix(rest, "~") || slices.ContainsFunc(strings.FieldsFunc(rest, isSeparator), isVariable)
}

func isSeparator(r rune) bool { return r == '/' || r == '\\' }

// Home gives the user's home folder, or "".
func Home(getenv func(string) string) string { return cmp.Or(getenv("HOME"), getenv("USERPROFILE")) }

// isFullPath also takes another system's paths, which a merged ledger holds.
func isFullPath(folder string) bool {
	hasDrive := len(folder) > 2 && folder[1] == ':'
	return filepath.IsAbs(folder) || hasDrive || strings.HasPrefix(folder, "/") || strings.HasPrefix(folder, "~") || strings.HasPrefix(folder, "$HOME")
}

func (d *document) stores() []string {
	stores := oneOrMore(d.Stores)
	for _, path := range stores {
		_, inHome := CutHome(path)
		if !inHome && !filepath.IsAbs(path) || hasVariable(path) {
			d.fail(`not a full path on this system; write a list like ["/mnt/c/Users/pat", "~/laptop/opencode"]`, "stores")
		}
	}
	return stores
}

func (d *document) tags() map[string][]string {
	tags := map[string][]string{}
	for _, name := range slices.Sorted(maps.Keys(d.Tags)) {
		tags[name] = oneOrMore(d.Tags[name])
		for _, folder := range tags[name] {
			if !isFullPath(folder) {
				d.fail(`not a folder's full path; write a list like ["~/work/acme"]`, "tags", name)
			}
		}
	}
	return tags
}

// oneOrMore reads a path or a list of them, with "" for what is not text.
func oneOrMore(setting any) (paths []string) {
	values, isList := setting.([]any)
	if !isList && setting != nil {
		values = []any{setting}
	}
	for _, value := range values {
		path, _ := value.(string)
		paths = append(paths, path)
	}
	return paths
}
