package browser

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/log"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/chromedp"
)

const (
	desktop = 1280
	phone   = 390
)

// tab is an open page. Its test fails if the page makes a request, throws, or
// has anything refused by its own policy.
type tab struct {
	t   *testing.T
	ctx context.Context
}

func open(t *testing.T, path string, width int64) *tab {
	t.Helper()
	ctx, closeTab := chromedp.NewContext(chromium)
	address := "file://" + path
	var faults sync.Map
	err := chromedp.Listen(ctx, func(event any) {
		switch event := event.(type) {
		case *network.EventRequestWillBeSent:
			if url := event.Request.URL; url != address && !strings.HasPrefix(url, "data:") {
				faults.Store("it requested "+url, true)
			}
		case *runtime.EventExceptionThrown:
			faults.Store("it threw "+event.ExceptionDetails.Exception.Description, true)
		case *log.EventEntryAdded:
			faults.Store("the browser logged: "+event.Entry.Text, true)
		}
	})
	if err != nil {
		t.Fatal(err)
	}
	ctx, cancel := context.WithTimeout(ctx, 2*time.Minute)
	t.Cleanup(func() {
		cancel()
		closeTab()
		for fault := range faults.Range {
			t.Error(fault)
		}
	})
	page := &tab{t, ctx}
	page.do(chromedp.EmulateViewport(width, 860), chromedp.Navigate(address))
	return page
}

func (p *tab) do(steps ...chromedp.Action[chromedp.Void]) {
	p.t.Helper()
	if err := chromedp.Do(p.ctx, steps...); err != nil {
		p.t.Fatal(err)
	}
}

func (p *tab) evaluate(script string) {
	p.t.Helper()
	p.do(chromedp.Evaluate[chromedp.Void](script))
}

// expect waits until a JavaScript expression is true.
func (p *tab) expect(format string, args ...any) {
	p.t.Helper()
	expression := fmt.Sprintf(format, args...)
	// A function, since the page's policy forbids making one from a string.
	script := `new Promise((done) => { const $ = (s) => document.querySelector(s), $$ = (s) => [...document.querySelectorAll(s)], until = Date.now() + 15000
		const look = () => (` + expression + `) ? done(true) : Date.now() > until ? done(false) : setTimeout(look, 10); look() })`
	if holds, err := chromedp.Run(p.ctx, chromedp.Evaluate[bool](script, chromedp.EvalAwaitPromise)); err != nil || !holds {
		p.t.Fatalf("this never held: %s (%v)", expression, err)
	}
}

// click uses the mouse, once the element is in view and nothing covers it.
func (p *tab) click(selector string) {
	p.t.Helper()
	p.expect(`((element) => {
		if (!element) return false
		const box = element.getBoundingClientRect(), point = [box.x + box.width / 2, box.y + box.height / 2]
		const settled = element.contains(document.elementFromPoint(...point)) && String(window.point) === String(point)
		if (!element.contains(document.elementFromPoint(...point))) element.scrollIntoView({ block: 'center' })
		window.point = point
		return settled
	})($(%q))`, selector)
	point, err := chromedp.Run(p.ctx, chromedp.Evaluate[[]float64](`window.point`))
	if err != nil {
		p.t.Fatal(err)
	}
	p.do(chromedp.MouseClickXY(point[0], point[1]))
}

// download clicks the button, and gives the file's path and content.
func (p *tab) download() (path, content string) {
	p.t.Helper()
	dir := p.t.TempDir()
	progress := chromedp.Events(p.ctx, browser.DownloadProgress)
	_, err := chromedp.Call(p.ctx, browser.SetDownloadBehavior, browser.SetDownloadBehaviorParams{
		Behavior: browser.SetDownloadBehaviorBehaviorAllow, DownloadPath: dir, EventsEnabled: new(true),
	})
	if err != nil {
		p.t.Fatal(err)
	}
	p.click("#download")
	for event, err := range progress {
		if err != nil {
			p.t.Fatal(err)
		} else if event.State == browser.DownloadProgressStateCompleted {
			break
		}
	}
	paths, _ := filepath.Glob(filepath.Join(dir, "burn-*-cleaned.html"))
	if len(paths) != 1 {
		p.t.Fatalf("the downloads are %q", paths)
	}
	data, err := os.ReadFile(paths[0])
	if err != nil {
		p.t.Fatal(err)
	}
	return paths[0], string(data)
}
