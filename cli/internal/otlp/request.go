package otlp

import (
	"bytes"
	"compress/gzip"
	"errors"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/goccy/go-json"

	"github.com/burn/burn/cli/internal/metrics"
)

// The numbers and names here are those of opentelemetry/proto/metrics/v1.

const cumulative enum = 2

// Figures is what one push holds.
type Figures struct {
	Families []*metrics.Family
	// Labels go on every point.
	Labels []metrics.Label
	// The counters count from Start up to Now.
	Start, Now time.Time
}

func (e *Exporter) body(figures Figures) (body []byte, err error) {
	if request := figures.request(e.resource); !e.json {
		body = request.protobuf()
	} else if body, err = json.Marshal(request.object()); err != nil {
		return nil, err
	}
	if !e.gzip {
		return body, nil
	}
	var packed bytes.Buffer
	packer := gzip.NewWriter(&packed)
	_, err = packer.Write(body)
	err = errors.Join(err, packer.Close())
	return packed.Bytes(), err
}

func (f Figures) request(resource map[string]string) message {
	var attributes, all []message
	for _, key := range slices.Sorted(maps.Keys(resource)) {
		attributes = append(attributes, attribute(key, resource[key]))
	}
	for _, family := range f.Families {
		all = append(all, f.metric(family))
	}
	scope := message{{1, "scope", message{{1, "name", "burn"}}}, {2, "metrics", all}}
	return message{{1, "resourceMetrics", []message{{
		{1, "resource", message{{1, "attributes", attributes}}},
		{2, "scopeMetrics", []message{scope}},
	}}}}
}

func (f Figures) metric(family *metrics.Family) message {
	var points []message
	for _, series := range family.Series() {
		points = append(points, f.point(family, series))
	}
	data := field{5, "gauge", message{{1, "dataPoints", points}}}
	if family.Counter {
		data = field{7, "sum", message{{1, "dataPoints", points}, {2, "aggregationTemporality", cumulative}, {3, "isMonotonic", true}}}
	}
	return message{{1, "name", family.OTelName}, {2, "description", family.Help}, {3, "unit", family.Unit}, data}
}

func (f Figures) point(family *metrics.Family, series *metrics.Series) message {
	var attributes []message
	for i, name := range family.Labels {
		attributes = append(attributes, attribute(name, series.Labels[i]))
	}
	for _, label := range f.Labels {
		attributes = append(attributes, attribute(label.Name, label.Value))
	}
	point := message{{7, "attributes", attributes}, {3, "timeUnixNano", fixed64(f.Now.UnixNano())}}
	if family.Counter {
		return append(point, field{2, "startTimeUnixNano", fixed64(f.Start.UnixNano())}, field{6, "asInt", fixed64(series.Value())})
	}
	return append(point, field{4, "asDouble", series.Value()})
}

func attribute(key, value string) message {
	return message{{1, "key", strings.ToValidUTF8(key, "?")}, {2, "value", message{{1, "stringValue", strings.ToValidUTF8(value, "?")}}}}
}
