export class Connection extends RequestMethods {
    /** @type {new (url: string) => unknown} the class of socket that a client uses, unless it is given another */
    static WebSocket: new (url: string) => unknown;
    /**
     * @param {string} address HOST:PORT, or a URL
     * @param {Options} [options]
     */
    constructor(address: string, { key, instance, patienceMs, backlog, WebSocket }?: Options);
    /** @type {HelloReply | null} the server's latest answer to `hello` */
    greeting: HelloReply | null;
    /** @type {Place | null} */
    place: Place | null;
    reconnecting: boolean;
    /** @protected @type {RequestError | null} why the place was lost, or that the client is closed */
    protected ending: RequestError | null;
    key: string;
    patienceMs: number;
    /** @protected */
    protected backlog: Backlog;
    /** Whether an answer should have come by now. */
    get overdue(): boolean;
    /**
     * @template {keyof Events} E
     * @param {E} event
     * @param {(value: Events[E]) => void} listener
     * @returns {() => void} stops the listening
     */
    on<E extends keyof Events>(event: E, listener: (value: Events[E]) => void): () => void;
    /**
     * Like `request`, but it fails with `offline` where that would wait or resend.
     * @template {keyof Requests} T
     * @param {T} type
     * @param {Requests[T]} [fields]
     * @returns {Promise<Replies[T]>}
     */
    requestOnce<T extends keyof Requests>(type: T, fields?: Requests[T]): Promise<Replies[T]>;
    /**
     * Returns to a place, and keeps trying. It settles on `arrive` or on `end`, and never fails.
     * @param {Place} place is kept up to date
     * @param {{insist: boolean}} manner only a player's own wish may take the seat from another client
     */
    resume(place: Place, { insist }: {
        insist: boolean;
    }): Promise<void>;
    /** Opens a connection to the client's own address, unless it has one or a place. */
    dial(): void;
    /** Cuts every wait between two tries short, as when the network has come back. */
    retryNow(): void;
    /** Hangs up and forgets the place. The seat stays the player's, and the client can enter another room. */
    drop(): void;
    /** Hangs up for good. The seat stays the player's, unless `roomLeave` was called first. */
    close(): void;
    /**
     * @protected
     * @param {number} attempt
     * @returns {Promise<void>}
     */
    protected backOff(attempt: number): Promise<void>;
    /**
     * Settles when the state, the place or `reconnecting` has changed.
     * @protected
     * @returns {Promise<void>}
     */
    protected change(): Promise<void>;
    #private;
}
/**
 * What it takes to get back into a room.
 */
export type Place = {
    room: string;
    token: string;
    /**
     * -1 for a spectator
     */
    seat: number;
    /**
     * the one that was asked for, or "" if the token came from elsewhere
     */
    name: string;
    /**
     * if it was entered with another than the client's
     */
    key?: string | undefined;
};
export type Options = {
    /**
     * leads back to this player's seat in any room; random by default
     */
    key?: string | undefined;
    /**
     * tells this client's own dead connection from another's live one; random by default
     */
    instance?: string | undefined;
    /**
     * how long the server may be out of reach; 60 s by default
     */
    patienceMs?: number | undefined;
    /**
     * how many unread updates are kept; 1,000 by default
     */
    backlog?: number | undefined;
    WebSocket?: (new (url: string) => unknown) | undefined;
};
export type Events = {
    /**
     * a new connection was greeted
     */
    hello: HelloReply;
    /**
     * in the room, for the first time or again; its messages follow
     */
    arrive: Place;
    message: Message;
    /**
     * `home`: from the address that the client was given
     */
    disconnect: {
        home: boolean;
        reason: string;
    };
    /**
     * `reconnecting` or `overdue` has changed
     */
    status: void;
    /**
     * the place is lost
     */
    end: Code;
};
import { RequestMethods } from './methods.js';
import type { HelloReply } from '../generated/protocol.js';
import { RequestError } from './errors.js';
import { Backlog } from './updates.js';
import type { Requests } from '../generated/protocol.js';
import type { Replies } from '../generated/protocol.js';
import type { Message } from './link.js';
import type { Code } from './errors.js';
