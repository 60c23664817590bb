// Package schedule writes a recurring command in the form that each scheduler
// takes, quoted by that scheduler's rules.
package schedule

import (
	"encoding/xml"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"
)

// Job is a command to run again and again. None of its strings has a line break.
type Job struct {
	Command []string
	Env     map[string]string
	Every   time.Duration
	// Log receives the output where the scheduler would otherwise discard it.
	Log string
}

func (j Job) variables() []string { return slices.Sorted(maps.Keys(j.Env)) }

// Cron gives a crontab line. Cron has only periods that divide an hour or a day.
func (j Job) Cron() (string, error) {
	var words []string
	switch minutes := int(j.Every / time.Minute); {
	case minutes < 60 && 60%minutes == 0:
		words = append(words, fmt.Sprintf("*/%d * * * *", minutes))
	case minutes == 24*60:
		words = append(words, "0 0 * * *")
	case minutes%60 == 0 && 24*60%minutes == 0:
		words = append(words, fmt.Sprintf("0 */%d * * *", minutes/60))
	default:
		return "", fmt.Errorf("cron cannot run every %s; choose a period that divides an hour or a day, such as 5m or 2h", j.Every)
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
	if isPlain(word) {
		return word
	}
	return "'" + strings.NewReplacer("'", `'\''`, "%", `'\%'`).Replace(word) + "'"
}

func isPlain(word string) bool {
	return word != "" && strings.Trim(word, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789/._-") == ""
}

// Systemd gives a user service and its timer, each under the name of its file.
func (j Job) Systemd() string {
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
	if isPlain(word) {
		return word
	}
	return `"` + strings.NewReplacer(`\`, `\\`, `"`, `\"`, "%", "%%").Replace(word) + `"`
}

// Launchd gives a launch agent's property list.
func (j Job) Launchd() string {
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
