/**
 * Grows with each failure, and is spread out, so that a restarted server is not hit by everyone at once.
 * @param {number} attempt from 0
 */
export function retryDelay(attempt: number): number;
/** How long a server may be out of reach before a client gives up. */
export const PATIENCE_MS: 60000;
