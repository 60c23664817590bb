package reader

import (
	"fmt"
	"strconv"
	"strings"
	"time"
)

// Identity says which record this is. Within a session, a record supersedes
// another of its kind with the same ID. Across sessions, Key and Origin make a
// call that forks have copied count once.
type Identity struct {
	// ID is the agent's message id. Several records of one kind cut from one
	// message add "#" and a suffix.
	ID   string `json:"id"`
	Time Millis `json:"time"`
	// Key is the same in a record and in every copy of it.
	Key    Hash   `json:"key,omitempty"`
	Origin Origin `json:"origin,omitempty"`
	// WeakKey means that unrelated records may have this Key too, as when a
	// gateway reuses message ids. A copy then has the same Time as well.
	WeakKey bool `json:"weakKey,omitempty"`
	// Lossy marks a record from a layout that may have dropped detail when it
	// imported older data. It yields to any record that is not so marked.
	Lossy bool  `json:"lossy,omitempty"`
	Extra Extra `json:"extra,omitempty"`
}

// Identify gives the identity of any record.
func (i *Identity) Identify() *Identity { return i }

// MessageID is the id of the message that the record was cut from.
func (i Identity) MessageID() string {
	id, _, _ := strings.Cut(i.ID, "#")
	return id
}

// Origin says whether a record was made in its session or copied into it.
type Origin string

const (
	// Own records always count.
	Own Origin = ""
	// Unmarked records come from a store that does not flag its copies. Of
	// those that share a Key, the one in the earliest session counts.
	Unmarked Origin = "unmarked"
	// Copy records count only when the ledger has no better claim to their Key.
	Copy Origin = "copy"
)

// Millis is a time in Unix milliseconds. Zero means unknown.
type Millis int64

// Time converts m to UTC.
func (m Millis) Time() time.Time { return time.UnixMilli(int64(m)).UTC() }

// Plausible reports whether m lies between the years 2000 and 2200.
func (m Millis) Plausible() bool { return m >= 946_684_800_000 && m < 7_258_118_400_000 }

// Hash is a fingerprint. Zero means none.
type Hash uint64

// MarshalText writes hexadecimal, because JSON numbers lose bits past 53.
func (h Hash) MarshalText() ([]byte, error) { return strconv.AppendUint(nil, uint64(h), 16), nil }

// UnmarshalText is the inverse of MarshalText.
func (h *Hash) UnmarshalText(text []byte) error {
	n, err := strconv.ParseUint(string(text), 16, 64)
	if err != nil {
		return fmt.Errorf("read a hash: %w", err)
	}
	*h = Hash(n)
	return nil
}
