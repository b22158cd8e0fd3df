#include "tests/rules/random_hook.h"

#include "common/combat/script/verbs.h"

enum { MOST_DEPTH = 3 };

static int draw(play *play, uint32_t count)
{
    return verb_roll(play, &(dice_expression){true, 1, (int16_t)count, -1});
}

static pack_index draw_entry(play *play, pack_kind kind)
{
    return (pack_index)draw(play, play->pack->counts[kind]);
}

static void do_something(play *play)
{
    int target = draw(play, play->battle->participant_count), verb = draw(play, 14);
    const effect_def *effect = &play->pack->effects[draw(play, play->pack->effect_count)];
    if (verb == 0)
        verb_cast(play, draw_entry(play, PACK_SPELLS), draw(play, 2) ? target : NOBODY);
    else if (verb == 1)
        verb_attack(play, draw(play, 2) ? target : NOBODY);
    else if (verb == 2)
        verb_summon(play, draw_entry(play, PACK_CREATURES));
    else if (verb == 3)
        verb_transform(play, target, draw_entry(play, PACK_CREATURES));
    else if (verb == 4)
        verb_loot(play, draw_entry(play, PACK_ITEMS));
    else if (verb == 5 && !draw(play, 4))
        verb_flee(play, target);
    else if (verb == 6)
        verb_say(play, "Hé!", 4);
    else if (verb == 7)
        memory_set(participant_at(play, target), (span){"abcdefghijkl", (size_t)draw(play, 12)},
                   draw(play, 4) - 1);
    else if (effect->list == LIST_NONE)
        verb_effect(play, target, effect);
}

static bool run_at_random(combat_hook *hook, play *play, hook_call *call)
{
    static int depth;
    (void)hook;
    if (call->kind == HOOK_USABLE || call->kind == HOOK_RETARGET) {
        uint32_t whim = play->battle->actions + (uint32_t)call->holder;
        call->refused = whim % 3 == 0;
        call->answer = (int)(whim % play->battle->participant_count);
        return whim % 7;
    }
    hook_before_change(play, call);
    depth++;
    for (int deeds = depth < MOST_DEPTH ? draw(play, 3) : 0; deeds > 0; deeds--)
        do_something(play);
    depth--;
    call->chose = draw(play, 2);
    call->choice.kind = draw(play, 3) ? INPUT_SPELL : INPUT_ATTACK;
    call->choice.entry = draw_entry(play, PACK_SPELLS);
    call->choice.target = draw(play, play->battle->participant_count + 1U) - 1;
    return draw(play, 6);
}

void add_format_2_at_random(pack *pack, combat_rng *rng)
{
    static uint16_t hooks[2];
    static combat_hook hook = {run_at_random, hooks};
    hooks[0] = (uint16_t)rng_below(rng, 1 << HOOK_KIND_COUNT);
    hooks[1] = (uint16_t)rng_below(rng, 1 << HOOK_KIND_COUNT);
    pack->hook = &hook;
    pack->teamwork.enabled = true;
    for (int size = 0; size < PACK_SMALL_PARTIES; size++)
        pack->party_scale[size] = (fight_scale){
            (milli)rng_below(rng, 1200), (milli)rng_below(rng, 2000), (milli)rng_below(rng, 2000)};
    for (uint32_t at = 0; at < pack->counts[PACK_SPELLS]; at++) {
        ((spell_def *)pack->spells)[at].script = (uint16_t)rng_below(rng, 3);
        ((spell_def *)pack->spells)[at].cooldown = (int32_t)rng_below(rng, 3);
    }
    for (uint32_t at = 0; at < pack->counts[PACK_ITEMS]; at++)
        ((item_def *)pack->items)[at].script = (uint16_t)rng_below(rng, 3);
    for (uint32_t at = 0; at < pack->counts[PACK_CREATURES]; at++)
        ((creature_def *)pack->creatures)[at].script = (uint16_t)rng_below(rng, 3);
    for (uint32_t at = 0; at < pack->counts[PACK_PROPERTIES]; at++)
        ((property_def *)pack->properties)[at].script = (uint16_t)rng_below(rng, 3);
}
