package reader

import (
	"net/url"
	"strings"
)

// HasURL also finds one that was taken for a path, and left with one slash.
func HasURL(text string) bool { return afterScheme(text) >= 0 }

// afterScheme gives where a URL's user or host starts, or -1. One letter is a drive, and no scheme.
func afterScheme(text string) int {
	for from := 0; ; {
		at := strings.IndexByte(text[from:], ':')
		if at < 0 {
			return -1
		}
		at += from
		from = at + 1
		rest, hasSlash := strings.CutPrefix(text[from:], "/")
		if hasSlash && at >= 2 && !strings.ContainsAny(text[at-2:at], `/\ `) {
			return len(text) - len(strings.TrimPrefix(rest, "/"))
		}
	}
}

// userInfo allows a password to have marks that should have been escaped, unless it looks like a port.
var userInfo = Pattern(`^(?:[^/?#]*@|[^/?#:\[]*:\d*[^\d/?#][^@]*@)`)

// BareURL takes the credentials, the query and the fragment out of the URL that
// a text ends in, and leaves any other text as it is. It does not parse the URL,
// since a malformed one has its secrets all the same.
//
// The ledger does this to every record. A reader must do it to what it keeps in a cursor.
func BareURL(text string) string {
	at := afterScheme(text)
	if at < 0 {
		return text
	}
	rest := text[at:]
	rest = rest[len(userInfo().FindString(rest)):]
	if end := strings.IndexAny(rest, "?#"); end >= 0 {
		rest = rest[:end]
	}
	return text[:at] + rest
}

var webAddress = Pattern(`(?i)https?://[^\s"<>]+`)

// HostIn gives the host of the first web address in a text, or "".
func HostIn(text string) string {
	if !HasURL(text) {
		return ""
	}
	origin := strings.SplitN(BareURL(webAddress().FindString(text)), "/", 4)
	address, err := url.Parse(strings.TrimRight(strings.Join(origin[:min(3, len(origin))], "/"), ".,;:!)'`"))
	if err != nil {
		return ""
	}
	return strings.ToLower(address.Hostname())
}
