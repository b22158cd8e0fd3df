/**
 * Whether the battle waits for the player in this seat, for their own hero or for one that they command.
 * @param {State} state
 * @param {number} seat
 */
export function awaits({ room, battle }: State, seat: number): boolean;
export class Backlog {
    /** @param {number} limit */
    constructor(limit: number);
    /** @type {State | null} */
    latest: State | null;
    get isEmpty(): boolean;
    /**
     * @param {State} state
     * @param {boolean} afterGap
     */
    add(state: State, afterGap: boolean): void;
    take(): Change | undefined;
    clear(): void;
    #private;
}
export type Change = {
    state: State;
    shots: Action[][];
    missed: boolean;
};
import type { State } from '../generated/protocol.js';
import type { Action } from '../generated/protocol.js';
