package metrics

import (
	"github.com/burn/burn/ledger/waste"
)

// AddWaste adds the analysis of the sessions that were counted. It leaves out
// amounts that are not known.
func (s *Set) AddWaste(analysis waste.Report) {
	for key, model := range s.models {
		if model.cost == nil {
			continue
		}
		s.paid.with(key.source)
		s.saved.with(key.source)
		for _, kind := range waste.Kinds() {
			s.waste.with(key.source, string(kind))
		}
	}
	for _, finding := range analysis.Findings {
		if finding.WasteUSD.Known() {
			s.waste.with(finding.Source, string(finding.Kind)).add(millis(finding.Time), float64(finding.WasteUSD))
		}
	}
	for i := range analysis.Compactions {
		if account := &analysis.Compactions[i]; account.NetUSD.Known() {
			s.paid.with(account.Source).add(millis(account.Time), float64(account.PaidUSD))
			s.saved.with(account.Source).add(millis(account.Time), float64(account.SavedUSD))
		}
	}
}
