// The part of JSON Patch (RFC 6902) that the server uses.

/** @import { PatchOperation } from '../generated/protocol.js' */

/**
 * @param {any} node
 * @param {string[]} steps
 * @param {PatchOperation} operation
 * @returns {any} a copy of the way to the change; the rest is shared
 */
function changed(node, [step, ...rest], operation) {
  const { op, value } = operation;
  if (step === undefined) return value;
  const copy = Array.isArray(node) ? [...node] : { ...node };
  if (rest.length || op === 'replace') copy[step] = changed(node[step], rest, operation);
  else if (Array.isArray(copy) && op === 'add') copy.splice(step === '-' ? copy.length : Number(step), 0, value);
  else if (Array.isArray(copy)) copy.splice(Number(step), 1);
  else if (op === 'add') copy[step] = value;
  else delete copy[step];
  return copy;
}

/**
 * Leaves `state` as it is, since a caller may still be showing it.
 * @template T
 * @param {T} state
 * @param {PatchOperation[]} patch
 * @returns {T}
 */
export function patched(state, patch) {
  const stepsOf = (/** @type {string} */ path) => path.split('/').slice(1).map((step) => step.replaceAll('~1', '/').replaceAll('~0', '~'));
  return patch.reduce((node, operation) => changed(node, stepsOf(operation.path), operation), state);
}
