// Package schedule writes a recurring command in the form that each scheduler
// takes, quoted by that scheduler's rules.
package schedule

import (
	"cmp"
	"encoding/xml"
	"errors"
	"fmt"
	"maps"
	"runtime"
	"slices"
	"strings"
	"time"
	"unicode"

	"github.com/burn/burn/cli/internal/process"
)

// Job is a command to run again and again.
type Job struct {
	Command []string
	Env     map[string]string
	Every   time.Duration
	// Log receives the output where the scheduler would otherwise discard it.
	Log string
}

// Schedulers names those that a job can be written for.
var Schedulers = []string{"cron", "systemd", "launchd", "task-scheduler"}

// Usual is this system's.
func Usual() string {
	return cmp.Or(map[string]string{"darwin": "launchd", "windows": "task-scheduler"}[runtime.GOOS], "cron")
}

// BadPeriod is an Every that the scheduler cannot keep to.
type BadPeriod struct{ error }

// For gives the job in a scheduler's terms, and what to do with that text.
func (j Job) For(scheduler string) (text, next string, err error) {
	if j.Every < time.Minute || j.Every%time.Minute != 0 {
		return "", "", BadPeriod{errors.New("--every must be whole minutes, such as 5m or 1h")}
	}
	for _, word := range slices.AppendSeq(slices.Clone(j.Command), maps.Values(j.Env)) {
		if strings.ContainsFunc(word, unicode.IsControl) {
			return "", "", fmt.Errorf("no scheduler can take the control character in %q", word)
		}
	}
	switch scheduler {
	case "systemd":
		return j.systemd(), "save these two files, then run `systemctl --user enable --now burn.timer`", nil
	case "launchd":
		return j.launchd(), "save as ~/Library/LaunchAgents/local.burn.plist and `launchctl load` it", nil
	case "task-scheduler":
		text, err = j.taskScheduler()
		return text, "run these lines in PowerShell", err
	}
	text, err = j.cron()
	return text, "add this line with `crontab -e`", err
}

func (j Job) variables() []string { return slices.Sorted(maps.Keys(j.Env)) }

// cron gives a crontab line. Cron has only periods that divide an hour or a day.
func (j Job) cron() (string, error) {
	var words []string
	switch minutes := int(j.Every / time.Minute); {
	case minutes < 60 && 60%minutes == 0:
		words = append(words, fmt.Sprintf("*/%d * * * *", minutes))
	case minutes == 24*60:
		words = append(words, "0 0 * * *")
	case minutes%60 == 0 && 24*60%minutes == 0:
		words = append(words, fmt.Sprintf("0 */%d * * *", minutes/60))
	default:
		return "", BadPeriod{fmt.Errorf("cron cannot run every %s; choose a period that divides an hour or a day, such as 5m or 2h", j.Every)}
	}
	for _, name := range j.variables() {
		words = append(words, name+"="+cronQuote(j.Env[name]))
	}
	for _, argument := range j.Command {
		words = append(words, cronQuote(argument))
	}
	return strings.Join(words, " ") + "\n", nil
}

// cronQuote quotes for the shell. Cron reads the line first, and takes a bare %
// for a line break even inside quotes.
func cronQuote(word string) string {
	return strings.ReplaceAll(process.Quote(word), "%", `'\%'`)
}

// systemd gives a user service and its timer, each under the name of its file.
func (j Job) systemd() string {
	var text strings.Builder
	text.WriteString("# ~/.config/systemd/user/burn.service\n[Unit]\nDescription=Ingest coding agents' sessions\n\n[Service]\nType=oneshot\n")
	for _, name := range j.variables() {
		fmt.Fprintf(&text, "Environment=%s\n", systemdQuote(name+"="+j.Env[name]))
	}
	command := j.Command
	if strings.ContainsAny(command[0], `'"\$`) { // systemd allows these only in arguments
		command = append([]string{"/bin/sh", "-c", `exec "$0" "$@"`}, command...)
	}
	words := make([]string, len(command))
	for i, word := range command {
		words[i] = strings.ReplaceAll(systemdQuote(word), "$", "$$")
	}
	fmt.Fprintf(&text, `ExecStart=%s
SuccessExitStatus=75

# ~/.config/systemd/user/burn.timer
[Unit]
Description=Ingest coding agents' sessions regularly

[Timer]
OnActiveSec=1min
OnUnitInactiveSec=%dmin

[Install]
WantedBy=timers.target
`, strings.Join(words, " "), j.Every/time.Minute)
	return text.String()
}

func systemdQuote(word string) string {
	if process.Quote(word) == word {
		return word
	}
	return `"` + strings.NewReplacer(`\`, `\\`, `"`, `\"`, "%", "%%").Replace(word) + `"`
}

// launchd gives a launch agent's property list.
func (j Job) launchd() string {
	var arguments, variables strings.Builder
	for _, argument := range j.Command {
		fmt.Fprintf(&arguments, "    <string>%s</string>\n", xmlText(argument))
	}
	for _, name := range j.variables() {
		fmt.Fprintf(&variables, "    <key>%s</key>\n    <string>%s</string>\n", name, xmlText(j.Env[name]))
	}
	return fmt.Sprintf(xml.Header+`<!DOCTYPE plist PUBLIC "-//Apple//DTD PLIST 1.0//EN" "http://www.apple.com/DTDs/PropertyList-1.0.dtd">
<plist version="1.0">
<dict>
  <key>Label</key>
  <string>local.burn</string>
  <key>ProgramArguments</key>
  <array>
%s  </array>
  <key>EnvironmentVariables</key>
  <dict>
%s  </dict>
  <key>StartInterval</key>
  <integer>%d</integer>
  <key>RunAtLoad</key>
  <true/>
  <key>StandardErrorPath</key>
  <string>%s</string>
</dict>
</plist>
`, arguments.String(), variables.String(), j.Every/time.Second, xmlText(j.Log))
}

func xmlText(text string) string {
	return strings.NewReplacer("&", "&amp;", "<", "&lt;", ">", "&gt;").Replace(text)
}
