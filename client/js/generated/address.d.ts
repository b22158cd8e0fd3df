/**
 * The base of a server's HTTP addresses, without a slash at its end.
 * @param {string} address HOST:PORT, or an http(s) or ws(s) URL
 * @param {boolean} [secure] whether a HOST:PORT is reached through TLS
 */
export function baseUrl(address: string, secure?: boolean): string;
/**
 * @param {string} address
 * @param {boolean} [secure]
 */
export function socketUrl(address: string, secure?: boolean): string;
