package live

import (
	"cmp"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/burn/burn/cli/internal/limits"
	"github.com/burn/burn/reader"
)

// window is one of the status line's, under a key such as five_hour or seven_day_opus.
type window struct {
	UsedPercent any `json:"used_percentage"`
	// ResetsAt is in seconds.
	ResetsAt float64 `json:"resets_at"`
	// Period is the length of a gateway's spend limit.
	Period string `json:"period"`
}

// mostWindows bounds the files that one status line can make burn write.
const mostWindows = 16

// readings gives the plan's windows, without their times.
func (in *Input) readings() (readings []reader.LimitReading) {
	for _, key := range slices.Sorted(maps.Keys(in.Limits)) {
		reading, isSound := in.Limits[key].reading(key)
		if isSound && len(readings) < mostWindows {
			readings = append(readings, reading)
		}
	}
	return readings
}

func (w window) reading(key string) (r reader.LimitReading, isSound bool) {
	const day = 24 * 60
	const longestKey = 48
	r.UsedPercent, isSound = w.UsedPercent.(float64)
	if resets := reader.Millis(w.ResetsAt * 1000); resets.Plausible() {
		r.ResetsAt = resets
	}
	r.Name = key
	switch end := r.ResetsAt.Time(); {
	case strings.Contains(key, "five_hour"):
		r.Name = strings.Replace(key, "five_hour", "", 1)
		r.Minutes = 5 * 60
	case strings.Contains(key, "seven_day"):
		r.Name = strings.Replace(key, "seven_day", "", 1)
		r.Minutes = 7 * day
	case w.Period == "daily":
		r.Minutes = day
	case w.Period == "weekly":
		r.Minutes = 7 * day
	case w.Period == "monthly":
		r.Minutes = int64(end.Sub(end.AddDate(0, -1, 0)).Minutes())
	}
	r.Name = strings.Trim(r.Name, "_")
	isWord := len(key) <= longestKey && strings.Trim(key, "abcdefghijklmnopqrstuvwxyz0123456789_-.") == ""
	return r, isSound && isWord && r.Minutes > 0
}

// RecordLimits spools the plan's windows from a status line's input, and gives
// the session the latest figures that any session has had of them.
func (w *Watcher) RecordLimits(s *Session) {
	const longestID = 256
	now := reader.Millis(w.Now.UnixMilli())
	var readings []reader.LimitReading
	for _, reading := range s.stated.readings() {
		reading.Time = now
		if s.id != "" && len(s.id) <= longestID {
			reading = w.Folder.record(s.source, s.id, reading, s.LastCall, now)
		}
		reading.Time = max(reading.Time, reading.Until)
		readings = append(readings, reading)
	}
	s.limits = limits.Figures("", readings)
	slices.SortFunc(s.limits, func(a, b limits.Figure) int {
		return cmp.Or(cmp.Compare(a.Name, b.Name), cmp.Compare(a.Minutes, b.Minutes))
	})
	if len(s.limits) > 0 {
		w.shareLimits(s.limits)
	}
}

// shareLimits replaces each figure that another session has a later one of, and
// leaves the rest for the others. What two lines overwrite of each other's, their
// next calls put back.
func (w *Watcher) shareLimits(own []limits.Figure) {
	path := filepath.Join(string(w.Folder), "limits.json")
	before, _ := load[[]limits.Figure](path)
	latest := slices.DeleteFunc(slices.Clone(before), func(f limits.Figure) bool { return !f.Holds(w.Now) || f.At.Time().After(w.Now) })
	for i, figure := range own {
		at := slices.IndexFunc(latest, figure.SameWindow)
		switch {
		case figure.ResetsAt == 0 || !figure.Holds(w.Now): // without a reset, it may be any account's
		case at < 0:
			latest = append(latest, figure)
		case figure.Compare(latest[at]) >= 0:
			latest[at] = figure
		default:
			own[i] = latest[at]
		}
	}
	if !slices.Equal(before, latest) {
		_ = save(path, latest) // without it, each line shows its own figures
	}
}
