/** A call that failed. */
export class ApiError extends Error {
    /**
     * @param {number} status 0 if there was no answer
     * @param {{code: string, message: string}} cause
     */
    constructor(status: number, { code, message }: {
        code: string;
        message: string;
    });
    status: number;
    /** The API's error code, or `offline`. */
    code: string;
}
export class Backend {
    /**
     * @param {string} address HOST:PORT, or a URL
     * @param {string} token the server's API token
     * @param {{patienceMs?: number}} [options] how long the server may be out of reach; 60 s by default
     */
    constructor(address: string, token: string, { patienceMs }?: {
        patienceMs?: number;
    });
    /**
     * Makes a match, or finds the one that this id and body made before.
     * @param {string} id
     * @param {MatchBody} body
     * @returns {Promise<MatchWithSeats>}
     */
    createMatch(id: string, body: MatchBody): Promise<MatchWithSeats>;
    /**
     * @param {string} id
     * @returns {Promise<Match>}
     */
    getMatch(id: string): Promise<Match>;
    /**
     * Waits for as long as the match takes.
     * @param {string} id
     * @returns {Promise<MatchResult>}
     */
    waitForResult(id: string): Promise<MatchResult>;
    /**
     * Lets bots play the match to its end.
     * @param {string} id
     * @returns {Promise<MatchResult>}
     */
    finishMatch(id: string): Promise<MatchResult>;
    /**
     * Waits until there are finished matches, and gives the oldest 100. Store each result, then delete its match.
     * @returns {Promise<Match[]>}
     */
    waitForFinished(): Promise<Match[]>;
    /**
     * Collects the result, or calls the match off.
     * @param {string} id
     * @returns {Promise<void>}
     */
    deleteMatch(id: string): Promise<void>;
    #private;
}
import type { MatchBody } from '../generated/protocol.js';
import type { MatchWithSeats } from '../generated/protocol.js';
import type { Match } from '../generated/protocol.js';
import type { MatchResult } from '../generated/protocol.js';
