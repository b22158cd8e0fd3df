/**
 * All that the server sends unasked, with a patch as the whole state that it leads to.
 * @typedef {Exclude<ServerMessage, {type: 'ok' | 'error' | 'patch' | 'bye'}>} Message
 */
/**
 * @typedef {object} LinkListener
 * @property {(message: Message, afterGap: boolean) => void} onMessage `afterGap`: states before this one may be missing
 * @property {() => void} onOverdue `overdue` has changed
 * @property {(reason: string) => void} onClose
 */
/** @typedef {{text: string, sent: boolean, resolve: (reply: any) => void, reject: (error: RequestError) => void}} Question */
export class Link {
    /**
     * @param {string} url
     * @param {new (url: string) => any} Socket a class like the browser's WebSocket
     * @param {LinkListener} listener
     */
    constructor(url: string, Socket: new (url: string) => any, listener: LinkListener);
    closed: boolean;
    /** An answer should have come by now. */
    overdue: boolean;
    url: string;
    /**
     * @template {keyof Requests} T
     * @param {T} type
     * @param {Requests[T]} [fields]
     * @returns {Promise<Replies[T]>}
     */
    ask<T extends keyof Requests>(type: T, fields?: Requests[T]): Promise<Replies[T]>;
    close(): void;
    #private;
}
/**
 * All that the server sends unasked, with a patch as the whole state that it leads to.
 */
export type Message = Exclude<ServerMessage, {
    type: "ok" | "error" | "patch" | "bye";
}>;
export type LinkListener = {
    /**
     * `afterGap`: states before this one may be missing
     */
    onMessage: (message: Message, afterGap: boolean) => void;
    /**
     * `overdue` has changed
     */
    onOverdue: () => void;
    onClose: (reason: string) => void;
};
export type Question = {
    text: string;
    sent: boolean;
    resolve: (reply: any) => void;
    reject: (error: RequestError) => void;
};
import type { Requests } from '../generated/protocol.js';
import type { Replies } from '../generated/protocol.js';
import type { ServerMessage } from '../generated/protocol.js';
import { RequestError } from './errors.js';
