// A place for each powerlevel, built like a toy theatre: sky, a sun or moon, rows of flats, a floor.
// These belong to the built-in game: one with its own title gets its pictures, or its plain colours.

import { h } from '../lib/dom.js';
import { looks } from '../lib/looks.js';
import { seededBy } from '../lib/text.js';
import { mark, translate } from '../lib/words.js';
import { catalog } from '../net/catalog.js';
import { circle, star } from './paths.js';
import { packPicture } from './pictures.js';
import * as flats from './scenery.js';

/** @import { View } from '../lib/dom.js' */

/**
 * @typedef {object} Place
 * @property {string} name
 * @property {[top: string, horizon: string]} sky
 * @property {[x: number, y: number, radius: number, colour: string]} orb
 * @property {[flats.Flat, string][]} rows from the back; rows of one spacing line up with each other
 * @property {string} floor
 * @property {boolean} [stars]
 */

const { WIDTH, GROUND } = flats;
const HEIGHT = 600;

/** @type {Place[]} */
const PLACES = [
  { name: mark('The Village Edge'), sky: ['#5a4a9c', '#ffb072'], orb: [640, 215, 84, '#ffe9a8'], floor: '#5b4a6b',
    rows: [[flats.clouds, '#ffd0b055'], [flats.hills, '#c9738a'], [flats.houses, '#6b3f73'], [flats.windows, '#ffd76a'], [flats.reeds, '#47305c']] },
  { name: mark('The Whispering Wood'), sky: ['#1f6b6b', '#cfe89a'], orb: [560, 170, 70, '#f8ffd0'], floor: '#2f5c48',
    rows: [[flats.hills, '#7dbb86'], [flats.pines, '#3f8c6e'], [flats.trunks, '#1d4c48'], [flats.canopy, '#153b3c'], [flats.reeds, '#1d4c48']] },
  { name: mark('The Wreckers’ Coast'), sky: ['#2e6fae', '#c8f0e8'], orb: [700, 150, 58, '#fffbe0'], floor: '#a8845c',
    rows: [[flats.clouds, '#ffffffaa'], [flats.sea, '#2f9db5'], [flats.stacks, '#3a5878'], [flats.reeds, '#4c6b52']] },
  { name: mark('The Candle Crypt'), sky: ['#161a33', '#3f7f7a'], orb: [600, 165, 56, '#d5ffe8'], floor: '#2b3048', stars: true,
    rows: [[flats.hills, '#2e5560'], [flats.graves, '#233a4d'], [flats.arches, '#191c33']] },
  { name: mark('The Toll Gate'), sky: ['#3a1436', '#f0703f'], orb: [600, 175, 110, '#ffc678'], floor: '#4a2a3a',
    rows: [[flats.peaks, '#a8404a'], [flats.towers, '#55203c'], [flats.chains, '#2a1229']] },
  { name: mark('The Frozen Pass'), sky: ['#34498f', '#c5e4f7'], orb: [520, 120, 46, '#ffffff'], floor: '#8aa5cf', stars: true,
    rows: [[flats.peaks, '#eef6ff'], [flats.hills, '#9dbbe3'], [flats.pines, '#4a659f']] },
  { name: mark('The Ember Forge'), sky: ['#240f1c', '#ff6a2a'], orb: [600, 300, 150, '#ffd052'], floor: '#3d2028',
    rows: [[flats.clouds, '#1d0d1866'], [flats.peaks, '#9c2c26'], [flats.chimneys, '#451722'], [flats.chains, '#1d0d18']] },
  { name: mark('The Mirror Palace'), sky: ['#2a1a5e', '#d884d0'], orb: [600, 170, 76, '#ffe6fb'], floor: '#43307a', stars: true,
    rows: [[flats.spires, '#8a55b0'], [flats.arches, '#2c1c58']] },
  { name: mark('The Broken Sky'), sky: ['#3556b8', '#ffd9c0'], orb: [620, 190, 96, '#fffdf0'], floor: '#7468b0',
    rows: [[flats.clouds, '#ffffff88'], [flats.islands, '#5d58a8'], [flats.cloudBank, '#ffeef0']] },
  { name: mark('The Last Midnight'), sky: ['#07061a', '#5a1f6b'], orb: [600, 170, 118, '#ff5a5f'], floor: '#221538', stars: true,
    rows: [[flats.clouds, '#12092699'], [flats.spires, '#2a1245'], [flats.shards, '#120926']] },
];

/** @type {Place} */
const TITLE = { name: '', sky: ['#1c1240', '#c9527a'], orb: [600, 290, 170, '#ffb872'], floor: '#3a2450', stars: true,
  rows: [[flats.peaks, '#7a3570'], [flats.spires, '#4a2460'], [flats.reeds, '#2c1a45']] };

/** @type {Map<Place, View>} */
const cache = new Map();

/** @param {number} powerlevel a mod's higher ones go round again; chosen foes (-1) meet at the first */
function placeOf(powerlevel) {
  return PLACES[(Math.max(powerlevel, 1) - 1) % PLACES.length];
}

/** @param {number} powerlevel */
export function placeName(powerlevel) {
  return looks.title ? '' : translate(placeOf(powerlevel).name);
}

/** @param {Place} place */
function paint({ name, sky, orb: [x, y, radius, light], rows, floor, stars }) {
  const random = seededBy(name);
  const strew = (/** @type {number} */ count, /** @type {(x: number, depth: number) => string} */ piece) =>
    Array.from({ length: count }, () => piece(Math.round(random() * WIDTH), random())).join('');
  const fill = (/** @type {string} */ d, /** @type {string} */ colour, opacity = 1) => h('path', { d, fill: colour, opacity });
  const frame = { viewBox: `0 0 ${WIDTH} ${GROUND}`, preserveAspectRatio: 'xMidYMax slice' };
  return h('div.backdrop', { 'aria-hidden': true, vars: { top: sky[0], horizon: sky[1], floor, light } },
    h('svg.distance', frame,
      stars && fill(strew(46, (left, depth) => star(left, depth * 230, 2 + random() * 4)), '#fff', 0.75),
      [1.9, 1.4].map((halo) => fill(circle(x, y, radius * halo), light, 0.13)),
      fill(circle(x, y, radius), light),
      rows.map(([flat, colour]) => fill(flat(seededBy(`${name} flats`)), colour))),
    h('svg.floor', { viewBox: `0 0 ${WIDTH} ${HEIGHT - GROUND}`, preserveAspectRatio: 'none' },
      fill(circle(WIDTH / 2, 110, 560, 100), light, 0.1),
      fill(circle(WIDTH / 2, 100, 380, 62), light, 0.08),
      fill(strew(30, (left, depth) => circle(left, 10 + depth * 250, 10 + depth * 34, 1.5 + depth * 3)), '#000', 0.13)));
}

/** @param {number | 'title'} powerlevel */
export function backdrop(powerlevel) {
  if (looks.title) return h('div.backdrop.plain', { 'aria-hidden': true });
  const place = powerlevel === 'title' ? TITLE : placeOf(powerlevel);
  const view = cache.get(place) ?? paint(place);
  cache.set(place, view);
  return view;
}

/**
 * The encounter's own picture, under its overlay if it has one, and otherwise the powerlevel's place.
 * @param {{encounter: string, powerlevel: number}} battle
 */
export function setting({ encounter, powerlevel }) {
  const entry = catalog.find('encounters', encounter);
  const images = [entry?.backdropsprite, entry?.extra?.backdropOverlay].map((path) => packPicture(path));
  return images.some(Boolean) ? h('div.backdrop.plain.painted', { 'aria-hidden': true }, images) : backdrop(powerlevel);
}

/** @param {string} side */
function drape(side) {
  return h(`svg.drape.${side}`, { viewBox: '0 0 100 400', preserveAspectRatio: 'none' },
    h('path', { d: 'M0 0h100Q96 170 26 262q26 70 30 138H0z', fill: '#b3263c' }),
    h('path', { d: 'M70 0h16Q80 160 22 260 68 150 70 0zM38 0h16Q52 160 15 260 38 150 38 0zM8 0h14Q22 160 8 260zM20 268q20 60 22 132H30q0-70-10-132zM8 268l10 132H6z', fill: '#7d1634' }),
    h('path', { d: 'M0 256l29-2 1 14-30 4z', fill: '#ffc53d' }));
}

export function curtains() {
  return looks.title ? null : h('div.curtains', { 'aria-hidden': true }, drape('left'), drape('right'), h('div.valance'));
}
