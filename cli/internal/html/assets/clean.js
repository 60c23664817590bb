// Removes prompts from the page, and downloads what is left. Removed nodes leave
// the document, so that no way of saving it can keep their text.

const edits = /** @type {HTMLElement} */ (document.getElementById('edits'))
const status = /** @type {HTMLElement} */ (document.getElementById('status'))

/**
 * What each click removed, and the steps that put it back.
 * @type {{count: number, restorers: (() => void)[]}[]}
 */
const removals = []

/**
 * @param {ChildNode} node
 * @param {string} [text] what to leave in its place
 * @returns {() => void} puts the node back
 */
function takeOut(node, text = '') {
  const placeholder = document.createTextNode(text)
  node.replaceWith(placeholder)
  return () => placeholder.replaceWith(node)
}

/**
 * The summaries of later compactions retell the removed prompts, and an agent
 * makes the title from the first prompt or quotes a later one.
 * @param {Element[]} doomed
 * @returns {(() => void)[]}
 */
function takeOutEchoes(doomed) {
  const summaries = [...document.querySelectorAll('.retelling > *')].filter(
    (summary) => doomed[0].compareDocumentPosition(summary) === Node.DOCUMENT_POSITION_FOLLOWING,
  )
  const quoted = document.title.replace(/(…|\.\.\.)$/, '')
  const namesTheSession = doomed.some((exchange) => exchange.hasAttribute('data-opening') || exchange.textContent.includes(quoted))
  const titles = namesTheSession ? [...document.querySelectorAll('title:not(svg *), #title')].flatMap((title) => [...title.childNodes]) : []
  return [
    ...summaries.map((summary) => takeOut(summary, 'Its summary was removed, because it covers a deleted prompt.')),
    ...titles.map((title) => takeOut(title, 'Session transcript')),
  ]
}

/** @param {Element[]} doomed */
function remove(doomed) {
  if (doomed.length === 0) return
  const ids = new Set(doomed.map((exchange) => exchange.id))
  const mentions = [...document.querySelectorAll('[data-exchange]')].filter((mention) => ids.has(mention.getAttribute('data-exchange') ?? ''))
  removals.push({ count: doomed.length, restorers: [...takeOutEchoes(doomed), ...[...doomed, ...mentions].map((node) => takeOut(node))] })
  showStatus()
}

function undo() {
  for (const restore of removals.pop()?.restorers.reverse() ?? []) restore()
  showStatus()
}

function showStatus() {
  const count = removals.reduce((total, removal) => total + removal.count, 0)
  edits.hidden = count === 0
  status.textContent = `${count} ${count === 1 ? 'prompt' : 'prompts'} removed`
}

/** @returns {string} the page as it would be if freshly opened */
function cleanedPage() {
  const page = /** @type {HTMLElement} */ (document.documentElement.cloneNode(true))
  for (const card of page.querySelectorAll('details[open]')) card.removeAttribute('open')
  page.querySelector('#edits')?.setAttribute('hidden', '')
  page.querySelector('#menu')?.setAttribute('aria-expanded', 'false')
  page.querySelector('#cleaned')?.removeAttribute('hidden')
  return `<!doctype html>\n${page.outerHTML}\n`
}

function download() {
  const link = document.createElement('a')
  link.href = URL.createObjectURL(new Blob([cleanedPage()], { type: 'text/html' }))
  link.download = `${edits.dataset.name}-cleaned.html`
  link.click()
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000)
}

document.addEventListener('click', (event) => {
  const target = event.target instanceof Element && event.target.closest('button')
  if (!target) return
  const exchange = target.closest('.exchange')
  const all = [...document.getElementsByClassName('exchange')]
  if (exchange && target.name === 'delete') remove([exchange])
  if (exchange && target.name === 'cut') remove(all.slice(all.indexOf(exchange) + 1))
  if (target.id === 'undo') undo()
  if (target.id === 'download') download()
})
