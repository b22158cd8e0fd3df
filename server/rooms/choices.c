/* Players' requests as inputs to the core: names become indices here. */
#include "common/combat/party.h"
#include "common/combat/party/spellbook.h"
#include "common/text/utf8.h"
#include "server/rooms/clock.h"
#include "server/rooms/play.h"
#include "server/rooms/spending.h"

/* An index that no participant or spell has. */
enum { UNKNOWN = INT16_MAX };

verdict start_battle(room *room, session *session)
{
    const request *request = &session->request;
    battle_setup setup = {.powerlevel = request->enemy_count ? -1 : request->powerlevel,
                          .enemy_count = request->enemy_count};
    for (int i = 0; i < request->enemy_count; i++) {
        setup.enemies[i] = pack_find(room->state.party.pack, PACK_CREATURES, request->enemies[i]);
        if (setup.enemies[i] == PACK_NONE)
            return refuse_with(session, ERROR_NO_SUCH_ENCOUNTER,
                               "One of the enemies is not a creature of the pack.");
    }
    error_code error = spending_check(session, BUDGET_BATTLES);
    if (!error)
        error = error_of_combat(play_start(room, &setup));
    if (error)
        return refused(error);
    spending_add(session, BUDGET_BATTLES);
    spending_name_payer(room, session);
    return changed();
}

static bool is_named(const room *room, int index, const char *name, bool exactly)
{
    buffer *own = &room->hub->message;
    own->length = 0;
    add_participant_name(own, &room->state.battle, &room->state.names, index);
    return exactly ? strcmp(buffer_text(own), name) == 0 : name_equals(buffer_text(own), name);
}

/* A player may bear a foe's name, so each participant of the name is tried until one will do. */
static error_code play_at_target(room *room, const request *request, combat_input *input)
{
    for (int exactly = 1; request->target_name && exactly >= 0; exactly--) {
        for (input->target = 0; input->target < room->state.battle.participant_count;
             input->target++) {
            if (!is_named(room, input->target, request->target_name, exactly))
                continue;
            combat_result result = play_input(room, input);
            if (result != COMBAT_BAD_TARGET)
                return error_of_combat(result);
        }
    }
    input->target = request->target_name ? UNKNOWN : request->target_index;
    return error_of_combat(play_input(room, input));
}

static int32_t find_spell(const battle *battle, const request *request)
{
    if (!request->spell_name || request->spell_index >= 0)
        return request->spell_index;
    spellbook book = spellbook_of(battle, &battle->participants[battle->open]);
    int place = spellbook_find(&book, pack_find(battle->pack, PACK_SPELLS, request->spell_name));
    return place < 0 ? UNKNOWN : place;
}

verdict act(room *room, session *session)
{
    const request *request = &session->request;
    const battle *battle = &room->state.battle;
    if (request->has_turn && request->turn != room_turn(room))
        return refused(ERROR_STALE_TURN);
    if (!battle->waiting || battle->participants[battle->open].seat != session->seat)
        return refused(ERROR_NOT_YOUR_TURN);
    if (spending_take_play(room, session))
        return refused(ERROR_RATE_LIMITED);
    combat_input input = {.kind = request->action, .actor = battle->open};
    if (input.kind == INPUT_AI) {
        input = play_tactician(room);
        return changed_unless(error_of_combat(play_input(room, &input)));
    }
    if (input.kind == INPUT_SPELL)
        input.spell_index = find_spell(battle, request);
    if (input.kind == INPUT_ITEM) {
        input.item = pack_find(battle->pack, PACK_ITEMS, request->item);
        if (input.item == PACK_NONE)
            return refused(ERROR_NO_SUCH_ITEM);
    }
    return changed_unless(play_at_target(room, request, &input));
}

verdict retreat(room *room, session *session)
{
    (void)session;
    combat_input input = {.kind = INPUT_RETREAT, .actor = NOBODY, .target = NOBODY};
    return changed_unless(error_of_combat(play_input(room, &input)));
}

static error_code play_dice(room *room, session *session, input_kind kind)
{
    const battle *battle = &room->state.battle;
    combat_input input = {.kind = kind,
                          .actor = combat_find_seat(battle, session->seat),
                          .target = NOBODY,
                          .stacks = session->request.stacks};
    if (input.actor == NOBODY || battle->participants[input.actor].out)
        return session_explain(session, ERROR_WRONG_PHASE, "Your hero is out of this battle.");
    if (spending_take_play(room, session))
        return ERROR_RATE_LIMITED;
    return kind == INPUT_DICE_SHARE ? play_at_target(room, &session->request, &input)
                                    : error_of_combat(play_input(room, &input));
}

verdict take_dice_roll(room *room, session *session)
{
    room_state *state = &room->state;
    if (room_is_fighting(room))
        return changed_unless(play_dice(room, session, INPUT_DICE_ROLL));
    return changed_unless(
        error_of_combat(party_roll_dice(&state->party, session->seat, state->clock_ms)));
}

/* By number, by name, or as the only other one. */
static int find_ally_seat(const room_state *state, const session *session)
{
    const char *name = session->request.target_name;
    if (session->request.target_index != NOBODY)
        return session->request.target_index;
    int found = NOBODY, matches = 0;
    for (int seat = 0; seat < PARTY_SEATS; seat++) {
        if (seat != session->seat && state->seats[seat].holder != SEAT_FREE &&
            (!name || name_equals(state->seats[seat].name, name))) {
            found = seat;
            matches++;
        }
    }
    return matches == 1 ? found : NOBODY;
}

verdict take_dice_share(room *room, session *session)
{
    room_state *state = &room->state;
    const request *request = &session->request;
    if (room_is_fighting(room))
        return changed_unless(play_dice(room, session, INPUT_DICE_SHARE));
    return changed_unless(error_of_combat(party_share_dice(&state->party, session->seat,
                                                           find_ally_seat(state, session),
                                                           request->stacks, state->clock_ms)));
}

/* Goes only as far as the next timer; the request comes back with the time that is left. */
verdict advance_clock(room *room, session *session)
{
    if (!room->state.manual_clock)
        return refuse_with(session, ERROR_BAD_REQUEST,
                           "The room's \"clock\" must be \"manual\" to be advanced.");
    int64_t until_timer_ms = clock_until_next_timer(room), *left_ms = &session->request.ms;
    int64_t step_ms = until_timer_ms < *left_ms ? until_timer_ms : *left_ms;
    clock_pass(room, step_ms);
    *left_ms -= step_ms;
    return changed();
}
