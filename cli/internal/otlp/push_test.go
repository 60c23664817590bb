package otlp

import (
	"context"
	"io"
	"net/http"
	"strings"
	"syscall"
	"testing"
	"time"
)

// What goes over the wire is checked by scripts/e2e/servers, with
// OpenTelemetry's own decoder.

type transport func(*http.Request) (*http.Response, error)

func (f transport) RoundTrip(request *http.Request) (*http.Response, error) { return f(request) }

func envOf(pairs ...string) func(string) string {
	return func(name string) string {
		for _, pair := range pairs {
			if value, found := strings.CutPrefix("OTEL_EXPORTER_OTLP_"+pair, name+"="); found {
				return value
			}
		}
		return ""
	}
}

func TestAnswers(t *testing.T) {
	const place = "push to http://collector.invalid/v1/metrics: "
	for _, c := range []struct {
		name         string
		status       int // 0 refuses the connection
		header, body string
		attempts     int
		leastWait    time.Duration
		want         string
	}{
		{"accepted", 200, "", "", 1, 0, ""},
		{"nobody there", 0, "", "", 4, 250 * time.Millisecond, "connection refused (tried 4 times)"},
		{"a server's fault", 500, "", "out of\nmemory", 1, 0, "500 Internal Server Error: out of memory"},
		{"a gateway", 502, "Content-Type: text/html", "<html>", 4, 250 * time.Millisecond, "502 Bad Gateway (tried 4 times)"},
		{"a short pause", 429, "Retry-After: 7", "", 4, 7 * time.Second, "429 Too Many Requests; the server asks for a pause of 7s (tried 4 times)"},
		{"a long pause", 503, "Retry-After: 3600", "", 1, 0, "503 Service Unavailable; the server asks for a pause of 1h0m0s"},
		{"a redirect", 307, "Location: http://elsewhere.invalid/", "", 1, 0, "307 Temporary Redirect: http://elsewhere.invalid/"},
		{"a login page", 200, "Content-Type: text/html", "<html>", 1, 0, "the answer is a web page, so this is not an OTLP endpoint"},
		{"echoed secrets", 403, "", "Bearer t0ken, t0ken, pa55word, k3y-value", 1, 0, "403 Forbidden: [hidden], [hidden], [hidden], [hidden]"},
		{"a rejection in protobuf", 200, "Content-Type: " + protobufType, "\x0a\x06\x08\x03\x12\x02no", 1, 0, "the server rejected 3 of the points: no"},
		{"a status in protobuf", 400, "Content-Type: " + protobufType, "\x08\x03\x12\x03bad\x1a\x02\x0a\x00", 1, 0, "400 Bad Request: bad"},
		{"a status in JSON", 400, "Content-Type: " + jsonType, `{"code":3,"message":"bad"}`, 1, 0, "400 Bad Request: bad"},
		{"a rejection", 200, "Content-Type: " + jsonType, `{"partialSuccess":{"rejectedDataPoints":2}}`, 1, 0, "the server rejected 2 of the points: it gave no reason"},
	} {
		e, err := New("http://me:pa55word@collector.invalid?key=k3y-value", envOf("HEADERS=authorization=Bearer t0ken"), "host", "1")
		if err != nil {
			t.Fatal(err)
		}
		attempts := 0
		e.client.Transport = transport(func(*http.Request) (*http.Response, error) {
			if attempts++; c.status == 0 {
				return nil, syscall.ECONNREFUSED
			}
			key, value, _ := strings.Cut(c.header, ": ")
			return &http.Response{StatusCode: c.status, Header: http.Header{key: {value}}, Body: io.NopCloser(strings.NewReader(c.body))}, nil
		})
		e.sleep = func(_ context.Context, wait time.Duration) error {
			if wait < c.leastWait {
				t.Errorf("%s: waited only %s", c.name, wait)
			}
			return nil
		}
		_, err = e.Push(t.Context(), Figures{})
		if attempts != c.attempts || (err == nil) != (c.want == "") || err != nil && err.Error() != place+c.want {
			t.Errorf("%s: got %v after %d attempts, want %q after %d", c.name, err, attempts, c.want, c.attempts)
		}
	}
}

func TestEndpoints(t *testing.T) {
	for _, c := range []struct {
		flag string
		env  []string
		want string
	}{
		{"http://a:4318", []string{"METRICS_ENDPOINT=http://b"}, "http://a:4318/v1/metrics"},
		{"https://a/otlp/", nil, "https://a/otlp/v1/metrics"},
		{"https://a/v1/metrics", nil, "https://a/v1/metrics"},
		{fromEnv, []string{"ENDPOINT=http://b/base"}, "http://b/base/v1/metrics"},
		{fromEnv, []string{"ENDPOINT=http://b", "METRICS_ENDPOINT=http://c/exact"}, "http://c/exact"},
	} {
		if e, err := New(c.flag, envOf(c.env...), "host", "1"); err != nil || e.endpoint.String() != c.want {
			t.Errorf("%s with %q: got %v (%v), want %s", c.flag, c.env, e.endpoint, err, c.want)
		}
	}
}

func TestAWrongSettingIsNamedWithoutItsSecret(t *testing.T) {
	for _, setting := range []string{
		"HEADERS=s3cret", "HEADERS=key=s3cret%zz", "METRICS_HEADERS=key=s3cret%0Amore", "HEADERS=a key=s3cret", "ENDPOINT=me:s3cret@host",
		"PROTOCOL=grpc", "COMPRESSION=zip", "TIMEOUT=10s", "CERTIFICATE=push_test.go", "CLIENT_KEY=missing.pem",
	} {
		name, _, _ := strings.Cut(setting, "=")
		_, err := New(fromEnv, envOf(setting, "ENDPOINT=http://a"), "host", "1")
		if err == nil || !strings.Contains(err.Error(), "OTEL_EXPORTER_OTLP_"+name) || strings.Contains(err.Error(), "s3cret") {
			t.Errorf("%s: got %v", setting, err)
		}
	}
}

func FuzzAnswer(f *testing.F) {
	f.Add([]byte("\x0a\x06\x08\x03\x12\x02no"))
	f.Add([]byte("\x08\x03\x12\xff\xff\xff\xff\xff\xff\xff\xff\xff\x01"))
	f.Add([]byte(`{"partialSuccess":{"rejectedDataPoints":"1"},"message":"t0ken"}`))
	e, err := New("http://a", envOf("HEADERS=key=t0ken"), "host", "1")
	if err != nil {
		f.Fatal(err)
	}
	f.Fuzz(func(t *testing.T, body []byte) {
		for _, contentType := range []string{protobufType, jsonType} {
			for _, status := range []int{200, 400} {
				result := e.readAnswer(&http.Response{StatusCode: status, Header: http.Header{"Content-Type": {contentType}}}, body)
				if strings.Contains(result.reason, "t0ken") || strings.Contains(result.reason, "\n") || status == 400 && !result.failed {
					t.Errorf("%d with %q: %+v", status, body, result)
				}
			}
		}
	})
}
