// Package otlp pushes metrics over OTLP/HTTP. It describes the few messages that
// it needs by itself, since OpenTelemetry's SDK and generated code would slow
// the start of every command.
package otlp

import (
	"cmp"
	"context"
	"crypto/tls"
	"crypto/x509"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"os"
	"strconv"
	"strings"
	"time"
)

// fromEnv is given in place of a URL to mean the endpoint in the environment.
const fromEnv = "env"

const (
	metricsPath    = "/v1/metrics"
	defaultTimeout = 10 * time.Second
)

// Exporter pushes to one endpoint.
type Exporter struct {
	endpoint   *url.URL
	headers    http.Header
	resource   map[string]string
	json, gzip bool
	client     *http.Client
	// sleep waits between attempts.
	sleep func(context.Context, time.Duration) error
}

// environment reads OpenTelemetry's standard variables.
type environment func(name string) string

// setting prefers the variable for metrics to the one for every signal.
func (getenv environment) setting(suffix string) (name, value string) {
	for _, name = range []string{"OTEL_EXPORTER_OTLP_METRICS_" + suffix, "OTEL_EXPORTER_OTLP_" + suffix} {
		value = strings.TrimSpace(getenv(name))
		if value != "" {
			break
		}
	}
	return name, value
}

// choice reads a setting whose default is the first of the valid values.
func (getenv environment) choice(suffix string, valid ...string) (string, error) {
	name, value := getenv.setting(suffix)
	for _, candidate := range valid {
		if value == "" || strings.EqualFold(value, candidate) {
			return candidate, nil
		}
	}
	return "", fmt.Errorf("%s is %q; choose from %s", name, value, strings.Join(valid, ", "))
}

// New reads the settings for pushing to endpoint. Host and version describe
// this burn, unless the environment describes it otherwise.
func New(endpoint string, getenv func(string) string, host, version string) (*Exporter, error) {
	env := environment(getenv)
	e := &Exporter{sleep: sleep}
	var errs [6]error
	var protocol, compression string
	e.endpoint, errs[0] = env.endpoint(endpoint)
	e.headers, errs[1] = env.headers(version)
	e.resource, errs[2] = env.resource(host, version)
	e.client, errs[3] = env.client()
	protocol, errs[4] = env.choice("PROTOCOL", "http/protobuf", "http/json")
	compression, errs[5] = env.choice("COMPRESSION", "none", "gzip")
	e.json = protocol == "http/json"
	e.gzip = compression == "gzip"
	return e, errors.Join(errs[:]...)
}

func (getenv environment) endpoint(text string) (*url.URL, error) {
	name, exact := "--otlp", false
	if text == fromEnv {
		name, text = getenv.setting("ENDPOINT")
		if text == "" {
			return nil, fmt.Errorf("--otlp %s needs %s to be set", fromEnv, name)
		}
		exact = strings.Contains(name, "METRICS")
	}
	endpoint, err := url.Parse(text)
	if err != nil || endpoint.Scheme != "http" && endpoint.Scheme != "https" || endpoint.Hostname() == "" {
		// The text is not repeated, since it may hold a password.
		return nil, fmt.Errorf("%s is not a URL like http://localhost:4318", name)
	}
	if path := strings.TrimSuffix(endpoint.Path, "/"); !exact {
		endpoint.Path = strings.TrimSuffix(path, metricsPath) + metricsPath
	}
	return endpoint, nil
}

func (getenv environment) headers(version string) (http.Header, error) {
	name, list := getenv.setting("HEADERS")
	pairs, err := parsePairs(name, list)
	headers := http.Header{"User-Agent": {"burn/" + version}}
	for key, value := range pairs {
		if strings.ContainsFunc(key, notInToken) || strings.ContainsFunc(value, func(r rune) bool { return r < ' ' && r != '\t' || r == 0x7f }) {
			return nil, fmt.Errorf("%s has a character that a header cannot hold", name)
		}
		headers.Set(key, value)
	}
	return headers, err
}

func notInToken(r rune) bool {
	return r <= ' ' || r > '~' || strings.ContainsRune(`"(),/:;<=>?@[\]{}`, r)
}

func (getenv environment) resource(host, version string) (map[string]string, error) {
	resource, err := parsePairs("OTEL_RESOURCE_ATTRIBUTES", getenv("OTEL_RESOURCE_ATTRIBUTES"))
	if err != nil {
		return nil, err
	}
	resource["service.name"] = cmp.Or(getenv("OTEL_SERVICE_NAME"), resource["service.name"], "burn")
	resource["service.version"] = cmp.Or(resource["service.version"], version)
	resource["host.name"] = cmp.Or(resource["host.name"], host)
	// Prometheus tells one machine's series from another's by this alone.
	resource["service.instance.id"] = cmp.Or(resource["service.instance.id"], resource["host.name"])
	return resource, nil
}

// parsePairs reads key=value,key=value with percent-encoded values. Its errors
// never quote the list, which may hold secrets.
func parsePairs(variable, list string) (map[string]string, error) {
	pairs := map[string]string{}
	for i, item := range strings.Split(list, ",") {
		if strings.TrimSpace(item) == "" {
			continue
		}
		key, encoded, found := strings.Cut(item, "=")
		value, err := url.PathUnescape(strings.TrimSpace(encoded))
		key = strings.TrimSpace(key)
		if !found || key == "" || err != nil {
			return nil, fmt.Errorf("item %d of %s is not key=value, with any %% or comma percent-encoded", i+1, variable)
		}
		pairs[key] = value
	}
	return pairs, nil
}

func (getenv environment) client() (*http.Client, error) {
	config, err := getenv.tls()
	client := &http.Client{
		Timeout:   defaultTimeout,
		Transport: &http.Transport{Proxy: http.ProxyFromEnvironment, TLSClientConfig: config, DisableKeepAlives: true},
		// Following one would hand the headers to a server that the user did not name.
		CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
	}
	if name, value := getenv.setting("TIMEOUT"); value != "" {
		ms, err := strconv.ParseUint(value, 10, 31)
		if err != nil {
			return nil, fmt.Errorf("%s is %q; write a number of milliseconds", name, value)
		}
		client.Timeout = time.Duration(ms) * time.Millisecond
	}
	return client, err
}

func (getenv environment) tls() (*tls.Config, error) {
	config := &tls.Config{}
	if name, path := getenv.setting("CERTIFICATE"); path != "" {
		pem, err := os.ReadFile(path)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", name, err)
		}
		config.RootCAs = x509.NewCertPool()
		if !config.RootCAs.AppendCertsFromPEM(pem) {
			return nil, fmt.Errorf("%s: %s holds no PEM certificate", name, path)
		}
	}
	certName, cert := getenv.setting("CLIENT_CERTIFICATE")
	if keyName, key := getenv.setting("CLIENT_KEY"); cert != "" || key != "" {
		pair, err := tls.LoadX509KeyPair(cert, key)
		if err != nil {
			return nil, fmt.Errorf("%s and %s: %w", certName, keyName, err)
		}
		config.Certificates = []tls.Certificate{pair}
	}
	return config, nil
}
