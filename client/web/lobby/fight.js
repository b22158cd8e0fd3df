// The single battle that the host is planning.

import { placeName, setting } from '../art/backdrop.js';
import { icon } from '../art/icons.js';
import { figure } from '../art/sprite.js';
import { dicePanel } from '../battle/dice.js';
import { h } from '../lib/dom.js';
import { redraw } from '../lib/redraw.js';
import { itemCount } from '../lib/terms.js';
import { number, t, translate } from '../lib/words.js';
import { catalog } from '../net/catalog.js';
import { field, inputOf } from '../ui/widgets.js';

/** @import { Game } from '../game/game.js' */

/** @typedef {{powerlevel: number, encounter: string}} Plan without an `encounter`, one of the powerlevel's is drawn */

const MAX_LIKELY_FOES = 5;

/** @type {Plan | null} the host's pick while the server has yet to confirm it, so that a quick Start means that one */
let pending = null;

/** @param {Plan} plan */
const fieldsOf = ({ powerlevel, encounter }) => (encounter ? { encounter } : { powerlevel });

/**
 * @param {number} powerlevel
 * @param {number} suggested
 */
function verdict(powerlevel, suggested) {
  if (powerlevel === suggested) return t('Suits your party');
  if (powerlevel < suggested) return t('An easy fight');
  return powerlevel === suggested + 1 ? t('A hard fight') : t('Far beyond your party');
}

/**
 * The foes that a named encounter sends against this party, or some that a powerlevel may.
 * @param {Game} game
 * @param {Plan} plan
 */
function foes({ room }, { powerlevel, encounter }) {
  const coming = encounter === room.plannedencounter ? room.plannedfoes : [];
  /** @type {string[]} */
  const likely = catalog.encounters(powerlevel).flatMap(({ enemies }) => enemies ?? []);
  const names = encounter ? [...new Set(coming)] : [...new Set(likely)].slice(0, MAX_LIKELY_FOES);
  return h('ul.likely-foes', { 'aria-label': encounter ? t('Foes') : t('Likely foes') }, names.map((name) =>
    h('li', { key: name, title: translate(name) },
      figure(name),
      encounter && h('small', {}, itemCount({ item: name, count: coming.filter((foe) => foe === name).length })))));
}

/**
 * @param {Game} game
 * @param {Plan} plan
 */
async function propose(game, plan) {
  pending = plan;
  redraw();
  await game.request('room.plan', fieldsOf(plan));
  if (pending === plan) pending = null;
  redraw();
}

/**
 * @param {Game} game
 * @param {Plan} chosen
 * @param {number[]} powerlevels
 */
function encounterMenu(game, chosen, powerlevels) {
  const onchange = (/** @type {Event} */ event) => {
    const encounter = inputOf(event).value;
    const powerlevel = encounter ? catalog.find('encounters', encounter)?.powerlevel ?? 1 : chosen.powerlevel;
    propose(game, { powerlevel, encounter });
  };
  // The key makes the menu anew once the catalog has brought the option that is chosen.
  return field(t('Encounter'), h('select', { key: catalog.all('encounters').length, value: chosen.encounter, onchange },
    h('option', { value: '' }, t('Any of powerlevel {powerlevel}', chosen)),
    powerlevels.map((powerlevel) => h('optgroup', { label: t('Powerlevel {powerlevel}', { powerlevel }) },
      catalog.encounters(powerlevel).map(({ name }) => h('option', { value: name }, translate(name)))))));
}

/**
 * @param {Game} game
 * @param {Plan} chosen
 */
function startControls(game, chosen) {
  const powerlevels = game.session.offer?.powerlevels ?? [];
  return h('div.start', {},
    h('div.powerlevels', { role: 'group', 'aria-label': t('Powerlevel'), 'data-arrows': true },
      powerlevels.map((powerlevel) => h('button', {
        'aria-pressed': powerlevel === chosen.powerlevel,
        'aria-label': t('Powerlevel {powerlevel}', { powerlevel }),
        classes: { suggested: powerlevel === game.room.suggested },
        onclick: () => propose(game, { powerlevel, encounter: '' }),
      }, number(powerlevel)))),
    chosen.powerlevel >= 0 && encounterMenu(game, chosen, powerlevels),
    h('button.button.primary.big', { onclick: () => game.request('battle.start', fieldsOf(chosen)), disabled: chosen.powerlevel < 0 },
      icon('slashing'), t('Start the battle')));
}

/**
 * @param {Game} game
 * @param {Plan} plan
 */
function caption({ isHost, room: { planned, suggested } }, plan) {
  if (plan.powerlevel < 0) return t('This pack has no encounters');
  if (!isHost && planned < 0) return t('Not chosen yet · powerlevel {powerlevel} would suit your party', plan);
  return `${isHost ? t('Powerlevel {powerlevel}', plan) : t('The host plans powerlevel {powerlevel}', plan)} · ${verdict(plan.powerlevel, suggested)}`;
}

/** @param {Game} game */
export function nextBattle(game) {
  const { planned, plannedencounter, suggested } = game.room;
  const chosen = pending ?? { powerlevel: planned >= 0 ? planned : suggested, encounter: plannedencounter };
  const heading = translate(chosen.encounter) || placeName(chosen.powerlevel);
  return h('section.single', {},
    h('h2', {}, t('A single battle')),
    h('div.next-battle', {},
      h('div.poster', {},
        setting(chosen),
        h('div.poster-text', {}, h('p', {}, caption(game, chosen)), heading && h('h3', {}, heading)),
        foes(game, chosen)),
      game.isHost && startControls(game, chosen)),
    dicePanel(game));
}
