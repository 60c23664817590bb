// Package shell reduces a command line to the part that the ledger may hold.
package shell

import (
	"slices"
	"strings"
)

// Only these programs have a second word that is a subcommand. For any other
// it is an argument, which may be private.
var takesSubcommand = strings.Fields(`apt apt-get brew bun bundle cargo composer conda deno docker dotnet flutter
	gh git go gradle helm just kubectl make mix mvn npm npx pip pip3 pnpm podman poetry rails rustup swift
	systemctl terraform uv yarn`)

var (
	wrappers  = strings.Fields("command env exec nice nohup sudo time")
	preambles = strings.Fields(". cd export pushd set source")
)

// Name gives a command's program and subcommand, such as "go test". It is
// empty when the program cannot be told from the arguments with confidence.
func Name(command string) string {
	skipping := false // through a preamble such as "cd src &&"
	words := split(command)
	for i, word := range words {
		switch {
		case word == ";":
			skipping = false
		case skipping || slices.Contains(wrappers, word) || strings.Contains(word, "="):
		case slices.Contains(preambles, word):
			skipping = true
		default:
			return describe(word, words[i+1:])
		}
	}
	return ""
}

func describe(path string, arguments []string) string {
	program := path[strings.LastIndexAny(path, `/\`)+1:]
	if !isName(program, "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789._+") {
		return ""
	}
	if len(arguments) > 0 && slices.Contains(takesSubcommand, program) && isName(arguments[0], "") {
		return program + " " + arguments[0]
	}
	return program
}

func isName(word, alsoAllowed string) bool {
	return word != "" && len(word) <= 32 && word[0] != '-' && !strings.ContainsFunc(word, func(r rune) bool {
		return (r < 'a' || r > 'z') && r != '-' && !strings.ContainsRune(alsoAllowed, r)
	})
}

// split gives the opening words of a command, with ";" for every separator.
// Quotes and substitutions stay inside their word, and comments are dropped.
func split(command string) []string {
	const enough = 24
	var words []string
	var closer byte
	start := 0
	for i := 0; i < len(command) && len(words) < enough; i++ {
		switch c := command[i]; {
		case c == '\\' && closer != '\'':
			i++
		case closer != 0:
			if c == closer {
				closer = 0
			}
		case c == '"' || c == '\'' || c == '`':
			closer = c
		case c == '(' && i > start:
			closer = ')'
		case c == '#' && i == start:
			comment, _, _ := strings.Cut(command[i:], "\n")
			start += len(comment)
			i = start - 1
		case strings.IndexByte(" \t\r\n;&|()", c) >= 0:
			if i > start {
				words = append(words, command[start:i])
			}
			if c != ' ' && c != '\t' {
				words = append(words, ";")
			}
			start = i + 1
		}
	}
	if start < len(command) && len(words) < enough {
		words = append(words, command[start:])
	}
	return words
}
