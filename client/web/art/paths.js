// The few strokes that all the art is cut from. A paint is a colour, or a name from palette.js.

/** @typedef {{kind: 'shape' | 'patch' | 'limb' | 'line' | 'eye', paint: string, d: string, width: number, mirrored?: boolean}} Layer */

/**
 * A figure on a 120 by 120 grid, standing at y = 114. Heroes face right and foes left.
 * @typedef {object} Drawing
 * @property {[x: number, y: number, size: number]} face the middle and size of its portrait
 * @property {boolean} [floats]
 * @property {(Layer | Layer[])[]} layers from the back
 */

/**
 * @param {number} x
 * @param {number} y
 * @param {number} rx
 * @param {number} [ry]
 */
export function circle(x, y, rx, ry = rx) {
  return `M${x - rx} ${y}a${rx} ${ry} 0 1 0 ${2 * rx} 0a${rx} ${ry} 0 1 0 ${-2 * rx} 0z`;
}

/**
 * @param {number} x
 * @param {number} y
 * @param {number} r
 */
export function star(x, y, r) {
  return `M${x} ${y - r}Q${x} ${y} ${x + r} ${y}Q${x} ${y} ${x} ${y + r}Q${x} ${y} ${x - r} ${y}Q${x} ${y} ${x} ${y - r}z`;
}

/** Filled, with an ink outline. @type {(paint: string, d: string) => Layer} */
export const shape = (paint, d) => ({ kind: 'shape', paint, d, width: 0 });

/** Filled, with no outline. @type {(paint: string, d: string) => Layer} */
export const patch = (paint, d) => ({ kind: 'patch', paint, d, width: 0 });

/** A patch that blinks. @type {(paint: string, d: string) => Layer} */
export const eye = (paint, d) => ({ kind: 'eye', paint, d, width: 0 });

/** A thick stroke with an ink outline. @type {(paint: string, width: number, d: string) => Layer} */
export const limb = (paint, width, d) => ({ kind: 'limb', paint, d, width });

/** A plain stroke. @type {(paint: string, width: number, d: string) => Layer} */
export const line = (paint, width, d) => ({ kind: 'line', paint, d, width });

/** The layers, and their reflections about the middle. @type {(...layers: Layer[]) => Layer[]} */
export const both = (...layers) => [...layers, ...layers.map((layer) => ({ ...layer, mirrored: true }))];

/**
 * A round white eye that looks to the left.
 * @type {(x: number, y: number, r: number) => Layer[]}
 */
export const goggle = (x, y, r) => [shape('white', circle(x, y, r)), eye('ink', circle(x - r * 0.3, y + r * 0.1, r * 0.48))];
