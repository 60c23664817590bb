// Writes ledger/price/table.json from @pydantic/genai-prices, and that
// package's own answers to ledger/price/testdata/oracle.json. Run `make prices`.
import { readFileSync, writeFileSync } from 'node:fs'
import { calcPrice, waitForUpdate } from '@pydantic/genai-prices'

/** @typedef {import('@pydantic/genai-prices').Provider} Provider */
/** @typedef {import('@pydantic/genai-prices').ModelInfo} Model */
/** @typedef {import('@pydantic/genai-prices').ModelPrice} Prices */
/** @typedef {import('@pydantic/genai-prices').MatchLogic} Match */
/** @typedef {import('@pydantic/genai-prices').ConditionalPrice} Conditional */
/** @typedef {{from?: number, daily?: number[], tier?: string, bands: number[][]}} Period */

const target = new URL('../../ledger/price/', import.meta.url)
const source = new URL('../node_modules/@pydantic/genai-prices/', import.meta.url)

/**
 * The literal strings in a rule. burn matches whole names only, because a
 * model's name may contain another's.
 * @param {Match} match
 * @returns {string[]}
 */
function literals(match) {
  if ('or' in match) return match.or.flatMap(literals)
  if ('and' in match || 'regex' in match) return []
  return Object.values(match).map((text) => text.toLowerCase())
}

/**
 * One row for each band of prompt sizes: the size that it starts above, then
 * the input, output, cache read, cache write and one-hour write rates.
 * @param {Prices} prices
 * @returns {number[][]}
 */
function bands(prices) {
  const write = prices.cache_write_mtok ?? prices.input_mtok
  const rates = [prices.input_mtok, prices.output_mtok, prices.cache_read_mtok ?? prices.input_mtok, write, prices.cache_write_1h_mtok ?? write]
  const starts = new Set([0, ...rates.flatMap((rate) => (typeof rate === 'object' ? rate.tiers.map((tier) => tier.start) : []))])
  return [...starts]
    .sort((a, b) => a - b)
    .map((start) => [
      start,
      ...rates.map((rate) => (typeof rate === 'object' ? (rate.tiers.findLast((tier) => tier.start <= start)?.price ?? rate.base) : (rate ?? 0))),
    ])
}

/**
 * @param {Conditional['constraint']} constraint
 * @returns {{from?: number, daily?: number[]}}
 */
function when(constraint) {
  if (!constraint) return {}
  if (constraint.type === 'start_date') return { from: Date.parse(constraint.start_date) }
  return { daily: [constraint.start_time, constraint.end_time].map((time) => Date.parse(`1970-01-01T${time}`)) }
}

/**
 * @param {Model} model
 * @returns {Conditional[]}
 */
function standardPrices(model) {
  return Array.isArray(model.prices) ? model.prices : [{ prices: model.prices }]
}

/**
 * The last period that applies to a call prices it.
 * @param {Model} model
 * @returns {Period[]}
 */
function periods(model) {
  const standard = standardPrices(model)
  const tiered = (model.price_variants ?? []).flatMap((variant) => {
    const tier = variant.when.service_tier ?? variant.when.speed
    if (!tier || Object.keys(variant.when).length > 1 || Object.keys(variant.prices).length === 0) return []
    return standard.map((base) => ({
      ...when(base.constraint),
      from: Math.max(when(base.constraint).from ?? 0, when(variant.constraint).from ?? 0),
      tier,
      bands: bands({ ...base.prices, ...variant.prices }),
    }))
  })
  return [...standard.map((base) => ({ ...when(base.constraint), bands: bands(base.prices) })), ...tiered]
}

/**
 * A model with no prices at all is free; one priced by the page or the hour is
 * of no use here.
 * @param {Model} model
 * @returns {boolean}
 */
function pricedByTheToken(model) {
  const others = ['requests_kcount', 'output_reasoning_mtok']
  return standardPrices(model).every(({ prices }) => Object.keys(prices).length === 0 || ('input_mtok' in prices && !others.some((key) => key in prices)))
}

/**
 * @param {Provider} provider
 * @param {Model} model
 * @returns {string[]}
 */
function namesOf(provider, model) {
  const names = new Set([model.id.toLowerCase(), ...literals(model.match)])
  return [...names].filter((name) => calcPrice({}, name, { providerId: provider.id })?.model.id === model.id)
}

/**
 * @param {Provider} provider
 * @returns {string}
 */
function providerEntry(provider) {
  const head = {
    id: provider.id,
    keywords: provider.provider_match && literals(provider.provider_match),
    resells: provider.fallback_model_providers,
    maker: provider.model_match && true,
  }
  const models = provider.models
    .filter(pricedByTheToken)
    .map((model) => ({ names: namesOf(provider, model), window: model.context_window, periods: periods(model) }))
    .filter((model) => model.names.length > 0)
  return `${JSON.stringify(head).slice(0, -1)},"models":[\n${models.map((model) => JSON.stringify(model)).join(',\n')}\n]}`
}

/**
 * @param {Provider} provider
 * @param {Model} model
 * @param {number} index
 * @returns {string[]}
 */
function oracleCases(provider, model, index) {
  const [name] = namesOf(provider, model)
  const time = Date.UTC(2025, 8, 1) + ((index * 7919) % 11_000) * 3_600_000
  const tiers = ['', ...new Set(periods(model).flatMap((period) => period.tier ?? []))]
  return (name ? tiers : []).flatMap((tier) =>
    [40_000, 300_000].map((read) => {
      const usage = { input_tokens: read + 4200, cache_read_tokens: read, cache_write_tokens: 3000, cache_write_1h_tokens: 1000, output_tokens: 900 }
      const at = tier ? Date.UTC(2026, 11, 1) : time
      /** @type {Record<string, string>} */
      const priceContext = tier ? { service_tier: tier, speed: tier } : {}
      const usd = calcPrice(usage, name, { providerId: provider.id, timestamp: new Date(at), priceContext })?.total_price
      return JSON.stringify({ provider: provider.id, model: name, tier, time: at, cacheRead: read, usd })
    }),
  )
}

const providers = (await waitForUpdate()) ?? []
/** @type {{version: string}} */
const { version } = JSON.parse(readFileSync(new URL('package.json', source), 'utf8'))
const cases = providers
  .filter((provider) => ['anthropic', 'openai', 'google', 'deepseek'].includes(provider.id))
  .flatMap((provider) => provider.models.filter(pricedByTheToken).flatMap((model, index) => oracleCases(provider, model, index)))

writeFileSync(new URL('table.json', target), `{"version":"${version}","providers":[\n${providers.map(providerEntry).join(',\n')}\n]}\n`)
writeFileSync(new URL('testdata/oracle.json', target), `[\n${cases.join(',\n')}\n]\n`)
writeFileSync(
  new URL('NOTICE', target),
  `table.json is generated from @pydantic/genai-prices ${version}, under this licence:\n\n${readFileSync(new URL('LICENSE', source), 'utf8')}`,
)
