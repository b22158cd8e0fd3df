// The game's name, as its pack wants it shown.

import { lettering } from '../art/lettering.js';
import { packPicture } from '../art/pictures.js';
import { h } from '../lib/dom.js';
import { looks } from '../lib/looks.js';
import { translate } from '../lib/words.js';

export function gameTitle() {
  return looks.title ? translate(looks.title) : 'Oncemore';
}

export function brand() {
  const logo = packPicture(looks.logo);
  if (logo) return h('span.logo', { role: 'img', 'aria-label': gameTitle() }, logo);
  return looks.title ? h('bdi.wordmark', {}, gameTitle()) : lettering(gameTitle());
}
