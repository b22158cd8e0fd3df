// The HTTP API's calls about matches. Each is safe to repeat, so it is, until the server answers.

import { baseUrl } from './address.js';
import { PATIENCE_MS, retryDelay } from './retry.js';

/** @import { Match, MatchBody, MatchResult, MatchWithSeats } from '../generated/protocol.js' */

/** Well within the minute after which proxies cut a quiet request. */
const WAIT_SECONDS = 25;
const TIMEOUT_MS = (WAIT_SECONDS + 15) * 1000;

/** A call that failed. */
export class ApiError extends Error {
  /**
   * @param {number} status 0 if there was no answer
   * @param {{code: string, message: string}} cause
   */
  constructor(status, { code, message }) {
    super(message);
    this.name = 'ApiError';
    this.status = status;
    /** The API's error code, or `offline`. */
    this.code = code;
  }
}

/** @param {string} id */
function pathOf(id) {
  return `/matches/${encodeURIComponent(id)}`;
}

export class Backend {
  #url;
  #token;
  #patienceMs;

  /**
   * @param {string} address HOST:PORT, or a URL
   * @param {string} token the server's API token
   * @param {{patienceMs?: number}} [options] how long the server may be out of reach; 60 s by default
   */
  constructor(address, token, { patienceMs = PATIENCE_MS } = {}) {
    this.#url = `${baseUrl(address)}/api/v1`;
    this.#token = token;
    this.#patienceMs = patienceMs;
  }

  /**
   * Makes a match, or finds the one that this id and body made before.
   * @param {string} id
   * @param {MatchBody} body
   * @returns {Promise<MatchWithSeats>}
   */
  createMatch(id, body) {
    return this.#call('PUT', pathOf(id), body);
  }

  /**
   * @param {string} id
   * @returns {Promise<Match>}
   */
  getMatch(id) {
    return this.#call('GET', pathOf(id));
  }

  /**
   * Waits for as long as the match takes.
   * @param {string} id
   * @returns {Promise<MatchResult>}
   */
  async waitForResult(id) {
    for (;;) {
      const { result } = await this.#call('GET', `${pathOf(id)}?wait=${WAIT_SECONDS}`);
      if (result) return result;
    }
  }

  /**
   * Lets bots play the match to its end.
   * @param {string} id
   * @returns {Promise<MatchResult>}
   */
  async finishMatch(id) {
    return (await this.#call('POST', `${pathOf(id)}/finish`)).result ?? this.waitForResult(id);
  }

  /**
   * Waits until there are finished matches, and gives the oldest 100. Store each result, then delete its match.
   * @returns {Promise<Match[]>}
   */
  async waitForFinished() {
    for (;;) {
      const { matches } = await this.#call('GET', `/matches?status=finished&wait=${WAIT_SECONDS}`);
      if (matches.length) return matches;
    }
  }

  /**
   * Collects the result, or calls the match off.
   * @param {string} id
   * @returns {Promise<void>}
   */
  async deleteMatch(id) {
    await this.#call('DELETE', pathOf(id));
  }

  /**
   * @param {string} method
   * @param {string} path
   * @param {object} [body]
   * @returns {Promise<any>}
   */
  async #call(method, path, body) {
    // Made here, so that an address or a token that cannot be sent fails at once.
    const request = new Request(this.#url + path, { method, body: JSON.stringify(body), headers: { Authorization: `Bearer ${this.#token}` } });
    let giveUpAt = Infinity;
    for (let attempt = 0; ; attempt++) {
      const { status, answer } = await exchange(request.clone());
      if (status >= 200 && status < 300) return answer;
      giveUpAt = Math.min(giveUpAt, Date.now() + this.#patienceMs);
      const mayPass = status === 0 || status === 429 || status >= 500;
      if (!mayPass || Date.now() >= giveUpAt) throw new ApiError(status, answer);
      await new Promise((resolve) => setTimeout(resolve, retryDelay(attempt)));
    }
  }
}

/**
 * @param {Request} request
 * @returns {Promise<{status: number, answer: any}>}
 */
async function exchange(request) {
  let status = 0;
  try {
    const response = await fetch(request, { signal: AbortSignal.timeout(TIMEOUT_MS) });
    if (!response.ok) status = response.status;
    return { status: response.status, answer: response.status === 204 ? null : await response.json() };
  } catch {
    // A proxy's error page is not JSON.
    return { status, answer: { code: 'offline', message: status ? `The server answered ${status}.` : 'The server cannot be reached.' } };
  }
}
