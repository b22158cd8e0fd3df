// The operator's page.

import { find, render } from '../lib/dom.js';
import { Desk } from './desk.js';
import { board, gate } from './views.js';

const root = /** @type {HTMLElement} */ (find('#admin'));
/** @type {Desk} */
const desk = new Desk(() => render(root, desk.signedIn ? board(desk) : gate(desk)));
desk.refresh();
