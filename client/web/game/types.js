// The shapes of a battle and a journey as the server sends them; docs/protocol.md explains each field.

/** @typedef {{name: string, turns: number, uses?: number}} StatusEntry */

/**
 * @typedef {object} Dice
 * @property {number} tier -1 for someone who only holds a gift
 * @property {number} stacks
 * @property {number} max
 * @property {number} rolls left this turn; -1 for no cap
 * @property {number} sevens
 * @property {number} critbonus
 * @property {number} readyat
 * @property {string} advice
 */

/**
 * @typedef {object} Participant
 * @property {string} name
 * @property {string} creature
 * @property {number} seat -1 for a foe
 * @property {number} level
 * @property {number} hp
 * @property {number} maxhp
 * @property {number} sp
 * @property {number} maxsp
 * @property {number} stamina
 * @property {number} maxstamina
 * @property {string} status
 * @property {boolean} down
 * @property {string} out
 * @property {Record<string, number>} stats
 * @property {number} crit
 * @property {number} dodge
 * @property {number} block
 * @property {number} magicresist
 * @property {Record<string, number>} resistances
 * @property {Record<string, number>} buildup
 * @property {StatusEntry[]} attackstatus
 * @property {StatusEntry[]} defendstatus
 * @property {StatusEntry[]} dodgestatus
 * @property {StatusEntry[]} turnstatus
 * @property {StatusEntry[]} properties
 * @property {Dice} [dice]
 */

/** @typedef {{hits: number, crits: number, blocked: number, resisted: number, stacks: number}} Report */

/**
 * @typedef {object} Action
 * @property {string} kind
 * @property {number} caster
 * @property {number} target
 * @property {string} name
 * @property {string} blurb
 * @property {string} [element]
 * @property {string} [attribute]
 * @property {number} [damage]
 * @property {number} [left]
 * @property {boolean} [weak]
 * @property {boolean} [down]
 * @property {boolean} [repelled]
 * @property {boolean} [drained]
 * @property {Report} [report]
 * @property {string} [status]
 * @property {string} [change]
 * @property {number} [gained]
 * @property {number} [stacks]
 */

/** @typedef {Action[]} Shot */

/**
 * @typedef {object} Option
 * @property {string} action
 * @property {number} spellindex
 * @property {string} name
 * @property {string} description
 * @property {string} cost
 * @property {number[]} targets
 * @property {string} blocked
 * @property {string} scope
 * @property {string} element
 * @property {string} [item]
 * @property {number} [count]
 */

/** @typedef {{seat: number, name: string, from: number, to: number, spells: string[], dicetier: number}} LevelUp */
/** @typedef {{xp: number, loot: {item: string, count: number}[], levelups: LevelUp[]}} Rewards */

/**
 * What the stage draws: a live battle, or a step of a replay.
 * @typedef {object} Scene
 * @property {string} seedhash
 * @property {string} encounter
 * @property {number} powerlevel
 * @property {number} round
 * @property {number} open
 * @property {string} outcome
 * @property {Participant[]} participants
 * @property {Shot[]} turns
 */

/**
 * @typedef {Scene & {turn: number, waiting: boolean, now: number, deadline: number, seed: string,
 *   replay: string, options?: Option[], rewards?: Rewards}} Battle
 */

/** @typedef {{outcome: string, encounter: string, replay: string, rewards?: Rewards}} Recap how a battle ended */

/** @typedef {{name: string, description: string, level: number}} JourneyOffer */
/** @typedef {{name: string, outcome: string}} Journey */

export {};
