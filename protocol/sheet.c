#include "protocol/sheet.h"

#include <stdio.h>

#include "common/combat/choice/cost.h"
#include "common/combat/effect/attack.h"
#include "common/combat/effect/hits.h"
#include "common/combat/party.h"
#include "common/combat/party/spellbook.h"
#include "common/combat/turn/opening.h"
#include "common/text/json_write.h"
#include "protocol/dump_parts.h"

/* Of one description and of all, so that the longest sheet fits a message. */
enum { SHEET_DESCRIPTION_CHARACTERS = 200, SHEET_ALL_CHARACTERS = 6400 };

/* With all hits landing and each die on this face, or its highest; without crits or defenses. */
static int32_t damage_with_face(const part *part, int32_t face)
{
    const dice_expression *dice = &part->def.amount.dice;
    int64_t rolled = greater(0, dice->count * lesser(face, dice->sides) + dice->bonus);
    return saturate(part->times * (rolled + greater(0, part_bonus_per_hit(part))) +
                    part_extra(part));
}

static void write_part(buffer *out, const pack *pack, const attack_def *attack, const part *part)
{
    json_object(out, NULL);
    json_string(out, "name", attack->name);
    json_word(out, "element", element_name(pack, part->def.element));
    json_int(out, "low", damage_with_face(part, 1));
    json_int(out, "high", damage_with_face(part, INT32_MAX));
    json_end_object(out);
}

/* An entry for each part of each attack, and one for a part's secondary damage. What a
 * formula deals depends on the target, so it has none. */
static void write_attacks(buffer *out, const battle *battle, participant who)
{
    const pack *pack = battle->pack;
    exchange alone = exchange_expected(battle, &who, &who);
    /* Also those that it could not afford at first. */
    who.stamina = who.values.max_stamina;
    attack_choices choices;
    attack_list_choices(pack, &who, &choices);
    json_list(out, "attacks");
    for (int at = 0; at < choices.count && pack->rules.attack == PACK_NONE; at++) {
        const attack_def *attack = &choices.attacks[at];
        for (int which = 0; which < 2 && choices.weights[at]; which++) {
            if (!attack->parts[which].amount.dice.given)
                continue;
            part part = part_of_attack(&alone, choices.weapon, attack, which);
            write_part(out, pack, attack, &part);
            if (part.def.secondary_dice.given && part.def.secondary_element != ELEMENT_NONE)
                write_part(out, pack, attack,
                           &(struct part){.def = {.amount.dice = part.def.secondary_dice,
                                                  .element = part.def.secondary_element},
                                          .times = part.times});
        }
    }
    json_end_list(out);
}

static void write_spells(buffer *out, const language *language, const battle *battle,
                         const participant *who)
{
    spellbook book = spellbook_of(battle, who);
    size_t max_characters =
        (size_t)lesser(SHEET_DESCRIPTION_CHARACTERS, SHEET_ALL_CHARACTERS / greater(1, book.count));
    json_list(out, "spells");
    for (int at = 0; at < book.count; at++) {
        const spell_def *spell = spellbook_learned(&book, at);
        if (!spell)
            continue;
        json_object(out, NULL);
        json_string(out, "name", spell->name);
        write_description(out, spell->description, max_characters);
        write_worded_cost(out, language, cost_in_hp(who, spell), cost_in_sp(battle, who, spell),
                          spell->stamina_cost);
        json_int(out, "level", spellbook_entry(&book, at).level);
        json_bool(out, "passive", spell->passive);
        json_end_object(out);
    }
    json_end_list(out);
}

combat_result dump_sheet(buffer *out, const sheet_view *view, combat_events *scratch)
{
    const party *party = view->party;
    int seat = view->seat;
    const pack *pack = party->pack;
    if (seat < 0 || seat >= PARTY_SEATS || party->heroes[seat].creature == PACK_NONE)
        return COMBAT_NO_SUCH_HERO;
    struct party dressed = *party;
    if (view->item != PACK_NONE) {
        dressed.bag = (bag){1, {{view->item, 1}}};
        combat_result refusal = party_equip(&dressed, seat, view->item);
        if (refusal)
            return refusal;
    }
    battle battle;
    opening_preview(&battle, &dressed, view->boons, scratch);
    int index = combat_find_seat(&battle, seat);
    seat_names names = {0};
    snprintf(names.of[seat], sizeof names.of[seat], "%s", view->name);

    json_object(out, "sheet");
    write_participant_members(out, &battle, &names, index, view->now_ms, &full_detail);
    write_equipment(out, pack, dressed.heroes[seat].equipment);
    write_attacks(out, &battle, battle.participants[index]);
    write_spells(out, view->language, &battle, &battle.participants[index]);
    json_end_object(out);
    return COMBAT_OK;
}
