// The library as a browser, or any runtime with a global WebSocket, loads it.

export { ApiError, Backend } from './backend.js';
export { Client, connect } from './client.js';
export { RequestError, offline } from './errors.js';
export { patched } from './patch.js';

/** @typedef {import('./client.js').Update} Update */
/** @typedef {import('./connection.js').Options} Options */
/** @typedef {import('./connection.js').Place} Place */
/** @typedef {import('./link.js').Message} Message */
