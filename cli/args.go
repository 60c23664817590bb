package cli

import (
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/burn/burn/cli/internal/nearest"
)

// canonical puts the command first, then its flags, then its arguments, which
// is the only order that urfave/cli understands.
func canonical(root *cli.App, args []string) ([]string, error) {
	var flags, words []string
	for len(args) > 0 {
		arg := args[0]
		args = args[1:]
		switch {
		case arg == "--":
			words = append(words, args...)
			args = nil
		case arg == "-" || !strings.HasPrefix(arg, "-"):
			words = append(words, arg)
		case !takesValue(root, strings.TrimLeft(arg, "-")):
			flags = append(flags, arg)
		case len(args) == 0:
			return nil, usagef("%s needs a value", arg)
		default:
			flags = append(flags, arg+"="+args[0])
			args = args[1:]
		}
	}
	joinLists(flags)
	if len(words) > 0 && words[0] == "help" {
		words = words[1:]
		flags = []string{"--help"}
	}
	if len(words) == 0 {
		return flags, nil
	}
	if root.Command(words[0]) == nil {
		return nil, unknownValue("command", words[0], commandNames(root))
	}
	if slices.Contains(flags, "--help") || slices.Contains(flags, "-h") {
		return []string{words[0], "--help"}, nil
	}
	return slices.Concat(words[:1], flags, []string{"--"}, words[1:]), nil
}

// joinLists makes a repeated list flag add to its earlier values. The parser
// keeps only the last, which would quietly give the total of something else.
func joinLists(flags []string) {
	lists := map[string][]string{"kind": nil, "by": nil}
	for i, flag := range flags {
		name, value, _ := strings.Cut(strings.TrimLeft(flag, "-"), "=")
		if earlier, isList := lists[name]; isList {
			lists[name] = append(earlier, value)
			flags[i] = "--" + name + "=" + strings.Join(lists[name], ",")
		}
	}
}

// takesValue relies on a flag's name having one arity in every command.
func takesValue(root *cli.App, name string) bool {
	flags := slices.Clone(root.Flags)
	for _, command := range root.Commands {
		flags = append(flags, command.Flags...)
	}
	return slices.ContainsFunc(flags, func(flag cli.Flag) bool {
		_, boolean := flag.(*cli.BoolFlag)
		return !boolean && slices.Contains(flag.Names(), name)
	})
}

func commandNames(root *cli.App) []string {
	var names []string
	for _, command := range root.VisibleCommands() {
		names = append(names, command.Name)
	}
	return names
}

// clashes has the flags of which only one may be given.
var clashes = [][]string{{"json", "csv"}, {"ingest", "no-ingest"}, {"json", "markdown"}, {"patch", "json", "csv"}, {"at", "as"}, {"brake", "remove"}}

func refuseClashes(c *cli.Context) error {
	isAbsent := func(name string) bool { return !c.IsSet(name) || c.Value(name) == "" || c.Value(name) == false }
	for _, names := range clashes {
		if given := slices.DeleteFunc(slices.Clone(names), isAbsent); len(given) > 1 {
			last := len(names) - 1
			return usagef("choose one of --%s and --%s", strings.Join(names[:last], ", --"), names[last])
		}
	}
	return nil
}

// choices reads a flag that lists some of the valid values, with commas between.
func choices[T ~string](c *cli.Context, flag string, valid []T) ([]T, error) {
	var chosen []T
	for _, word := range commaList(c.String(flag)) {
		value := T(strings.ToLower(word))
		if !slices.Contains(valid, value) {
			return nil, unknownValue("--"+flag, word, valid)
		}
		if !slices.Contains(chosen, value) {
			chosen = append(chosen, value)
		}
	}
	return chosen, nil
}

// choice reads a flag that has exactly one of the valid values.
func choice[T ~string](c *cli.Context, flag string, valid []T) (T, error) {
	value := T(strings.ToLower(c.String(flag)))
	if !slices.Contains(valid, value) {
		return "", unknownValue("--"+flag, c.String(flag), valid)
	}
	return value, nil
}

func commaList(text string) []string {
	return strings.FieldsFunc(text, func(r rune) bool { return r == ',' || r == ' ' })
}

func unknownValue[T ~string](what, got string, valid []T) error {
	if question := nearest.Question(got, "", texts(valid)); question != "" {
		return usagef("unknown %s %q; %s\nchoose from %s", what, got, question, join(valid))
	}
	return usagef("unknown %s %q; choose from %s", what, got, join(valid))
}

func join[T ~string](values []T) string { return strings.Join(texts(values), ", ") }

func texts[T ~string](values []T) []string {
	plain := make([]string, len(values))
	for i, value := range values {
		plain[i] = string(value)
	}
	return plain
}

func limitFlag(what string) cli.Flag {
	return &cli.UintFlag{Name: "limit", Value: 20, Usage: "show at most `N` " + what + "; 0 shows all"}
}
