/** @import { ByeReason, ErrorCode } from '../generated/protocol.js' */

/**
 * The server's error code, or the reason why it hung up. The library adds `offline` when the server
 * cannot be reached, and `closed` after `close()`.
 * @typedef {ErrorCode | ByeReason | 'offline' | 'closed'} Code
 */

/** A request that failed. */
export class RequestError extends Error {
  /** @param {{code: Code, message: string, address?: string, unsent?: boolean}} cause */
  constructor({ code, message, address = '', unsent = false }) {
    super(message);
    this.name = 'RequestError';
    this.code = code;
    /** With `moved`, the node that has the room. */
    this.address = address;
    /** With `offline`, true if the request is known not to have reached the server. */
    this.unsent = unsent;
  }
}

/**
 * @param {string} [reason] of the server's `bye`
 * @param {boolean} [unsent]
 */
export function offline(reason = '', unsent = false) {
  const code = reason === 'server_full' || reason === 'banned' ? reason : 'offline';
  return new RequestError({ code, message: 'The server cannot be reached.', unsent });
}

/** @param {Code} code why the client has no place, or no use, any more */
export function ended(code) {
  return new RequestError({ code, message: code === 'closed' ? 'The client was closed.' : `The client lost its place: ${code}.` });
}
