package otlp

import (
	"cmp"
	"encoding/base64"
	"fmt"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/goccy/go-json"
	"github.com/segmentio/encoding/proto"
)

const (
	protobufType = "application/x-protobuf"
	jsonType     = "application/json"
)

func succeeded(response *http.Response) bool { return response.StatusCode/100 == 2 }

// readAnswer reads a server's answer as the OTLP specification says.
func (e *Exporter) readAnswer(response *http.Response, body []byte) outcome {
	contentType := strings.ToLower(response.Header.Get("Content-Type"))
	if succeeded(response) {
		return e.readSuccess(contentType, body)
	}
	result := outcome{failed: true, reason: strings.TrimSpace(fmt.Sprint(response.StatusCode, " ", http.StatusText(response.StatusCode)))}
	if said := e.fitToPrint(cmp.Or(statusMessage(contentType, body), response.Header.Get("Location"))); said != "" {
		result.reason += ": " + said
	}
	switch response.StatusCode {
	case http.StatusTooManyRequests, http.StatusBadGateway, http.StatusServiceUnavailable, http.StatusGatewayTimeout:
		result.retryable = true
		result.retryAfter = retryAfter(response.Header.Get("Retry-After"))
	}
	return result
}

// readSuccess looks for points that were rejected. Those must not be sent again.
func (e *Exporter) readSuccess(contentType string, body []byte) outcome {
	if len(body) > 0 && strings.HasPrefix(contentType, "text/html") {
		return outcome{failed: true, reason: "the answer is a web page, so this is not an OTLP endpoint"}
	}
	rejected, said := partialSuccess(contentType, body)
	said = e.fitToPrint(said)
	if rejected == 0 {
		return outcome{reason: said}
	}
	return outcome{failed: true, reason: fmt.Sprintf("the server rejected %d of the points: %s", rejected, cmp.Or(said, "it gave no reason"))}
}

// protoStatus has the first two fields of a google.rpc.Status, or of a partial success.
type protoStatus struct {
	Number  uint64
	Message string
}

// partialSuccess reads an ExportMetricsServiceResponse.
func partialSuccess(contentType string, body []byte) (rejected uint64, reason string) {
	if !strings.HasPrefix(contentType, jsonType) {
		var response struct{ Partial protoStatus }
		_ = proto.Unmarshal(body, &response) // the status has said that all is well
		return response.Partial.Number, response.Partial.Message
	}
	var response struct {
		PartialSuccess struct {
			RejectedDataPoints json.RawMessage // a string or a number
			ErrorMessage       string
		}
	}
	_ = json.Unmarshal(body, &response) // the status has said that all is well
	rejected, _ = strconv.ParseUint(strings.Trim(string(response.PartialSuccess.RejectedDataPoints), `"`), 10, 64)
	return rejected, response.PartialSuccess.ErrorMessage
}

// statusMessage reads a google.rpc.Status, or takes a proxy's text as it is.
func statusMessage(contentType string, body []byte) string {
	var status protoStatus
	switch {
	case strings.HasPrefix(contentType, protobufType) && proto.Unmarshal(body, &status) == nil:
		return status.Message
	case json.Unmarshal(body, &status) == nil && status.Message != "":
		return status.Message
	case strings.HasPrefix(contentType, "text/html"):
		return ""
	}
	return string(body)
}

func retryAfter(header string) time.Duration {
	if seconds, err := strconv.ParseUint(header, 10, 31); err == nil {
		return time.Duration(seconds) * time.Second
	}
	if date, err := http.ParseTime(header); err == nil {
		return max(0, time.Until(date).Truncate(time.Second)+time.Second)
	}
	return 0
}

// fitToPrint puts a server's words on one short line, without any secret that
// they echo.
func (e *Exporter) fitToPrint(text string) string {
	const longest = 300
	var replacements []string
	for _, secret := range e.secrets() {
		replacements = append(replacements, secret, "[hidden]")
	}
	text = strings.NewReplacer(replacements...).Replace(strings.ToValidUTF8(text, ""))
	text = strings.Join(strings.Fields(text), " ")
	if len(text) > longest {
		text = text[:longest] + "..."
	}
	return strings.ToValidUTF8(text, "")
}

// secrets lists the longest first, so that one is never hidden in part.
func (e *Exporter) secrets() []string {
	const shortest = 4 // a shorter one would blank out bits of ordinary words
	password, _ := e.endpoint.User.Password()
	secrets := []string{password, base64.StdEncoding.EncodeToString([]byte(e.endpoint.User.Username() + ":" + password))}
	if e.endpoint.User == nil {
		secrets = nil
	}
	for name, values := range e.headers {
		if name != "User-Agent" {
			_, credentials, _ := strings.Cut(values[0], " ") // "Bearer TOKEN"
			secrets = append(secrets, values[0], credentials)
		}
	}
	for _, values := range e.endpoint.Query() {
		secrets = append(secrets, values...)
	}
	secrets = slices.DeleteFunc(secrets, func(s string) bool { return len(s) < shortest })
	slices.SortFunc(secrets, func(a, b string) int { return len(b) - len(a) })
	return secrets
}
