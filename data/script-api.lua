---@meta
-- The API of Oncemore's scripts, for the Lua language server. Nothing runs this file: name it in
-- `workspace.library`, and write `---@type Hooks` above a script's table. See docs/scripting.md.

---@alias Element string|"BLUDGEONING"|"PIERCING"|"SLASHING"|"FIRE"|"WATER"|"WIND"|"ICE"|"NATURE"|"LIGHTNING"|"LIGHT"|"DARKNESS"|"TRUE"
---@alias Stat string|"STRENGTH"|"DEXTERITY"|"CONSTITUTION"|"INTELLIGENCE"|"WISDOM"|"CHARISMA"|"LUCK"
---@alias Dice string|integer Such as "2d6+3", or a whole number.

---The built-in stats. A pack with its own has those, by their names in lower case.
---@class Stats
---@field [string] number
---@field strength integer
---@field dexterity integer
---@field constitution integer
---@field intelligence integer
---@field wisdom integer
---@field charisma integer
---@field luck integer

---Always current, and read-only but for `memory`.
---@class Participant
---@field name string The player's name, or the creature's with its letter.
---@field creature string
---@field level integer
---@field hp integer
---@field maxhp integer
---@field sp integer
---@field maxsp integer
---@field stamina integer
---@field maxstamina integer
---@field status string Its ailment, or "".
---@field down boolean
---@field out ""|"eliminated"|"fled"
---@field stats Stats
---@field memory table<string, integer> Up to 8 names, each 0 until set, stored with the battle.
---@field has fun(self: Participant, name: string): boolean A status, property, ailment or flag.

---@class Effect
---@field chance? number|string In percent.
---@field on? "TARGET"|"CASTER"
---@field ifAilment? string

---@class Drain: Effect
---@field dice? Dice Give this or `formula`.
---@field formula? string Such as "a.atk * 4 - b.def * 2".
---@field attribute? "HP"|"SP"

---@class Heal: Effect
---@field dice? Dice Give this, `formula` or `percent`.
---@field formula? string
---@field variance? number In percent.
---@field percent? number
---@field attribute? "HP"|"SP"

---@class Damage: Heal
---@field element Element
---@field hit? string|number A formula for the percent chance that a hit lands.
---@field crit? string|number
---@field times? integer
---@field hitChance? number
---@field stats? Stat[]
---@field accuracy? number
---@field critMod? number
---@field multiplier? number
---@field buildUpMod? number

---@class Inflict: Effect
---@field ailment string

---@class Cure: Effect
---@field ailments? string[]|"ALL"

---@class Revive: Effect
---@field percent? number

---@class Dispel: Effect
---@field tag string

---@class Property: Effect
---@field property string

---Whatever it does is done by the holder of the hook.
---@class Battle
---@field round integer
---@field allies fun(self: Battle, p: Participant): Participant[] In turn order, with `p`.
---@field enemies fun(self: Battle, p: Participant): Participant[] In turn order.
---@field fallen fun(self: Battle, p: Participant): Participant[] Those of its side at 0 HP.
---@field roll fun(self: Battle, dice: Dice): integer
---@field chance fun(self: Battle, percent: number): boolean
---@field damage fun(self: Battle, target: Participant, effect: Damage): integer
---@field heal fun(self: Battle, target: Participant, effect: Heal): integer
---@field drain fun(self: Battle, target: Participant, effect: Drain): integer
---@field inflict fun(self: Battle, target: Participant, effect: Inflict): boolean
---@field cure fun(self: Battle, target: Participant, effect?: Cure): boolean
---@field revive fun(self: Battle, target: Participant, effect?: Revive): boolean
---@field dispel fun(self: Battle, target: Participant, effect: Dispel): boolean
---@field property fun(self: Battle, target: Participant, effect: Property): boolean
---@field cast fun(self: Battle, spell: string, target?: Participant): boolean At no cost.
---@field attack fun(self: Battle, target?: Participant): boolean At no cost.
---@field summon fun(self: Battle, creature: string): Participant? nil if there is no place.
---@field transform fun(self: Battle, p: Participant, creature: string)
---@field loot fun(self: Battle, item: string): boolean False if the bag is full.
---@field flee fun(self: Battle, p: Participant)
---@field say fun(self: Battle, text: string)

---What a script returns.
---@class Hooks
---@field activate? fun(battle: Battle, caster: Participant, targets: Participant[])
---@field usable? fun(battle: Battle, caster: Participant): boolean? It may only read.
---@field choose? fun(battle: Battle, self: Participant): string?, Participant?
---@field onstart? fun(battle: Battle, self: Participant)
---@field onturn? fun(battle: Battle, self: Participant)
---@field ondamaged? fun(battle: Battle, self: Participant, source: Participant?, amount: integer)
---@field onhurt? fun(battle: Battle, self: Participant) After any loss of HP.
---@field oneliminated? fun(battle: Battle, self: Participant)
---@field retarget? fun(battle: Battle, self: Participant, caster: Participant, target: Participant): Participant? It may only read.
