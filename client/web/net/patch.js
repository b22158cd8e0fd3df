export { patched } from '../../js/src/index.js';
