import js from '@eslint/js';
import globals from 'globals';

const markupSinks = ['innerHTML', 'outerHTML', 'insertAdjacentHTML'].map((property) => ({
  property,
  message: 'Names, chat and pack text must stay text: build nodes with dom.js.',
}));

export default [
  { ignores: ['build*/', '**/node_modules/'] },
  js.configs.recommended,
  {
    rules: {
      eqeqeq: 'error',
      'max-lines': ['error', 450],
      'no-unused-vars': ['error', { argsIgnorePattern: '^_' }],
      'no-var': 'error',
      'prefer-const': 'error',
    },
  },
  { ignores: ['client/web/**', 'client/js/src/**'], languageOptions: { globals: globals.node } },
  { files: ['client/js/src/**'], languageOptions: { globals: globals['shared-node-browser'] } },
  { files: ['client/js/src/testing.js'], languageOptions: { globals: globals.node } },
  {
    files: ['client/web/**'],
    languageOptions: { globals: globals.browser },
    rules: { 'no-restricted-properties': ['error', ...markupSinks] },
  },
  // These tests hand functions to the page.
  { files: ['tests/browser/**'], languageOptions: { globals: globals.browser } },
];
