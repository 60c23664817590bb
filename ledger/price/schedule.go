package price

import (
	"slices"
	"time"

	"github.com/goccy/go-json"

	"github.com/burn/burn/reader"
)

// schedule is rates through time. The last period that covers a moment prices
// it, and the first also serves for all that came before.
type schedule []period

type period struct {
	From reader.Millis `json:"from"`
	// Daily, if set, is the start and end of a time of day in UTC.
	Daily []reader.Millis `json:"daily"`
	// Weekdays leaves out Saturday and Sunday, and Holidays the days that start at those times.
	Weekdays bool            `json:"weekdays"`
	Holidays []reader.Millis `json:"holidays"`
	Bands    bands           `json:"bands"`
}

// bands go from the shortest prompts to the longest. There is at least one.
type bands []band

// band is the rates for prompts above a size.
type band struct {
	above int64
	Rates
}

// UnmarshalJSON reads the size, then the five rates. One that is null or left off is unknown.
func (b *band) UnmarshalJSON(data []byte) error {
	var cells []*float64
	err := json.Unmarshal(data, &cells)
	cell := func(i int) USD {
		if i < len(cells) && cells[i] != nil {
			return USD(*cells[i])
		}
		return Unknown()
	}
	*b = band{int64(cell(0).OrZero()), Rates{cell(1), cell(2), cell(3), cell(4), cell(5)}}
	return err
}

// MarshalJSON is the inverse of UnmarshalJSON.
func (b band) MarshalJSON() ([]byte, error) {
	cells := []USD{USD(b.above), b.Input, b.Output, b.CacheRead, b.CacheWrite, b.CacheWrite1h}
	for !cells[len(cells)-1].Known() {
		cells = cells[:len(cells)-1]
	}
	return json.Marshal(cells)
}

func always(rates Rates) schedule { return schedule{{Bands: bands{{Rates: rates}}}} }

func (s schedule) rates(at reader.Millis, context int64) *Rates {
	period := &s[0]
	for i := 1; i < len(s); i++ {
		if s[i].covers(at) {
			period = &s[i]
		}
	}
	return period.Bands.rates(context)
}

func (b bands) rates(context int64) *Rates {
	i := len(b) - 1
	for i > 0 && context <= b[i].above {
		i--
	}
	return &b[i].Rates
}

func (p *period) covers(at reader.Millis) bool {
	if at < p.From {
		return false
	}
	if len(p.Daily) != 2 {
		return true
	}
	const day = 24 * 60 * 60 * 1000
	start := p.Daily[0]
	end := p.Daily[1]
	if (at-start+day)%day >= (end-start+day)%day {
		return false
	}
	weekday := at.Time().Weekday()
	isWeekend := weekday == time.Saturday || weekday == time.Sunday
	return (!p.Weekdays || !isWeekend) && !slices.Contains(p.Holidays, at-at%day)
}

// on gives the bands of a date, without the rates for particular hours.
func (s schedule) on(date reader.Millis) bands {
	found := s[0].Bands
	for _, p := range s {
		if p.From <= date && p.Daily == nil {
			found = p.Bands
		}
	}
	return found
}

// agrees reports whether the schedule has these rates on a date. It may know of more bands.
func (s schedule) agrees(date reader.Millis, seen bands) bool {
	known := s.on(date)
	return !slices.ContainsFunc(seen, func(b band) bool { return !b.matches(*known.rates(b.above + 1)) })
}

// changedTo adds rates that were seen on a date, if they are new. They hold from
// then until the next change that the schedule knows of.
func (s schedule) changedTo(date reader.Millis, seen bands) schedule {
	if len(s) == 0 {
		return schedule{{Bands: seen}}
	}
	if s.agrees(date, seen) {
		return s
	}
	changed := schedule{s[0]}
	var later schedule
	for _, p := range s[1:] {
		if p.From <= date {
			changed = append(changed, p)
		} else {
			later = append(later, p)
		}
	}
	changed = append(changed, period{From: date, Bands: seen})
	return append(changed, later...)
}

func (s schedule) times(factor USD) schedule {
	scaled := slices.Clone(s)
	for i := range scaled {
		scaled[i].Bands = nil
		for _, b := range s[i].Bands {
			scaled[i].Bands = append(scaled[i].Bands, band{b.above, b.times(factor)})
		}
	}
	return scaled
}
