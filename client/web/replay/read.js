// Reads a replay, which may come from anyone. Every value is rebuilt with its expected type and
// within a limit, so nothing else of the file reaches the page.

import { looks } from '../lib/looks.js';
import { t } from '../lib/words.js';
import { offline } from '../../js/src/index.js';

/** @import { Shot } from '../game/scene.js' */
/** @import { Action, Battle, Participant, Status } from '../../js/generated/protocol.js' */

/**
 * @typedef {object} Step
 * @property {number} round
 * @property {Shot[]} turns
 * @property {number[]} hp
 * @property {number[]} sp
 * @property {number[]} stamina
 * @property {Participant[]} participants afterwards; none unless one was summoned or changed its form
 * @property {{seat: number, name: string}[]} seated who has taken over a seat
 */

/**
 * @typedef {object} Replay
 * @property {Blob} file
 * @property {string} link where this server shows it; "" for one from a file
 * @property {string} id
 * @property {string} pack its hash
 * @property {string} encounter
 * @property {string} seedhash
 * @property {Battle['outcome']} outcome
 * @property {boolean} truncated
 * @property {number} powerlevel
 * @property {Participant[]} participants
 * @property {Step[]} steps
 */

const FORMAT = 1;
const MAX_MEBIBYTES = 32;
const MAX_PARTICIPANTS = 16;
const MAX_STEPS = 100000;
const MAX_SHOTS = 8192;
const MAX_SHOT_ACTIONS = 256;
const MAX_ENTRIES = 64;
const MAX_TEXT = 400;
const MAX_KEY = 64;
const MAX_NUMBER = 2 ** 31;

/** @param {unknown} value */
const text = (value) => (typeof value === 'string' ? value.slice(0, MAX_TEXT) : '');

/** @param {unknown} value */
const number = (value, otherwise = 0) => (typeof value === 'number' && Math.abs(value) <= MAX_NUMBER ? value : otherwise);

/** @param {unknown} value */
const index = (value) => Math.trunc(number(value, -1));

/** @param {unknown} value */
const flag = (value) => value === true;

/**
 * @template {string} const Word
 * @param {unknown} value
 * @param {readonly Word[]} words the first stands in for anything else
 */
const oneOf = (value, words) => words.find((word) => word === value) ?? words[0];

/**
 * @param {unknown} value
 * @returns {Record<string, unknown>}
 */
const object = (value) => (value && typeof value === 'object' ? /** @type {Record<string, unknown>} */ (value) : {});

/**
 * @template T
 * @param {unknown} value
 * @param {number} most
 * @param {(entry: unknown) => T} read
 * @returns {T[]}
 */
function list(value, most, read) {
  if (!Array.isArray(value)) return [];
  if (value.length > most) {
    throw new Error(t('That replay has a list of {count} entries where {most} is the limit.', { count: value.length, most }));
  }
  return value.map((entry) => read(entry));
}

/**
 * @template {string} Key
 * @template T
 * @param {unknown} source
 * @param {readonly Key[]} keys
 * @param {(value: unknown) => T} read
 */
function fields(source, keys, read) {
  return /** @type {Record<Key, T>} */ (Object.fromEntries(keys.map((key) => [key, read(object(source)[key])])));
}

/** @param {unknown} value */
function table(value) {
  return fields(value, Object.keys(object(value)).filter((key) => key.length <= MAX_KEY).slice(0, MAX_ENTRIES), number);
}

/**
 * @param {unknown} value
 * @returns {Status[]}
 */
function statuses(value) {
  return list(value, 4 * MAX_ENTRIES, (entry) => ({ ...fields(entry, ['name'], text), ...fields(entry, ['turns', 'uses', 'stacks'], number) }));
}

/**
 * @param {unknown} value
 * @returns {Participant}
 */
function participant(value) {
  const { dice, side, out } = object(value);
  return {
    ...fields(value, ['name', 'creature', 'status'], text),
    side: side ? oneOf(side, ['enemy', 'party']) : undefined,
    out: oneOf(out, ['', 'eliminated', 'fled']),
    ...fields(value, ['seat', 'level', 'hp', 'maxhp', 'sp', 'maxsp', 'stamina', 'maxstamina', 'crit', 'dodge', 'block', 'magicresist', 'baton'], number),
    ...fields(value, ['stats', 'resistances'], table),
    ...fields(value, ['attackstatus', 'defendstatus', 'dodgestatus', 'turnstatus', 'properties'], statuses),
    // A replay does not say how buildup changes from step to step.
    buildup: {},
    ...fields(value, ['down', 'steady', 'guarding'], flag),
    dice: dice ? { ...fields(dice, ['tier', 'stacks', 'max', 'rolls', 'sevens', 'critbonus', 'readyat'], number), advice: 'evaluate' } : undefined,
  };
}

/**
 * @param {unknown} value
 * @returns {Action}
 */
function action(value) {
  const { report, heroes, attribute } = object(value);
  // It has the fields of every kind, so whatever `kind` it claims is safe to show.
  return /** @type {Action} */ ({
    ...fields(value, ['kind', 'name', 'blurb', 'element', 'status', 'change', 'text', 'creature', 'from', 'item'], text),
    ...fields(value, ['caster', 'target'], index),
    attribute: oneOf(attribute, ['hp', 'sp', 'stamina']),
    heroes: list(heroes, MAX_PARTICIPANTS, index),
    ...fields(value, ['damage', 'left', 'gained', 'stacks', 'bonus', 'maxhp'], number),
    ...fields(value, ['weak', 'down', 'repelled', 'drained'], flag),
    report: report ? fields(report, ['hits', 'crits', 'blocked', 'resisted', 'stacks'], (count) => Math.max(number(count), 0)) : undefined,
  });
}

/**
 * @param {unknown} value
 * @returns {Step}
 */
function step(value) {
  const { round, turns, participants, seated } = object(value);
  return {
    round: number(round),
    turns: list(turns, MAX_SHOTS, (shot) => list(shot, MAX_SHOT_ACTIONS, action)),
    ...fields(value, ['hp', 'sp', 'stamina'], (amounts) => list(amounts, MAX_PARTICIPANTS, number)),
    participants: list(participants, MAX_PARTICIPANTS, participant),
    seated: list(seated, MAX_PARTICIPANTS, (entry) => ({ ...fields(entry, ['seat'], index), ...fields(entry, ['name'], text) })),
  };
}

/**
 * @param {string} json
 * @returns {Record<string, unknown>}
 */
function parse(json) {
  try {
    return object(JSON.parse(json));
  } catch {
    throw new Error(t('That file is not a replay: it is not JSON.'));
  }
}

/**
 * @param {Blob} file
 * @returns {Promise<Replay>}
 */
export async function readReplayFile(file) {
  if (file.size > MAX_MEBIBYTES * 2 ** 20) throw new Error(t('That file is over {size} MiB, too large for a replay.', { size: MAX_MEBIBYTES }));
  const source = parse(await file.text());
  if (number(source.format) > FORMAT) {
    throw new Error(t('That replay has format {format}; this version reads format {known}.', { format: number(source.format), known: FORMAT }));
  }
  const participants = list(source.participants, MAX_PARTICIPANTS, participant);
  const steps = list(source.steps, MAX_STEPS, step);
  if (source.format !== FORMAT || !participants.length || !steps.length) {
    throw new Error(t('That file is not a replay: it lacks a format, participants or steps.'));
  }
  return {
    ...fields(source, ['id', 'encounter', 'seedhash'], text),
    outcome: oneOf(source.outcome, ['', 'victory', 'defeat', 'draw']),
    truncated: flag(source.truncated),
    pack: /^[0-9a-f]{64}$/.exec(text(object(source.pack).hash))?.[0] ?? '',
    powerlevel: index(object(source.setup).powerlevel),
    link: '',
    file,
    participants,
    steps,
  };
}

/** @param {string} id */
export function replayFileName(id) {
  return `${looks.title ? 'replay' : 'oncemore'}-${id || 'battle'}.json`;
}

/** @param {string} id */
export async function fetchReplay(id) {
  const response = await fetch(`/replays/${encodeURIComponent(id)}.json`).catch(() => Promise.reject(offline()));
  if (response.status === 404) throw new Error(t('This server has no such replay. It may have expired.'));
  if (!response.ok) throw new Error(t('The server could not give the replay (status {status}).', { status: response.status }));
  return { ...await readReplayFile(await response.blob()), link: `${location.origin}/?replay=${encodeURIComponent(id)}` };
}
