/**
 * The base of a server's HTTP addresses, without a slash at its end.
 * @param {string} address HOST:PORT, or an http(s) or ws(s) URL
 * @param {boolean} [secure] whether a HOST:PORT is reached through TLS
 */
export function baseUrl(address, secure = false) {
  const url = /^(http|ws)s?:\/\//.test(address) ? address : `${secure ? 'https' : 'http'}://${address}`;
  return url.replace(/\/+$/, '').replace(/^ws(s?:\/\/.+?)(\/ws)?$/, 'http$1');
}

/**
 * @param {string} address
 * @param {boolean} [secure]
 */
export function socketUrl(address, secure) {
  return `${baseUrl(address, secure).replace(/^http/, 'ws')}/ws`;
}
