// The address bar. A room or a replay lies one step beyond the first screen, so Back leads there.

/**
 * Chat programs leave the end of the sentence on a link, so a code ends at the first character that none has.
 * @param {string} text a link or a bare code
 */
export function readInvitation(text) {
  const room = /[a-z\d]+/i.exec(text.split('/r/').at(-1) ?? '');
  return { room: room?.[0].toUpperCase() ?? '', token: /#seat=([\w-]+)/.exec(text)?.[1] ?? '' };
}

/** @param {string} query an id ends as a code does */
export function readReplayId(query) {
  return /[a-z\d]+/i.exec(new URLSearchParams(query).get('replay') ?? '')?.[0] ?? '';
}

/** @param {string} path */
export function stepInto(path) {
  if (history.state?.inside) return history.replaceState(history.state, '', path);
  history.replaceState(null, '', '/');
  history.pushState({ inside: true }, '', path);
}

/** @param {string} room "" for the main menu */
export function showEntrance(room) {
  history.replaceState(room ? history.state : null, '', room ? `/r/${room}` : '/');
}
