// The parts of the operator's page. Whatever cannot be undone is asked about first, in a dialog.

import { h } from '../lib/dom.js';

/** @typedef {import('./desk.js').Desk} Desk */
/** @typedef {import('../lib/dom.js').Child} Child */

/**
 * @param {Child} label
 * @param {import('../lib/dom.js').Props} props
 */
function field(label, props) {
  return h('label.field', {}, h('span', {}, label), h('input', { autocomplete: 'off', ...props }));
}

/**
 * @param {string} selector
 * @param {(values: Record<string, string>, form: HTMLFormElement) => void} submit
 * @param {Child[]} children
 */
function form(selector, submit, ...children) {
  return h(selector, {
    onsubmit(/** @type {SubmitEvent} */ event) {
      event.preventDefault();
      const element = /** @type {HTMLFormElement} */ (event.target);
      submit(Object.fromEntries([...new FormData(element)].map(([name, value]) => [name, String(value).trim()])), element);
    },
  }, ...children);
}

/**
 * @param {string} text
 * @param {string} label for those who cannot see its row
 * @param {() => void} press
 */
function small(text, label, press) {
  // The second click of a double click would land on whatever has taken this button's place.
  return h('button.button.small', { 'aria-label': label, onclick: (/** @type {MouseEvent} */ event) => event.detail < 2 && press() }, text);
}

/** @param {Desk} desk */
function message(desk) {
  return h('p.notice.said', { role: 'status', classes: { calm: !desk.failed && !desk.trouble } }, desk.trouble || desk.said);
}

/** @param {Desk} desk */
export function gate(desk) {
  return h('main.gate', { key: 'gate' }, h('h1', {}, 'Operating'), message(desk),
    form('form.stack', ({ token }) => desk.signIn(token),
      field('API token', { name: 'token', type: 'password', required: true, autocomplete: 'current-password' }),
      h('button.button.primary', { type: 'submit' }, 'Sign in')));
}

/**
 * @param {Desk} desk
 * @param {import('./desk.js').Pages} pages
 */
function pager(desk, pages) {
  return (pages.page > 0 || pages.more) && h('div.actions', {},
    h('button.button.small', { disabled: !pages.page, onclick: () => desk.turn(pages, -1) }, 'Previous'),
    h('button.button.small', { disabled: !pages.more, onclick: () => desk.turn(pages, 1) }, 'Next'));
}

/** @param {Desk} desk */
function rooms(desk) {
  return h('section', { 'aria-label': 'Rooms' }, h('h2', {}, 'Who is on'),
    h('div.pair', {},
      field('Find a name', { type: 'search', maxlength: 48, oninput: (/** @type {Event} */ event) => desk.search(/** @type {HTMLInputElement} */ (event.target).value) }),
      form('form.inline', ({ code }) => desk.open(code), field('Room code', { name: 'code', required: true }), h('button.button', { type: 'submit' }, 'Open'))),
    h('ul.rows', {}, desk.rooms.map((room) => h('li', { key: room.code },
      h('code', {}, room.code), h('span.faint', {}, room.phase),
      h('span.grow', {}, [...room.members, ...room.away].map((member, index) => [
        index > 0 && ', ', h('bdi', {}, member.name), member.seat < 0 && ' (watching)', index >= room.members.length && ' (offline)'])),
      small('Open', `Open ${room.code}`, () => desk.open(room.code))))),
    !desk.rooms.length && h('p.faint', {}, desk.name ? 'No room has anyone of that name.' : 'Nobody is in a room.'),
    pager(desk, desk.roomPages));
}

/**
 * @param {Desk} desk
 * @param {string} [address]
 */
function banForm(desk, address) {
  return form(address ? 'form.stack' : 'form.inline', (values, element) => desk.ban(address ?? values.address, values.hours, values.reason, element),
    !address && field('Address', { name: 'address', required: true }),
    field('Hours (empty: until lifted)', { name: 'hours', type: 'number', min: 0.01, step: 'any' }),
    field('Reason', { name: 'reason', maxlength: 200 }),
    h('button.button.primary', { type: 'submit' }, 'Ban'));
}

/** @param {Desk} desk */
function bans(desk) {
  return h('section', { 'aria-label': 'Bans' }, h('h2', {}, 'Bans'), banForm(desk),
    h('ul.rows', {}, desk.bans.map((ban) => h('li', { key: ban.address },
      h('code', {}, ban.address), h('span.faint', {}, ban.until < 0 ? 'until lifted' : `until ${new Date(1000 * ban.until).toLocaleString()}`),
      h('span.grow', {}, ban.reason), small('Lift', `Lift the ban on ${ban.address}`, () => desk.unban(ban.address))))),
    pager(desk, desk.banPages));
}

/**
 * @param {Desk} desk
 * @param {import('./api.js').Room} room
 */
function closingWarning(desk, room) {
  if (desk.matchIsOpen) return `This calls off match ${room.match}, and its result goes with it: the backend will never get one.`;
  return room.match ? `Match ${room.match} has finished, and its result stays for the backend.` : 'Its party, with their levels and gear, is deleted for good.';
}

/**
 * @param {Desk} desk
 * @param {import('./api.js').Room} room
 * @returns {Child[]}
 */
function roomDetails(desk, room) {
  /** @type {(title: string, ...children: Child[]) => void} */
  const ask = (title, ...children) => desk.ask([h('h2', {}, title), ...children]);
  const confirm = (/** @type {string} */ text, /** @type {() => void} */ press) => h('div', {}, small(text, text, press));
  return [
    h('h2', {}, `Room ${room.code}`), h('p.faint', {}, room.match ? `${room.phase}, match ${room.match}` : room.phase),
    h('ul.rows', {}, room.seats.map((seat) => h('li', {},
      h('span.grow', {}, h('bdi', {}, seat.name), seat.seat === room.host && ' (host)'), h('span.faint', {}, `${seat.hero} ${seat.level}, ${seat.presence}`),
      seat.presence !== 'bot' && small('New link', `New link for ${seat.name}`, () => ask('Make a new link?',
        h('p', {}, 'The token that ', h('bdi', {}, seat.name), ' has will stop working.'), confirm('Make the link', () => desk.reissue(room.code, seat.seat))))))),
    desk.reissued && field(['Give this link to ', h('bdi', {}, desk.reissued.name)], { readonly: true, value: desk.reissued.link, onfocus: (/** @type {Event} */ event) => /** @type {HTMLInputElement} */ (event.target).select() }),
    h('h3', {}, room.members.length ? 'Connected' : 'Nobody is connected'),
    h('ul.rows', {}, room.members.map((member) => h('li', {},
      h('span.grow', {}, h('bdi', {}, member.name), member.seat < 0 && ' (watching)'), h('code', {}, member.address),
      small('Ban', `Ban ${member.name}`, () => ask(`Ban ${member.address}?`, h('p', {}, 'Everyone at this address is turned away.'), banForm(desk, member.address)))))),
    h('div', {}, small('Close the room', 'Close the room', () => ask(`Close ${room.code}?`,
      h('p', {}, closingWarning(desk, room)), confirm('Close it for good', () => desk.close(room.code))))),
  ];
}

/** @param {Desk} desk */
function dialog(desk) {
  return desk.room && h('dialog.paper', { mounted: (/** @type {HTMLDialogElement} */ element) => element.showModal(), onclose: () => desk.open(null) },
    h('div.stack', { key: desk.question ? 'question' : 'room' },
      h('div.actions', {}, desk.question ? small('Back', 'Back', () => desk.ask(null)) : small('Done', 'Done', () => desk.open(null))),
      desk.failed && message(desk), ...(desk.question ?? roomDetails(desk, desk.room))));
}

/** @param {Desk} desk */
export function board(desk) {
  return h('main', { key: 'board' },
    h('header', {}, h('h1', {}, 'Operating'), small('Sign out', 'Sign out', () => desk.signOut(''))),
    message(desk), desk.load.view(),
    h('section', { 'aria-label': 'Announce' },
      form('form.inline', ({ text }, element) => desk.announce(text, element),
        field('Tell everyone', { name: 'text', required: true, maxlength: 500 }), h('button.button.gold', { type: 'submit' }, 'Announce'))),
    rooms(desk), bans(desk), dialog(desk));
}
