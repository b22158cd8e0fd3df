import { h } from '../lib/dom.js';
import { openDialog } from '../ui/dialog.js';

const IDEAS = [
  ['Once more', 'Hit a weakness, shown under each foe, and it goes down: you act again and it loses its turn. A foe that has just got up is steady: it stays standing until its next turn.'],
  ['Teamwork', 'Guard halves the damage that you take. On a once more, pass the baton: a friend acts, and hits harder. When every foe is down, call an all-out attack.'],
  ['Buildup', 'Hits of one type fill a small bar. When it is full it overloads, with a lasting harm.'],
  ['Dice', 'A hero with Dice taps the die on anyone’s turn. Each stack adds to the chance of a critical hit, which spends them.'],
  ['Look closer', 'Select anyone on stage to see their stats, resistances and statuses.'],
];

const KEYS = [
  ['1–9', 'Choose a move or a target'],
  ['Arrows', 'Reach a choice for Enter'],
  ['Esc', 'Go back'],
  ['G', 'Guard'],
  ['B', 'Pass the baton'],
  ['A', 'All-out attack'],
  ['D', 'Roll the die'],
  ['S', 'Skip the animation'],
  ['F', 'Change its speed'],
  ['T', 'Chat'],
  ['M', 'Mute'],
];

export function openHelp() {
  openDialog('How to play', () => [
    IDEAS.map(([name, text]) => h('p', {}, h('b', {}, `${name}. `), text)),
    h('h3', {}, 'Keys'),
    h('ul.keys', {}, KEYS.map(([key, does]) => h('li', {}, h('kbd', {}, key), does))),
  ]);
}
