/**
 * Starts `oncemore serve` in test mode, on a free port and with a store of its own. The program is the
 * file that ONCEMORE names, or else `oncemore` on the path.
 * @param {ServerOptions} [options]
 */
export function startServer(options?: ServerOptions): Promise<TestServer>;
/** Clients reach the server through a relay, which keeps the port over a restart and can cut them off. */
export class TestServer {
    /** @param {ServerOptions} options */
    constructor({ pack, seed, clock, flags }: ServerOptions);
    port: number;
    apiToken: string;
    /** The end of what the server has logged. */
    log: string;
    /** HOST:PORT, for `connect`. */
    get address(): string;
    /** The calls about matches. */
    get backend(): Backend;
    /**
     * A client that is closed when the server stops.
     * @param {Options} [options]
     */
    connect(options?: Options): Promise<Client>;
    /** Cuts every connection, as a failing network would. The server goes on. */
    dropConnections(): void;
    /** Ends the server as `kill -9` does. Its store stays, for `restart`. */
    kill(): Promise<void>;
    /** Kills the server if it runs, and starts it again on the same port and store. */
    restart(): Promise<void>;
    /** Closes the clients that `connect` made, ends the server and deletes its store. */
    stop(): Promise<void>;
    #private;
}
export type ServerOptions = {
    /**
     * a folder, or several in layers; the built-in game by default
     */
    pack?: string | string[] | undefined;
    /**
     * fixes all chance in every new room
     */
    seed?: string | undefined;
    /**
     * stops the clock of every new room, but for `testAdvance`
     */
    clock?: "manual" | undefined;
    /**
     * more flags for `oncemore serve`
     */
    flags?: string[] | undefined;
};
import { Backend } from './node.js';
import type { Options } from './index.js';
import type { Client } from './index.js';
