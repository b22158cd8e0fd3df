const FIRST_RETRY_MS = 250;
const LONGEST_RETRY_MS = 5000;

/** How long a server may be out of reach before a client gives up. */
export const PATIENCE_MS = 60000;

/**
 * Grows with each failure, and is spread out, so that a restarted server is not hit by everyone at once.
 * @param {number} attempt from 0
 */
export function retryDelay(attempt) {
  return Math.min(FIRST_RETRY_MS * 2 ** attempt, LONGEST_RETRY_MS) * (0.5 + Math.random() / 2);
}
