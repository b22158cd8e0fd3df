/* Players' choices as inputs to the core: names become indices here. */

#include "common/combat/party.h"
#include "common/combat/party/spellbook.h"
#include "common/text/utf8.h"
#include "server/rooms/requests/named.h"
#include "server/rooms/runtime/fight.h"
#include "server/rooms/runtime/spending.h"

/* An index that no participant or spell has. */
enum { UNKNOWN = INT16_MAX };

static bool is_named(const room *room, int index, const char *name, bool exactly)
{
    buffer *own = &room->hub->message;
    own->length = 0;
    add_participant_name(own, &room->state.battle, &room->state.names, index);
    return exactly ? strcmp(buffer_text(own), name) == 0 : name_equals(buffer_text(own), name);
}

/* A player may bear a foe's name, so each participant of the name is tried until one will do. */
static verdict play_at_target(room *room, request_target target, combat_input *input)
{
    for (int exactly = 1; target.name && exactly >= 0; exactly--) {
        for (input->target = 0; input->target < room->state.battle.participant_count;
             input->target++) {
            if (!is_named(room, input->target, target.name, exactly))
                continue;
            combat_result result = fight_input(room, input);
            if (result != COMBAT_BAD_TARGET)
                return changed_unless(error_of_combat(result));
        }
    }
    input->target = target.name ? UNKNOWN : target.index;
    return changed_unless(error_of_combat(fight_input(room, input)));
}

static int32_t find_spell(const battle *battle, const battle_act_request *request)
{
    if (!request->spellname || request->spellindex >= 0)
        return request->spellindex;
    spellbook book = spellbook_of(battle, &battle->participants[battle->open]);
    int place = spellbook_find(&book, pack_find(battle->pack, PACK_SPELLS, request->spellname));
    return place < 0 ? UNKNOWN : place;
}

static bool is_turn_of(const room_state *state, int player, int seat)
{
    return state->battle.waiting && state_player_of(state, state_open_seat(state)) == player &&
           (seat == NOBODY || seat == state_open_seat(state));
}

static verdict act(room *room, session *session)
{
    const battle_act_request *request = &session->request.as.battle_act;
    const battle *battle = &room->state.battle;
    if (request->has_turn && request->turn != state_turn(&room->state))
        return refused(ERROR_STALE_TURN);
    if (!is_turn_of(&room->state, session->seat, request->seat))
        return refused(ERROR_NOT_YOUR_TURN);
    if (spending_take_play(room, session))
        return refused(ERROR_RATE_LIMITED);
    combat_input input = {.kind = request->action, .actor = battle->open};
    if (input.kind == INPUT_AI) {
        input = fight_tactician(room);
        return changed_unless(error_of_combat(fight_input(room, &input)));
    }
    if (input.kind == INPUT_SPELL)
        input.spell_index = find_spell(battle, request);
    if (input.kind == INPUT_ITEM) {
        input.item = pack_find(battle->pack, PACK_ITEMS, request->item);
        if (input.item == PACK_NONE)
            return refused(ERROR_NO_SUCH_ITEM);
    }
    return play_at_target(room, request->targetindex, &input);
}

const route battle_act_route = {.change = act};

static verdict play_dice(room *room, session *session, int seat, combat_input input,
                         request_target target)
{
    const battle *battle = &room->state.battle;
    input.actor = combat_find_seat(battle, seat);
    if (input.actor == NOBODY || battle->participants[input.actor].out)
        return refuse_with(session, ERROR_WRONG_PHASE, "Your hero is out of this battle.");
    if (spending_take_play(room, session))
        return refused(ERROR_RATE_LIMITED);
    return play_at_target(room, target, &input);
}

static verdict take_roll(room *room, session *session)
{
    room_state *state = &room->state;
    int seat = named_seat(session, session->request.as.dice_roll.seat);
    error_code error = check_plays(room, session, seat);
    if (error)
        return refused(error);
    if (state_is_fighting(state))
        return play_dice(room, session, seat, (combat_input){.kind = INPUT_DICE_ROLL},
                         (request_target){.index = NOBODY});
    return changed_unless(error_of_combat(party_roll_dice(&state->party, seat, state->clock_ms)));
}

const route dice_roll_route = {.change = take_roll};

/* By number, by name, or as the only other one. */
static int find_ally_seat(const room_state *state, int giver, request_target target)
{
    if (target.index != NOBODY)
        return target.index;
    int found = NOBODY, matches = 0;
    for (int seat = 0; seat < PARTY_SEATS; seat++) {
        if (seat != giver && state->seats[seat].holder != SEAT_FREE &&
            (!target.name || name_equals(state->seats[seat].name, target.name))) {
            found = seat;
            matches++;
        }
    }
    return matches == 1 ? found : NOBODY;
}

static verdict take_share(room *room, session *session)
{
    room_state *state = &room->state;
    const dice_share_request *request = &session->request.as.dice_share;
    int seat = named_seat(session, request->seat);
    error_code error = check_plays(room, session, seat);
    if (error)
        return refused(error);
    if (state_is_fighting(state))
        return play_dice(room, session, seat,
                         (combat_input){.kind = INPUT_DICE_SHARE, .stacks = request->stacks},
                         request->targetindex);
    int ally = find_ally_seat(state, seat, request->targetindex);
    return changed_unless(error_of_combat(
        party_share_dice(&state->party, seat, ally, request->stacks, state->clock_ms)));
}

const route dice_share_route = {.change = take_share};
