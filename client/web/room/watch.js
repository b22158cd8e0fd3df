// Under `serve --watch`, the host's panel: what is wrong with the pack, and what its scripts say.

import { h } from '../lib/dom.js';
import { loadLanguage } from '../lib/language.js';
import { reloadLooks } from '../lib/looks.js';
import { redraw } from '../lib/redraw.js';
import { t, tn } from '../lib/words.js';
import { smallButton } from '../ui/widgets.js';

/** @import { Game } from '../game/game.js' */
/** @import { WatchPackMessage, WatchScriptMessage } from '../../js/generated/protocol.js' */

const MAX_SCRIPT_LINES = 200;

export class Watch {
  /** @type {WatchPackMessage} */
  pack = { type: 'watch.pack', loaded: true, problems: [] };
  /** @type {(WatchScriptMessage & {id: number})[]} */
  lines = [];
  /** Put away until there is something new to read. */
  folded = false;
  #lastId = 0;

  /** @param {WatchPackMessage} report */
  async hearOfPack(report) {
    this.pack = report;
    this.fold(false);
    if (report.loaded) await reloadLooks().then(loadLanguage);
  }

  /** @param {WatchScriptMessage} line */
  hearScript(line) {
    this.lines = [...this.lines, { ...line, id: ++this.#lastId }].slice(-MAX_SCRIPT_LINES);
    this.fold(this.folded && line.kind === 'print');
  }

  /** @param {boolean} folded */
  fold(folded) {
    this.folded = folded;
    redraw();
  }
}

/** @param {WatchPackMessage} report */
function verdict({ loaded, problems }) {
  if (!loaded) return t('The pack has errors, so the last good one stays in use.');
  return problems.length ? tn(problems.length, 'The pack is loaded, with {count} warning.', 'The pack is loaded, with {count} warnings.')
    : t('The pack is loaded, and loads again when you save a file.');
}

/** @param {Watch['lines'][number]} said */
function scriptLine({ id, kind, script, line, text, stack }) {
  return h('p', { key: id, 'data-kind': kind }, h('b', {}, line ? `${script}:${line}` : script), ' ', [text, ...stack].join('\n    '));
}

/**
 * @param {Game} game
 * @param {Watch} watch
 */
export function watchPanel(game, watch) {
  if (!game.session.greeting?.watch || !game.isHost) return null;
  const { pack, lines, folded } = watch;
  const hasDetails = pack.problems.length + lines.length > 0;
  const restart = () => {
    watch.lines = [];
    game.request('battle.restart');
  };
  return h('section.watch', { classes: { broken: !pack.loaded }, 'aria-label': t('Pack and scripts') },
    h('header', {},
      h('p', { role: 'status' }, verdict(pack)),
      hasDetails && h('button.link', { 'aria-expanded': !folded, onclick: () => watch.fold(!folded) }, folded ? t('Show the details') : t('Hide the details')),
      game.battle && !game.room.match && smallButton(t('Restart the fight'), restart)),
    !folded && pack.problems.length > 0 && h('ul', { tabindex: 0 }, pack.problems.map(({ level, text }) => h('li', { 'data-kind': level }, text))),
    !folded && lines.length > 0 && h('div.script-lines', { role: 'log', tabindex: 0 },
      h('div', {}, lines.map(scriptLine))));
}
