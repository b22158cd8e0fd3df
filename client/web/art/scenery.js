// Flats for the backdrops: each gives a path across a picture 1200 wide, standing on y = GROUND.

import { circle } from './paths.js';

/** @typedef {(random: () => number) => string} Flat */

export const WIDTH = 1200;
export const GROUND = 330;

/**
 * @param {number} spacing
 * @param {(x: number, size: number) => string} piece size is in [0, 1)
 * @returns {Flat}
 */
function row(spacing, piece) {
  return (random) => Array.from({ length: Math.ceil(WIDTH / spacing) + 1 }, (_, place) =>
    piece(Math.round((place + (random() - 0.5) * 0.6) * spacing), Math.round(random() * 100) / 100)).join('');
}

export const hills = row(300, (x, size) => `M${x - 300} ${GROUND}q300 ${-150 - size * 150} 600 0z`);

export const peaks = row(210, (x, size) => {
  const height = 130 + size * 130;
  return `M${x - 200} ${GROUND}l120 ${-height * 0.6} 24 14 56 ${-height * 0.4 - 14} 70 ${height * 0.5} 22-10 108 ${height * 0.5 + 10}z`;
});

export const houses = row(135, (x, size) =>
  `M${x - 40} ${GROUND}v${-36 - size * 40}h-10l50-44 18 16v-14h12v24l20 18h-10V${GROUND}z`);

export const windows = row(135, (x, size) => `M${x - 20} ${GROUND - 26 - size * 36}h12v16h-12zm26 0h12v16h-12z`);

export const pines = row(85, (x, size) => {
  const tier = 30 + size * 32;
  return `M${x - 6} ${GROUND}v-16h-46l32 ${-tier}h-18l26 ${-tier}h-14l26 ${-tier * 1.3} 26 ${tier * 1.3}h-14l26 ${tier}h-18l32 ${tier}h-46v16z`;
});

export const trunks = row(290, (x, size) =>
  `M${x - 44} ${GROUND}q26-20 24-150l-50-70 10-8 42 44V0h${34 + size * 14}v110l44-44 8 10-52 70q-2 164 30 184z`);

export const canopy = row(95, (x, size) => `M${x - 90} 0h180a90 ${50 + size * 60} 0 0 1-180 0z`);

export const sea = row(60, (x) => `M${x - 60} ${GROUND}v-62q30 0 60-14 30 14 60 14v62z`);

export const stacks = row(330, (x, size) =>
  `M${x - 70} ${GROUND}l22-50 6 ${-30 - size * 90} 30-16 26 22 8 ${50 + size * 60} 24 8L${x + 80} ${GROUND}z`);

export const reeds = row(70, (x, size) => `M${x} ${GROUND}l-16 ${-30 - size * 30} 20 26 4 ${-30 - size * 20} 6 34 18-20L${x + 18} ${GROUND}z`);

export const graves = row(120, (x, size) => (size < 0.5
  ? `M${x - 20} ${GROUND}v${-28 - size * 40}a20 20 0 0 1 40 0V${GROUND}z`
  : `M${x - 6} ${GROUND}v-48h-16v-12h16v-18h12v18h16v12h-16v48z`));

/** @type {Flat} */
export const arches = () => Array.from({ length: 6 }, (_, place) =>
  `M${place * 240 - 120} 0h240v40q-90 30-96 130h8v14h-8v126h12v20h-72v-20h12V184h-8v-14h8q-6-100-96-130z`).join('');

export const towers = row(240, (x, size) =>
  `M${x - 150} ${GROUND}v-70h106v${-50 - size * 70}l-10-12v-28h20v14h16v-14h36v14h16v-14h20v28l-10 12V${GROUND - 70}h106v70z`);

export const spires = row(130, (x, size) =>
  `M${x - 34} ${GROUND}v${-60 - size * 110}h-8l24-30 18-64 18 64 24 30h-8V${GROUND}z`);

export const chimneys = row(170, (x, size) =>
  `M${x - 90} ${GROUND}v-50l50-26v26h14l8 ${-90 - size * 90}h-6v-14h48v14h-6L${x + 26} ${GROUND - 40}h64v40z`);

export const chains = row(260, (x, size) => Array.from({ length: 3 + Math.round(size * 5) }, (_, link) =>
  circle(x, link * 22, link % 2 ? 3 : 8, 14)).join(''));

export const clouds = row(270, (x, size) => `M${x - 80} ${70 + size * 120}a24 24 0 0 1 34-22 38 38 0 0 1 72-6 28 28 0 0 1 50 28z`);

export const cloudBank = row(110, (x, size) => `M${x - 100} ${GROUND}a100 ${50 + size * 60} 0 0 1 200 0z`);

export const islands = row(310, (x, size) =>
  `M${x - 60} ${130 + size * 90}h28v-44h12v44h22v-30h12v30h46l-22 30-14-4-26 46-20-40-14 2z`);

export const shards = row(140, (x, size) => `M${x - 30} ${GROUND}l${size * 50 - 20} ${-50 - size * 110} 26 40 6-16L${x + 40} ${GROUND}z`);
