export { RequestError as Refusal, offline } from '../../js/src/index.js';
