/**
 * Leaves `state` as it is, since a caller may still be showing it.
 * @template T
 * @param {T} state
 * @param {PatchOperation[]} patch
 * @returns {T}
 */
export function patched<T>(state: T, patch: PatchOperation[]): T;
import type { PatchOperation } from '../generated/protocol.js';
