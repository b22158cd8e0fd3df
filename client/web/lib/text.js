/** @param {string} text */
export function capitalise(text) {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** @param {string} text as typed or pasted, where a tab is as good as a space */
export function oneLine(text) {
  return text.replace(/\p{Cc}/gu, ' ').trim();
}

/**
 * Looks up outside text, which may be "constructor" or "__proto__".
 * @template T
 * @param {Record<string, T>} table
 * @param {string | undefined} key
 * @returns {T | undefined}
 */
export function lookUp(table, key) {
  return key !== undefined && Object.hasOwn(table, key) ? table[key] : undefined;
}

/**
 * Numbers in [0, 1) that depend on the text alone (FNV-1a, then xorshift).
 * @param {string} text
 */
export function seededBy(text) {
  let state = 2166136261;
  for (let at = 0; at < text.length; at++) state = Math.imul(state ^ text.charCodeAt(at), 16777619);
  return () => {
    state ^= state << 13;
    state ^= state >>> 17;
    state ^= state << 5;
    return (state >>> 0) / 2 ** 32;
  };
}
