package logtest_test

import (
	"bufio"
	"flag"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
	"strings"
	"testing"
	"time"

	"github.com/burn/burn/ledger"
	"github.com/burn/burn/ledger/ingest"
	"github.com/burn/burn/reader"
	"github.com/burn/burn/reader/claude"
	"github.com/burn/burn/reader/codex"
	"github.com/burn/burn/reader/internal/logtest"
)

var (
	storeSize = flag.Int64("store-mb", 64, "megabytes of logs for BenchmarkIngest")
	logSize   = flag.Int64("log-mb", 4, "megabytes in each of those logs")
)

// source is 4 kB of code, escaped for JSON: a typical tool result.
var source = strings.Repeat(`\tif (item.name === \"cart\") {\n\t\ttotal += item.price * item.qty;\n\t}\n`, 56)

// BenchmarkIngest times a first ingest, from the logs on disk to a committed ledger.
func BenchmarkIngest(b *testing.B) {
	b.Run("claude-code", func(b *testing.B) { benchmark(b, claude.New(logtest.Env("")), "projects/shop/%s.jsonl", claudeTurn) })
	b.Run("codex", func(b *testing.B) {
		benchmark(b, codex.New(logtest.Env("")), "sessions/rollout-2026-12-01T09-00-00-%s.jsonl", codexTurn)
	})
}

// turnWriter writes the nth call of a session, with one file read and its result.
type turnWriter func(out io.Writer, session string, n int, at string)

func benchmark(b *testing.B, r reader.Reader, name string, write turnWriter) {
	dir := b.TempDir()
	var size int64
	turns := 0
	for i := 0; size < *storeSize*1e6; i++ {
		session := fmt.Sprintf("%08d-0000-4000-8000-000000000000", i)
		n, written := writeLog(b, filepath.Join(dir, fmt.Sprintf(name, session)), session, write)
		turns, size = turns+n, size+written
	}
	b.SetBytes(size)
	debug.FreeOSMemory()
	peak := watchMemory()
	for b.Loop() {
		options := ingest.Options{Readers: []reader.Reader{r}, Paths: []string{dir}}
		result, err := ingest.Run(b.Context(), ledger.At(filepath.Join(b.TempDir(), "ledger.db"), time.Second), options)
		if err != nil || result.Turns != turns || len(result.Skipped)+len(result.Failed) > 0 {
			b.Fatalf("added %d of %d turns: %v %v %v", result.Turns, turns, err, result.Skipped, result.Failed)
		}
		runtime.GC()
	}
	b.ReportMetric(float64(peak())/1e6, "peak-MB")
	b.ReportMetric(float64(turns), "turns")
}

func writeLog(b *testing.B, path, session string, write turnWriter) (turns int, size int64) {
	logtest.Write(b, path, "")
	file, err := os.Create(path)
	logtest.Must(b, err)
	out := bufio.NewWriter(file)
	for ; size < *logSize*1e6; turns++ {
		write(out, session, turns, time.Date(2026, 12, 1, 9, 0, turns, 0, time.UTC).Format("2006-01-02T15:04:05.000Z"))
		logtest.Must(b, out.Flush())
		size, err = file.Seek(0, io.SeekCurrent)
		logtest.Must(b, err)
	}
	logtest.Must(b, file.Close())
	return turns, size
}

// watchMemory samples what the Go runtime holds from the system.
func watchMemory() (stop func() (peak uint64)) {
	result := make(chan uint64)
	go func() {
		samples := []metrics.Sample{{Name: "/memory/classes/total:bytes"}, {Name: "/memory/classes/heap/released:bytes"}}
		var peak uint64
		for ticks := time.Tick(5 * time.Millisecond); ; {
			select {
			case result <- peak:
				return
			case <-ticks:
				metrics.Read(samples)
				peak = max(peak, samples[0].Value.Uint64()-samples[1].Value.Uint64())
			}
		}
	}()
	return func() uint64 { return <-result }
}

func claudeTurn(out io.Writer, session string, n int, at string) {
	id := fmt.Sprintf("%.8s%016d", session, n)
	row := func(kind string, index int, fields string) {
		fmt.Fprintf(out, `{"parentUuid":"%s-%d","isSidechain":false,%s,"type":%q,"uuid":"%s-%d","timestamp":%q,"userType":"external",`+
			`"entrypoint":"cli","cwd":"/home/dev/shop","sessionId":%q,"version":"2.1.358","gitBranch":"main"}`+"\n", id, index-1, fields, kind, id, index, at, session)
	}
	if n%10 == 0 {
		row("user", 0, `"message":{"role":"user","content":"Now review the next ten files."}`)
	}
	for i, block := range []string{
		`{"type":"thinking","thinking":"The next file matters.","signature":"` + strings.Repeat("5kgG", 100) + `"}`,
		`{"type":"text","text":"Reading it now."}`,
		fmt.Sprintf(`{"type":"tool_use","id":"toolu_%s","name":"Read","input":{"file_path":"/home/dev/shop/src/file%d.js"}}`, id, n%50),
	} {
		row("assistant", i+1, fmt.Sprintf(`"message":{"id":"msg_%s","type":"message","role":"assistant","model":"claude-opus-4-8","content":[%s],`+
			`"stop_reason":"tool_use","stop_sequence":null,"usage":{"input_tokens":4,"cache_creation_input_tokens":1200,"cache_read_input_tokens":60000,`+
			`"output_tokens":300,"output_tokens_details":{"thinking_tokens":100},"server_tool_use":{"web_search_requests":0,"web_fetch_requests":0},`+
			`"service_tier":"standard","cache_creation":{"ephemeral_1h_input_tokens":0,"ephemeral_5m_input_tokens":1200},"iterations":[],"speed":"standard"}},`+
			`"requestId":"req_%s"`, id, block, id))
	}
	row("user", 4, fmt.Sprintf(`"message":{"role":"user","content":[{"tool_use_id":"toolu_%s","type":"tool_result","content":"%s"}]},`+
		`"toolUseResult":{"type":"text","file":{"filePath":"/home/dev/shop/src/file%d.js","content":"%s"}}`, id, source, n%50, source))
}

func codexTurn(out io.Writer, session string, n int, at string) {
	id := fmt.Sprintf("%.8s%040d", session, n)
	line := func(kind, payload string, values ...any) {
		fmt.Fprintf(out, `{"timestamp":%q,"type":%q,"payload":{%s}}`+"\n", at, kind, fmt.Sprintf(payload, values...))
	}
	usage := func(calls int) string {
		return fmt.Sprintf(`{"input_tokens":%d,"cached_input_tokens":%d,"cache_write_input_tokens":0,"output_tokens":%d,"reasoning_output_tokens":%d}`,
			calls*61200, calls*60000, calls*300, calls*100)
	}
	if n == 0 {
		line("session_meta", `"id":%q,"cwd":"/home/dev/shop","cli_version":"0.177.3","model_provider":"openai"`, session)
	}
	if n%10 == 0 {
		line("event_msg", `"type":"task_started","turn_id":%q,"turn_attribution":{}`, id)
		line("turn_context", `"model":"gpt-5.5","cwd":"/home/dev/shop"`)
		line("event_msg", `"type":"item_completed","item":{"type":"UserMessage","content":[{"type":"text","text":"Now review the next ten files."}]}`)
	}
	line("response_item", `"type":"reasoning","id":"rs_%s","summary":[{"type":"summary_text","text":"The next file matters."}],"encrypted_content":%q`, id, strings.Repeat("JNeR", 250))
	line("response_item", `"type":"function_call","name":"exec_command","arguments":"{\"cmd\":\"cat src/file%d.js\"}","call_id":"call_%s"`, n%50, id)
	line("token_usage_record", `"thread_id":%q,"response_id":"resp_%s","model":"gpt-5.5","usage":%s,"thread_token_usage":%s`, session, id, usage(1), usage(n+1))
	line("event_msg", `"type":"item_completed","thread_id":%q,"item":{"type":"CommandExecution","id":"call_%s","command":["/bin/bash","-lc","cat src/file%d.js"],`+
		`"cwd":"file:///home/dev/shop","parsed_cmd":[{"type":"read","path":"src/file%[3]d.js"}],"status":"completed","aggregated_output":"%s","exit_code":0}`, session, id, n%50, source)
	line("response_item", `"type":"function_call_output","call_id":"call_%s","output":"Process exited with code 0\nOutput:\n%s"`, id, source)
	line("event_msg", `"type":"token_count","info":{"total_token_usage":%s,"last_token_usage":%s,"model_context_window":258400}`, usage(n+1), usage(1))
}
