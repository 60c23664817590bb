package browser

import (
	"flag"
	"os"
	"path/filepath"
	"testing"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"
)

var screenshots = flag.String("screenshots", "", "write the manual's screenshots to this folder")

func TestStoreTextStaysText(t *testing.T) {
	const markup = `</script></title><img src=x onerror=marker()><script>marker()</script> [a](javascript:marker()) ![b](http://image.invalid/b.png)`
	s := newStore(t)
	c := s.session(markup, "<img src=x onerror=marker()>", december)
	c.agent, c.model = markup, markup
	c.prompt(markup)
	c.reply(100, text(markup), reasoning(markup), tool(markup, object{markup: markup}, markup, nil), c.edit(markup, markup, "x"), text("```"+markup+"\n"+markup))
	c.compact(markup)
	c.reply(100, text(markup))
	const inert = `document.body.textContent.includes('<script>marker()') && !$('img, a[href^=javascript]') && $$('script').length === %d`

	open(t, s.burn("report", "--since", "2026-12-01"), desktop).expect(inert, 0)
	page := open(t, s.burn("export", c.id), desktop)
	page.expect(inert, 2)
	page.click("[name=delete]")
	page.click("#undo")
	page.expect(inert+` && document.title === %q`, 2, markup)
}

func TestPagesFitEveryScreenInBothThemes(t *testing.T) {
	s := newStore(t)
	s.month()
	paths := map[string]string{"export": s.burn("export", s.rounding().id), "report": s.burn("report", "--since", "2026-12-01", "--until", "2026-12-24")}
	open(t, paths["report"], desktop).expect(`$$('.chart').length === 3 && $$('.chart circle').length === 21 && $$('.ranking li').length === 8 && $$('.findings li').length === 9`)
	for name, path := range paths {
		for _, width := range []int64{desktop, phone} {
			page := open(t, path, width)
			for theme, brightness := range map[string]string{"dark": "< 50", "light": "> 200"} {
				page.prefer(theme)
				page.expect(`getComputedStyle(document.body).backgroundColor.match(/\d+/)[0] %s`, brightness)
				if *screenshots != "" && width == desktop && (name == "export") == (theme == "dark") {
					page.photograph(filepath.Join(*screenshots, name+".png"))
				}
			}
			page.evaluate(`for (const card of document.querySelectorAll('details')) card.open = true`)
			page.expect(`document.documentElement.scrollWidth === innerWidth`)
			page.expect(`$$('.chart text').every((label) => {
				const box = label.getBoundingClientRect(), panel = label.closest('.panel').getBoundingClientRect()
				return box.width === 0 || box.left >= panel.left && box.right <= panel.right && box.height >= 11
			})`)
		}
	}
}

func (p *tab) prefer(theme string) {
	p.t.Helper()
	scheme := []*emulation.MediaFeature{{Name: "prefers-color-scheme", Value: theme}}
	if _, err := chromedp.Call(p.ctx, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{Features: scheme}); err != nil {
		p.t.Fatal(err)
	}
}

// photograph stops short of the second prompt, or of the report's findings.
func (p *tab) photograph(path string) {
	p.t.Helper()
	p.do(chromedp.EmulateViewport(desktop, 2000))
	p.expect(`$$('#prompt-1 pre').every((code) => code.closest('details') || code.checkVisibility({ contentVisibilityAuto: true }))`)
	height, err := chromedp.Run(p.ctx, chromedp.Evaluate[int64](`document.querySelector('#prompt-2, main > .panel:last-of-type').offsetTop`))
	if err != nil {
		p.t.Fatal(err)
	}
	p.do(chromedp.EmulateViewport(desktop, height))
	image, err := chromedp.Run(p.ctx, chromedp.CaptureScreenshot())
	if err == nil {
		err = os.WriteFile(path, image, 0o644)
	}
	if err != nil {
		p.t.Fatal(err)
	}
}
