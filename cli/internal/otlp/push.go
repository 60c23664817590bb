package otlp

import (
	"bytes"
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"net/http"
	"net/url"
	"time"

	"github.com/burn/burn/cli/internal/fetch"
)

const (
	mostAttempts = 4
	firstBackoff = 500 * time.Millisecond
	// patience is the time after which no further attempt begins. The figures
	// are totals, so the next run makes up for a push that is lost.
	patience = 30 * time.Second
	// longestAnswer bounds how much of a server's answer is read.
	longestAnswer = 1 << 20
)

func sleep(ctx context.Context, d time.Duration) error {
	select {
	case <-ctx.Done():
		return ctx.Err()
	case <-time.After(d):
		return nil
	}
}

// outcome is how one attempt ended.
type outcome struct {
	// reason is why it failed, or else a warning from the server.
	reason            string
	failed, retryable bool
	// retryAfter is how long the server asked to be left alone.
	retryAfter time.Duration
}

// Push sends the figures, and retries where the specification allows it. A
// server that accepted them all may still have a warning.
func (e *Exporter) Push(ctx context.Context, figures Figures) (warning string, err error) {
	body, err := e.body(figures)
	if err != nil {
		return "", err
	}
	began := time.Now()
	for attempt, backoff := 1, firstBackoff; ; attempt, backoff = attempt+1, 2*backoff {
		result := e.send(ctx, body)
		if !result.failed {
			return result.reason, nil
		} else if ctx.Err() != nil {
			return "", ctx.Err()
		}
		// The jitter keeps a team's cron jobs from coming back all at once.
		wait := max(result.retryAfter, backoff/2) + rand.N(backoff)
		if !result.retryable || attempt == mostAttempts || time.Since(began)+wait > patience {
			return "", e.failure(result, attempt)
		}
		if err := e.sleep(ctx, wait); err != nil {
			return "", err
		}
	}
}

func (e *Exporter) failure(last outcome, attempts int) error {
	reason := last.reason
	if last.retryAfter > 0 {
		reason += fmt.Sprintf("; the server asks for a pause of %s", last.retryAfter)
	}
	if attempts > 1 {
		reason += fmt.Sprintf(" (tried %d times)", attempts)
	}
	return fmt.Errorf("push to %s: %s", fetch.Name(e.endpoint.String()), reason)
}

func (e *Exporter) send(ctx context.Context, body []byte) outcome {
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, e.endpoint.String(), bytes.NewReader(body))
	if err != nil {
		return outcome{failed: true, reason: "the URL is not valid"}
	}
	request.Header = e.headers.Clone()
	request.Host = e.headers.Get("Host")
	request.Header.Set("Content-Type", protobufType)
	if e.json {
		request.Header.Set("Content-Type", jsonType)
	}
	if e.gzip {
		request.Header.Set("Content-Encoding", "gzip")
	}
	response, err := e.client.Do(request)
	if err != nil {
		return e.unanswered(err)
	}
	defer response.Body.Close()
	answer, err := io.ReadAll(io.LimitReader(response.Body, longestAnswer))
	if err != nil && succeeded(response) { // the lost part may have been a rejection
		return e.unanswered(err)
	}
	return e.readAnswer(response, answer)
}

func (e *Exporter) unanswered(err error) outcome {
	if wrapper, ok := errors.AsType[*url.Error](err); ok {
		err = wrapper.Err // the wrapper quotes the URL
	}
	if errors.Is(err, context.DeadlineExceeded) {
		return outcome{failed: true, retryable: true, reason: fmt.Sprintf("timed out after %s", e.client.Timeout)}
	}
	_, untrusted := errors.AsType[*tls.CertificateVerificationError](err)
	return outcome{failed: true, retryable: !untrusted && !errors.Is(err, http.ErrSchemeMismatch), reason: e.fitToPrint(err.Error())}
}
