/** @import { Replies, Requests } from '../generated/protocol.js' */
/** After a `bye` for one of these, coming back would fight another window, the host or the operator. */
export const FINAL_REASONS: string[];
/** Sending one of these twice does no harm, provided that it has its `key`, `turn` or `stop`. */
export const REPEATABLE: string[];
/** A method for each request. */
export class RequestMethods {
    /**
     * @template {keyof Requests} T
     * @param {T} _type
     * @param {Requests[T]} [_fields]
     * @returns {Promise<Replies[T]>}
     */
    request<T extends keyof Requests>(_type: T, _fields?: Requests[T]): Promise<Replies[T]>;
    /**
     * Asks what the server offers, and sets this connection's options. It is optional, and may be sent at any time. The heroes and fights in the reply are those for new rooms. Anyone may send it.
     * @param {Requests['hello']} [fields]
     */
    hello(fields?: Requests["hello"]): Promise<import("../generated/protocol.js").HelloReply>;
    /**
     * Does nothing but get its reply. Anyone may send it.
     */
    ping(): Promise<import("../generated/protocol.js").PingReply>;
    /**
     * Lists the public rooms that someone is in. Anyone may send it.
     * @param {Requests['room.list']} [fields]
     */
    roomList(fields?: Requests["room.list"]): Promise<import("../generated/protocol.js").RoomListReply>;
    /**
     * Describes any one room without entering it. Anyone may send it.
     * @param {Requests['room.peek']} fields
     */
    roomPeek(fields: Requests["room.peek"]): Promise<import("../generated/protocol.js").RoomPeekReply>;
    /**
     * Makes a room. The sender takes its first seat, and is its host and owner. A connection that is in no room may send it.
     * @param {Requests['room.create']} fields
     */
    roomCreate(fields: Requests["room.create"]): Promise<import("../generated/protocol.js").RoomCreateReply>;
    /**
     * Takes a seat in a room, or watches it. A connection that is in no room may send it.
     * @param {Requests['room.join']} fields
     */
    roomJoin(fields: Requests["room.join"]): Promise<import("../generated/protocol.js").RoomJoinReply>;
    /**
     * Joins a public room that has a seat, or else makes one. A connection that is in no room may send it.
     * @param {Requests['room.quickjoin']} fields
     */
    roomQuickjoin(fields: Requests["room.quickjoin"]): Promise<import("../generated/protocol.js").RoomQuickjoinReply>;
    /**
     * Takes back the seat that a token belongs to. A connection that had the seat is closed with `replaced`. A connection that is in no room may send it.
     * @param {Requests['room.resume']} fields
     */
    roomResume(fields: Requests["room.resume"]): Promise<import("../generated/protocol.js").RoomResumeReply>;
    /**
     * Sends the state again, to the sender alone and with empty `turns`. Any player or spectator in a room may send it.
     */
    stateGet(): Promise<import("../generated/protocol.js").StateGetReply>;
    /**
     * Asks what this room's pack offers. Any player or spectator in a room may send it.
     */
    roomPack(): Promise<import("../generated/protocol.js").RoomPackReply>;
    /**
     * Says something to the room. Any player or spectator in a room may send it.
     * @param {Requests['room.chat']} fields
     */
    roomChat(fields: Requests["room.chat"]): Promise<import("../generated/protocol.js").RoomChatReply>;
    /**
     * Asks what has happened lately. The battles are stored, and the rest goes back to when the server loaded the room. Any player or spectator in a room may send it.
     */
    roomHistory(): Promise<import("../generated/protocol.js").RoomHistoryReply>;
    /**
     * Asks who is watching. Any player or spectator in a room may send it.
     */
    roomSpectators(): Promise<import("../generated/protocol.js").RoomSpectatorsReply>;
    /**
     * Gives a spectator a seat. Any player or spectator in a room may send it outside a match.
     * @param {Requests['room.sit']} [fields]
     */
    roomSit(fields?: Requests["room.sit"]): Promise<import("../generated/protocol.js").RoomSitReply>;
    /**
     * Gives the seat up for good and voids its token. The room is deleted when its last player leaves. Any player or spectator in a room may send it.
     * @param {Requests['room.leave']} [fields]
     */
    roomLeave(fields?: Requests["room.leave"]): Promise<import("../generated/protocol.js").RoomLeaveReply>;
    /**
     * Takes command of a bot's hero, or hands it back. The host may hand back anyone's. A player's seat, or one that another player commands, is `not_allowed`. A player may send it.
     * @param {Requests['room.command']} fields
     */
    roomCommand(fields: Requests["room.command"]): Promise<import("../generated/protocol.js").RoomCommandReply>;
    /**
     * Asks for a hero's figures. It changes nothing. Any player or spectator in a room may send it.
     * @param {Requests['hero.sheet']} [fields]
     */
    heroSheet(fields?: Requests["hero.sheet"]): Promise<import("../generated/protocol.js").HeroSheetReply>;
    /**
     * Changes a seat's hero. The seat keeps its level and XP. A player may send it between battles, outside a match, outside a journey.
     * @param {Requests['hero.pick']} fields
     */
    heroPick(fields: Requests["hero.pick"]): Promise<import("../generated/protocol.js").HeroPickReply>;
    /**
     * Wears an item from the bag. What it displaces goes into the bag. A player may send it between battles, outside a match.
     * @param {Requests['hero.equip']} fields
     */
    heroEquip(fields: Requests["hero.equip"]): Promise<import("../generated/protocol.js").HeroEquipReply>;
    /**
     * Puts a worn item in the bag. A player may send it between battles, outside a match.
     * @param {Requests['hero.unequip']} fields
     */
    heroUnequip(fields: Requests["hero.unequip"]): Promise<import("../generated/protocol.js").HeroUnequipReply>;
    /**
     * Puts on the best gear in the bag, as the bots value it. A player may send it between battles, outside a match.
     * @param {Requests['hero.outfit']} [fields]
     */
    heroOutfit(fields?: Requests["hero.outfit"]): Promise<import("../generated/protocol.js").HeroOutfitReply>;
    /**
     * Lets the bot play a seat until this is turned off. For the sender's own seat, it covers the heroes that the sender commands too. A player may send it.
     * @param {Requests['hero.auto']} fields
     */
    heroAuto(fields: Requests["hero.auto"]): Promise<import("../generated/protocol.js").HeroAutoReply>;
    /**
     * Starts a battle. The host may send it between battles, outside a match, outside a journey, unless the room is paused.
     * @param {Requests['battle.start']} fields
     */
    battleStart(fields: Requests["battle.start"]): Promise<import("../generated/protocol.js").BattleStartReply>;
    /**
     * Makes the open hero's choice. Fields that the action has no use for are ignored. A player may send it during a battle, unless the room is paused.
     * @param {Requests['battle.act']} fields
     */
    battleAct(fields: Requests["battle.act"]): Promise<import("../generated/protocol.js").BattleActReply>;
    /**
     * Makes every hero flee, which is a defeat. The host may send it during a battle, unless the room is paused.
     * @param {Requests['battle.retreat']} [fields]
     */
    battleRetreat(fields?: Requests["battle.retreat"]): Promise<import("../generated/protocol.js").BattleRetreatReply>;
    /**
     * Under `serve --watch`, starts the current or last fight again on the newest pack, with the same seed and party. The host may send it outside a match.
     */
    battleRestart(): Promise<import("../generated/protocol.js").BattleRestartReply>;
    /**
     * Adds a Dice stack, on anyone's turn or between battles. A player may send it unless the room is paused.
     * @param {Requests['dice.roll']} [fields]
     */
    diceRoll(fields?: Requests["dice.roll"]): Promise<import("../generated/protocol.js").DiceRollReply>;
    /**
     * Gives Dice stacks to an ally. A player may send it unless the room is paused.
     * @param {Requests['dice.share']} fields
     */
    diceShare(fields: Requests["dice.share"]): Promise<import("../generated/protocol.js").DiceShareReply>;
    /**
     * Starts a journey. The host may send it between battles, outside a match, outside a journey, unless the room is paused.
     * @param {Requests['journey.start']} fields
     */
    journeyStart(fields: Requests["journey.start"]): Promise<import("../generated/protocol.js").JourneyStartReply>;
    /**
     * Votes on where to go. A vote can be changed until all are in. A player may send it unless the room is paused.
     * @param {Requests['journey.vote']} fields
     */
    journeyVote(fields: Requests["journey.vote"]): Promise<import("../generated/protocol.js").JourneyVoteReply>;
    /**
     * Ends the journey as a defeat. The host may send it between battles, unless the room is paused.
     * @param {Requests['journey.abandon']} [fields]
     */
    journeyAbandon(fields?: Requests["journey.abandon"]): Promise<import("../generated/protocol.js").JourneyAbandonReply>;
    /**
     * Shows everyone the coming fight. The host may send it.
     * @param {Requests['room.plan']} fields
     */
    roomPlan(fields: Requests["room.plan"]): Promise<import("../generated/protocol.js").RoomPlanReply>;
    /**
     * Seats a bot, which is named after its hero. The host may send it outside a match.
     * @param {Requests['room.addbot']} [fields]
     */
    roomAddbot(fields?: Requests["room.addbot"]): Promise<import("../generated/protocol.js").RoomAddbotReply>;
    /**
     * Removes a player or a spectator, or between battles a bot. The host may send it outside a match.
     * @param {Requests['room.kick']} fields
     */
    roomKick(fields: Requests["room.kick"]): Promise<import("../generated/protocol.js").RoomKickReply>;
    /**
     * Lifts all of the room's bans. The host may send it.
     */
    roomUnban(): Promise<import("../generated/protocol.js").RoomUnbanReply>;
    /**
     * Voids the token and key of a player who is away, and makes a new token to pass on to them. The host may send it outside a match.
     * @param {Requests['room.reseat']} fields
     */
    roomReseat(fields: Requests["room.reseat"]): Promise<import("../generated/protocol.js").RoomReseatReply>;
    /**
     * Refuses newcomers, spectators included. The host may send it.
     * @param {Requests['room.lock']} fields
     */
    roomLock(fields: Requests["room.lock"]): Promise<import("../generated/protocol.js").RoomLockReply>;
    /**
     * Lists the room for everyone, or stops listing it. The host may send it outside a match.
     * @param {Requests['room.public']} fields
     */
    roomPublic(fields: Requests["room.public"]): Promise<import("../generated/protocol.js").RoomPublicReply>;
    /**
     * Changes the language in which the server writes the room's sentences. The host may send it.
     * @param {Requests['room.language']} fields
     */
    roomLanguage(fields: Requests["room.language"]): Promise<import("../generated/protocol.js").RoomLanguageReply>;
    /**
     * Stops the room's clock and its play. Only the host may do so, unless the host is away. A player may send it.
     * @param {Requests['room.pause']} fields
     */
    roomPause(fields: Requests["room.pause"]): Promise<import("../generated/protocol.js").RoomPauseReply>;
    /**
     * Makes an online player the host. The host may name anyone, and the owner may name itself. From the room's `claimat` on, any player may name itself. A player may send it.
     * @param {Requests['room.host']} fields
     */
    roomHost(fields: Requests["room.host"]): Promise<import("../generated/protocol.js").RoomHostReply>;
    /**
     * Sets up the party as a match does. Any player or spectator in a room may send it in test mode, between battles, outside a match.
     * @param {Requests['test.party']} fields
     */
    testParty(fields: Requests["test.party"]): Promise<import("../generated/protocol.js").TestPartyReply>;
    /**
     * Moves a manual clock, and fires each timer on the way. Any player or spectator in a room may send it in test mode.
     * @param {Requests['test.advance']} fields
     */
    testAdvance(fields: Requests["test.advance"]): Promise<import("../generated/protocol.js").TestAdvanceReply>;
}
import type { Requests } from '../generated/protocol.js';
import type { Replies } from '../generated/protocol.js';
