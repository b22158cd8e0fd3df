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
 * @property {number} seat -1 for a foe or a summon
 * @property {string} [side] only a summon has one
 * @property {number} level
 * @property {number} hp
 * @property {number} maxhp
 * @property {number} sp
 * @property {number} maxsp
 * @property {number} stamina
 * @property {number} maxstamina
 * @property {string} status
 * @property {boolean} down
 * @property {boolean} [steady]
 * @property {boolean} [guarding]
 * @property {number} [baton] its holder's bonus in percent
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
 * @property {number} [bonus]
 * @property {number[]} [heroes]
 * @property {string} [text]
 * @property {string} [creature]
 * @property {string} [from]
 * @property {string} [item]
 * @property {number} [maxhp]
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
 * @property {number} readyin
 * @property {number[]} knockdowns
 * @property {number[]} wasted
 * @property {string[]} [wastedwhy]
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
 * @typedef {Scene & {turn: number, waiting: boolean, now: number, deadline: number, coverat?: number, seed: string,
 *   replay: string, iparty: number[], ienemy: number[], options?: Option[], teamoptions?: Option[],
 *   rewards?: Rewards}} Battle
 */

/** @typedef {{outcome: string, encounter: string, replay: string, rewards?: Rewards}} Recap how a battle ended */

/** @typedef {{name: string, description: string, level: number, stops: number}} JourneyOffer */
/** @typedef {{kind: string, name: string, description: string, foes: string[], votes: number[]}} Choice */
/** @typedef {Record<'seat' | 'damage' | 'healing' | 'taken' | 'knockdowns' | 'eliminations' | 'batons' | 'allouts', number>} Tally */

/**
 * @typedef {object} Journey
 * @property {string} name
 * @property {string} difficulty
 * @property {number} stop from 1
 * @property {number} stops
 * @property {string} place
 * @property {Choice[]} choices
 * @property {number} deadline
 * @property {{place: string, kinds: string[], kind: string, name: string}[]} route
 * @property {string} news
 * @property {{name: string, description: string}[]} boons
 * @property {{seat: number, hp: number, maxhp: number, sp: number, maxsp: number}[]} heroes
 * @property {string} outcome
 * @property {boolean} abandoned
 * @property {boolean} ownsbattle the room's battle is one of its fights
 * @property {Tally[]} tallies
 * @property {{name: string, difficulty: string}} [next]
 */

export {};
