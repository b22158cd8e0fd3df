/**
 * @param {string} [reason] of the server's `bye`
 * @param {boolean} [unsent]
 */
export function offline(reason?: string, unsent?: boolean): RequestError;
/** @param {Code} code why the client has no place, or no use, any more */
export function ended(code: Code): RequestError;
/** @import { ByeReason, ErrorCode } from '../generated/protocol.js' */
/**
 * The server's error code, or the reason why it hung up. The library adds `offline` when the server
 * cannot be reached, and `closed` after `close()`.
 * @typedef {ErrorCode | ByeReason | 'offline' | 'closed'} Code
 */
/** A request that failed. */
export class RequestError extends Error {
    /** @param {{code: Code, message: string, address?: string, unsent?: boolean}} cause */
    constructor({ code, message, address, unsent }: {
        code: Code;
        message: string;
        address?: string;
        unsent?: boolean;
    });
    code: Code;
    /** With `moved`, the node that has the room. */
    address: string;
    /** With `offline`, true if the request is known not to have reached the server. */
    unsent: boolean;
}
/**
 * The server's error code, or the reason why it hung up. The library adds `offline` when the server
 * cannot be reached, and `closed` after `close()`.
 */
export type Code = ErrorCode | ByeReason | "offline" | "closed";
import type { ErrorCode } from '../generated/protocol.js';
import type { ByeReason } from '../generated/protocol.js';
