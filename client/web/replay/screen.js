import { icon } from '../art/icons.js';
import { lettering } from '../art/lettering.js';
import { inspect } from '../battle/inspect.js';
import { battlefield } from '../battle/battlefield.js';
import { outcomeWord } from '../game/scene.js';
import { build, h } from '../lib/dom.js';
import { number, t } from '../lib/words.js';
import { copyField } from '../ui/copy.js';
import { iconButton, lineList, muteButton, speedButton } from '../ui/widgets.js';
import { replayFileName } from './read.js';

/** @import { App } from '../app.js' */
/** @import { Replay } from './read.js' */
/** @import { Viewer } from './viewer.js' */

const DOWNLOAD_MS = 60000;

/** @param {Viewer} viewer */
function transport(viewer) {
  const { playing, position, replay: { steps } } = viewer;
  const jump = (/** @type {number} */ to) => {
    viewer.pause();
    viewer.seek(to);
  };
  const oninput = (/** @type {Event} */ event) => jump(/** @type {HTMLInputElement} */ (event.target).valueAsNumber);
  const repeat = { 'data-repeat': true };
  return h('div.transport', {},
    iconButton('previous', t('Previous step'), () => jump(position - 1), repeat),
    iconButton(playing ? 'pause' : 'play', playing ? t('Pause') : t('Play'), () => (playing ? viewer.pause() : viewer.play()), { 'data-start': true }),
    iconButton('next', t('Next step'), () => viewer.next(), repeat),
    h('input', { type: 'range', 'aria-label': t('Step'), min: 0, max: steps.length, value: position, oninput }),
    h('span', {}, `${number(position)} / ${number(steps.length)}`));
}

/** @param {Replay} replay */
function save({ file, id }) {
  const href = URL.createObjectURL(file);
  build(h('a', { href, download: replayFileName(id) })).click();
  setTimeout(URL.revokeObjectURL, DOWNLOAD_MS, href);
}

/** @param {Replay} replay */
function sharing(replay) {
  return h('div.sharing', {},
    replay.link && copyField(t('Link to this replay'), replay.link),
    h('button.button', { onclick: () => save(replay) }, icon('save'), t('Save')));
}

/**
 * @param {App} app
 * @param {Viewer} viewer
 */
export function replayScreen(app, viewer) {
  const { playback, replay } = viewer;
  const scene = playback.shown;
  const select = (/** @type {number} */ index) => inspect(playback, index);
  return h('div.room', { key: 'replay' },
    h('header.top-bar', {},
      h('h1', {}, lettering(t('Replay'))),
      h('span.spacer'),
      muteButton(),
      h('button.button.small', { onclick: () => app.goHome() }, t('Main menu'))),
    h('div.interruption', {}, replay.truncated && h('p', {}, t('This battle was too long to record to its end.'))),
    h('main.battle.replay', {},
      scene && battlefield(scene, playback, { select }, speedButton()),
      scene?.outcome && h('div.verdict', { 'data-outcome': scene.outcome }, lettering(outcomeWord(scene.outcome))),
      h('div', {}, transport(viewer), sharing(replay))),
    h('aside.wings', {}, h('section.log', {}, h('h2', {}, t('Battle log')), lineList(t('Battle log'), playback.log, ''))));
}
