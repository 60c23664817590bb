package browser

import (
	"math/rand/v2"
	"strings"
	"testing"
)

func openRounding(t *testing.T, width int64) *tab {
	s := newStore(t)
	return open(t, s.burn("export", s.rounding().id), width)
}

func (p *tab) expectAt(id string) {
	p.t.Helper()
	p.expect(`Math.abs($('#%s').getBoundingClientRect().top) < 60 && $('#prompts [aria-current]').hash === '#%[1]s'`, id)
}

func (p *tab) expectPrompts(ids string) {
	p.t.Helper()
	p.expect(`$$('.exchange').map((e) => e.id.slice(7)).join() === %q && $$('#prompts a').map((a) => a.hash.slice(8)).join() === %[1]q`, ids)
}

func expectText(t *testing.T, content string, present bool, texts ...string) {
	t.Helper()
	for _, text := range texts {
		if strings.Contains(content, text) != present {
			t.Errorf("%q in the cleaned file: %t, want %t", text, !present, present)
		}
	}
}

func TestCardsStartClosedAndOpen(t *testing.T) {
	page := openRounding(t, desktop)
	page.expect(`$$('details').length > 20 && $$('details[open]').length === 0 && $('.tool .heading').textContent === 'read · format.ts'`)
	page.expect(`$('.prose table td[align=right]') && $('.prose .kw') && $('.switch').textContent === 'agent plan → build'`)
	page.expect(`/Paid\s*\$0\.\d\d\s*Saved over \d+ turns\s*\$0\.\d\d/.test($('.compaction dl').textContent) && $$('.chart .mark').length === 1`)
	for card, inside := range map[string]string{".reasoning": ".prose", ".tool": "pre", ".change": ".ins", ".compaction details": ".prose strong"} {
		page.expect(`!$('%s %s').checkVisibility()`, card, inside)
		page.click(card + " > summary")
		page.expect(`$('%s %s').checkVisibility()`, card, inside)
	}
}

func TestSidebarLeadsAndFollows(t *testing.T) {
	page := openRounding(t, desktop)
	page.expect(`$('#to-top').hidden`)
	for _, id := range []string{"prompt-4", "prompt-6", "prompt-2"} {
		page.click(`#prompts a[href="#` + id + `"]`)
		page.expectAt(id)
	}
	page.evaluate(`document.querySelector('#prompt-3 .compaction').scrollIntoView()`)
	page.expect(`$('#prompts [aria-current]').hash === '#prompt-3'`)
	page.click("#to-top")
	page.expect(`scrollY === 0 && $('#to-top').hidden`)
	page.click(`.chart a[href="#prompt-5"] rect`)
	page.expectAt("prompt-5")
	page.click(`#findings a[href="#prompt-3"]`)
	page.expectAt("prompt-3")
}

func TestSidebarFoldsOnAPhone(t *testing.T) {
	page := openRounding(t, phone)
	page.expect(`!$('#prompts').checkVisibility()`)
	page.click("#menu")
	page.click(`#prompts a[href="#prompt-5"]`)
	page.expectAt("prompt-5")
	page.expect(`!$('#prompts').checkVisibility()`)
}

func TestCleanedFileLacksTheTextAndStillWorks(t *testing.T) {
	page := openRounding(t, desktop)
	page.click(`#prompt-2 [name=delete]`)
	page.expectPrompts("1,3,4,5,6")
	page.click("#undo")
	page.expectPrompts("1,2,3,4,5,6")
	page.expect(`$('#edits').hidden && $('.compaction details')`)

	page.click(`#prompt-3 [name=delete]`)
	page.click(`#prompt-4 [name=cut]`)
	page.expect(`$('#status').textContent === '3 prompts removed'`)
	path, content := page.download()
	expectText(t, content, false, "Okapi", "npm test", "nightly", "lunch", "layout.ts", "changelog")
	expectText(t, content, true, "off by a cent", "seven callers", "other currencies", "Fix the rounding")

	again := open(t, path, desktop)
	again.expectPrompts("1,2,4")
	again.expect(`$('#edits').hidden && $('#cleaned').checkVisibility() && document.compatMode === 'CSS1Compat' && getComputedStyle($('nav')).position === 'fixed'`)
	again.click(`#prompts a[href="#prompt-4"]`)
	again.expectAt("prompt-4")
	again.click(`#prompt-2 [name=delete]`)
	_, content = again.download()
	expectText(t, content, false, "seven callers", "cart.ts")
	expectText(t, content, true, "off by a cent")
}

func TestDeletingAPromptRemovesWhatRetellsIt(t *testing.T) {
	page := openRounding(t, phone)
	page.click(`#prompt-1 [name=delete]`)
	path, content := page.download()
	expectText(t, content, false, "off by a cent", "Fix the rounding", "Totals now round once")
	open(t, path, phone).expect(`document.title === 'Session transcript' && $('.compaction dl')`)
}

func TestALongSessionCanBeNavigated(t *testing.T) {
	s := newStore(t)
	c := s.session("A long plan", "search", december)
	c.work(rand.New(rand.NewPCG(3, 4)), 400)
	page := open(t, s.burn("export", c.id), desktop)
	page.expect(`$$('.prompt, .message').length > 2000`)
	for _, id := range []string{"prompt-400", "prompt-173", "prompt-2"} {
		page.click(`#prompts a[href="#` + id + `"]`)
		page.expectAt(id)
	}
	page.evaluate(`document.getElementById('prompt-300').scrollIntoView()`)
	page.expect(`((box) => box.top > 0 && box.bottom < innerHeight)($('#prompts a[href="#prompt-300"]').getBoundingClientRect())`)
}
