/**
 * Connects to a server. It fails at once with `offline` if there is none.
 * @param {string} address HOST:PORT, or a URL such as https://game.example
 * @param {Options} [options]
 */
export function connect(address: string, options?: Options): Promise<Client>;
/**
 * @typedef {object} Update
 * @property {State} state
 * @property {Action[][]} shots what has happened since the update before, to be shown in order
 * @property {boolean} missed some shots before these are lost, so draw `state` afresh
 * @property {boolean} myTurn the battle waits for this client, and no later update is waiting
 * @property {(option: Option | 'auto', target?: number | string) => Promise<boolean>} choose
 *   plays this update's turn, on the option's first target by default; false if the turn had passed
 */
export class Client extends Connection {
    /** The room's latest state. A state is never changed, but replaced. */
    get state(): State;
    /** Whether the battle waits for this client, for its own hero or for one that it commands. */
    get myTurn(): boolean;
    /**
     * Every state since the room was entered, each once and in order. It ends when the client leaves or
     * is closed, and throws if the place is lost.
     * @returns {AsyncGenerator<Update, void, void>}
     */
    updates(): AsyncGenerator<Update, void, void>;
    /**
     * Waits until the latest state passes a test, and takes nothing from `updates`.
     * @param {(state: State) => unknown} test
     */
    until(test: (state: State) => unknown): Promise<State>;
    #private;
}
export type Update = {
    state: State;
    /**
     * what has happened since the update before, to be shown in order
     */
    shots: Action[][];
    /**
     * some shots before these are lost, so draw `state` afresh
     */
    missed: boolean;
    /**
     * the battle waits for this client, and no later update is waiting
     */
    myTurn: boolean;
    /**
     *   plays this update's turn, on the option's first target by default; false if the turn had passed
     */
    choose: (option: Option | "auto", target?: number | string) => Promise<boolean>;
};
import type { Options } from './connection.js';
import { Connection } from './connection.js';
import type { State } from '../generated/protocol.js';
import type { Action } from '../generated/protocol.js';
import type { Option } from '../generated/protocol.js';
