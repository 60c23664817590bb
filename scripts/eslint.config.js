import js from '@eslint/js'

export default [
  js.configs.recommended,
  // tsc knows the globals of the browser and of Node.js, and reports any other.
  { rules: { 'no-undef': 'off', eqeqeq: 'error', 'no-var': 'error', 'prefer-const': 'error', 'no-eval': 'error' } },
]
