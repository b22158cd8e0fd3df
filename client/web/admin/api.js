// The server's API. The token is kept for this tab only.

const TOKEN_KEY = 'oncemore.v1.admin';
const PATIENCE_MS = 15000;

/** @typedef {{name: string, seat: number, address: string}} Member */
/** @typedef {{code: string, phase: string, members: Member[], away: {name: string, seat: number}[]}} ListedRoom */
/** @typedef {{seat: number, name: string, presence: string, hero: string, level: number}} Seat */
/** @typedef {ListedRoom & {match: string, host: number, seats: Seat[]}} Room */
/** @typedef {{address: string, reason: string, until: number}} Ban */
/**
 * @typedef {{address: string, version: string, problem: string, uptime: number, connections: number,
 *   rooms: number, actions: number, memory: number, cpu: number}} NodeLoad
 */

export class Refusal extends Error {
  /**
   * @param {string} code
   * @param {string} message
   */
  constructor(code, message) {
    super(message);
    this.code = code;
  }
}

export function hasToken() {
  return sessionStorage.getItem(TOKEN_KEY) !== null;
}

/** @param {string | null} token */
export function keepToken(token) {
  if (token === null) sessionStorage.removeItem(TOKEN_KEY);
  else sessionStorage.setItem(TOKEN_KEY, token);
}

/**
 * @param {string} method
 * @param {string} path
 * @param {object} [body]
 * @returns {Promise<any>}
 */
export async function call(method, path, body) {
  // A header holds bytes, and the server compares those of UTF-8.
  const token = String.fromCharCode(...new TextEncoder().encode(sessionStorage.getItem(TOKEN_KEY) ?? ''));
  const response = await fetch(`/api/v1/${path}`, {
    method,
    headers: { authorization: `Bearer ${token}` },
    body: JSON.stringify(body),
    signal: AbortSignal.timeout(PATIENCE_MS),
  }).catch(() => {
    throw new Refusal('unreachable', 'The server does not answer.');
  });
  const answer = await response.json().catch(() => ({}));
  if (!response.ok) throw new Refusal(answer.code ?? '', answer.message ?? `The server answered with status ${response.status}.`);
  return answer;
}
