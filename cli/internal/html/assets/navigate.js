// The sidebar follows the scroll, and folds away on a narrow screen.

const menu = /** @type {HTMLButtonElement} */ (document.getElementById('menu'))
const prompts = /** @type {HTMLElement} */ (document.getElementById('prompts'))
const toTop = /** @type {HTMLButtonElement} */ (document.getElementById('to-top'))
const exchanges = document.getElementsByClassName('exchange')

/** How far down the window, in pixels, a prompt starts to count as the current one. */
const readingLine = 120

/** @returns {Element | undefined} */
function currentExchange() {
  let [low, high] = [0, exchanges.length - 1]
  while (low < high) {
    const middle = Math.ceil((low + high) / 2)
    if (exchanges[middle].getBoundingClientRect().top <= readingLine) low = middle
    else high = middle - 1
  }
  return exchanges[low]
}

/** @param {HTMLElement} link */
function keepInSidebar(link) {
  const top = link.offsetTop - prompts.scrollTop
  if (top < 0 || top + link.offsetHeight > prompts.clientHeight) prompts.scrollTop = link.offsetTop - prompts.clientHeight / 2
}

function follow() {
  toTop.hidden = scrollY < 400
  const link = prompts.querySelector(`a[href="#${currentExchange()?.id}"]`)
  const previous = prompts.querySelector('[aria-current]')
  if (link === previous || !(link instanceof HTMLElement)) return
  previous?.removeAttribute('aria-current')
  link.setAttribute('aria-current', 'true')
  keepInSidebar(link)
}

addEventListener('scroll', follow, { passive: true })
new ResizeObserver(follow).observe(document.body)
toTop.addEventListener('click', () => scrollTo(0, 0))
prompts.addEventListener('click', () => (menu.ariaExpanded = 'false'))
menu.addEventListener('click', () => {
  menu.ariaExpanded = String(menu.ariaExpanded === 'false')
  const current = prompts.querySelector('[aria-current]')
  if (current instanceof HTMLElement) keepInSidebar(current)
})
