// Package redact masks the common kinds of secret, and home folders. It goes by
// shape, so it cannot promise to find them all.
package redact

import (
	"reflect"
	"regexp"
	"slices"
	"strings"
)

// Mask stands where a secret was.
const Mask = "[redacted]"

// Redactor masks text, and counts the secrets that it finds.
type Redactor struct {
	secrets, homes []rule
	// Secrets is how many have been masked so far.
	Secrets int
}

// rule replaces its pattern's first group.
type rule struct {
	// clues are in lower case. Looking for them first is far quicker than matching.
	clues   []string
	pattern *regexp.Regexp
	// spare, if set, picks out matches that are to stay.
	spare func(text string) bool
}

// New returns a Redactor that writes home, like any usual home folder, as "~".
func New(home string) *Redactor { return &Redactor{secrets: secretRules(), homes: homeRules(home)} }

// Text masks one string.
func (r *Redactor) Text(text string) string {
	lower := strings.ToLower(text)
	for _, rule := range r.secrets {
		var count int
		text, count = rule.apply(text, lower, Mask)
		r.Secrets += count
	}
	for _, rule := range r.homes {
		text, _ = rule.apply(text, lower, "~")
	}
	return text
}

func (r *rule) apply(text, lower, mask string) (masked string, count int) {
	if !slices.ContainsFunc(r.clues, func(clue string) bool { return strings.Contains(lower, clue) }) {
		return text, 0
	}
	var out strings.Builder
	done := 0
	for _, match := range r.pattern.FindAllStringSubmatchIndex(text, -1) {
		if found := text[match[2]:match[3]]; found != mask && (r.spare == nil || !r.spare(found)) {
			out.WriteString(text[done:match[2]] + mask)
			done, count = match[3], count+1
		}
	}
	return out.String() + text[done:], count
}

// All masks every exported string that pointer leads to, so that a field added
// later cannot be forgotten.
func (r *Redactor) All(pointer any) { r.walk(reflect.ValueOf(pointer)) }

func (r *Redactor) walk(value reflect.Value) {
	switch value.Kind() {
	case reflect.String:
		if value.CanSet() {
			value.SetString(r.Text(value.String()))
		}
	case reflect.Pointer:
		r.walk(value.Elem())
	case reflect.Slice:
		for i := range value.Len() {
			r.walk(value.Index(i))
		}
	case reflect.Struct:
		for i := range value.NumField() {
			r.walk(value.Field(i))
		}
	}
}
