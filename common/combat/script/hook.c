#include "common/combat/script/hook.h"

#include "common/combat/turn/sides.h"

static const char *const trace_labels[HOOK_KIND_COUNT] = {
    [HOOK_ACTIVATE] = "its script runs activate",
    [HOOK_CHOOSE] = "its script runs choose",
    [HOOK_ONSTART] = "its script runs onstart",
    [HOOK_ONTURN] = "its script runs onturn",
    [HOOK_ONDAMAGED] = "its script runs ondamaged",
    [HOOK_ONELIMINATED] = "its script runs oneliminated",
    [HOOK_RETARGET] = "its script runs retarget",
    [HOOK_ONHURT] = "its script runs onhurt",
};

static uint16_t script_of(const pack *pack, event_source owner)
{
    switch (owner.kind) {
    case SOURCE_SPELL:
        return pack->spells[owner.index].script;
    case SOURCE_ITEM:
        return pack->items[owner.index].script;
    case SOURCE_PROPERTY:
        return pack->properties[owner.index].script;
    default:
        return pack->creatures[owner.index].script;
    }
}

void hook_before_change(const play *play, hook_call *call)
{
    if (!call->before || call->trial || call->has_changed)
        return;
    battle_copy(call->before, play->battle);
    call->has_changed = true;
}

bool hook_run(play *play, event_source owner, hook_call *call)
{
    call->script = script_of(play->pack, owner) - 1U;
    call->trial = play->trial;
    call->answer = NOBODY;
    call->starved = meter_is_spent(&play->events->script_work);
    call->work = 0;
    struct play inner = *play;
    inner.actor = call->holder;
    inner.source = owner;
    TRACE(&inner, trace_labels[call->kind], 0);

    uint32_t first_event = play->events->count;
    battle before;
    call->before = &before;
    call->has_changed = false;
    bool succeeded = play->pack->hook->run(play->pack->hook, &inner, call) && !call->starved;
    call->before = NULL;
    uint64_t shown = play->events->count - first_event;
    play->events->script_work.spent += WORK_OF_A_CALL + call->work + shown * WORK_OF_AN_EVENT;
    if (succeeded && shown <= HOOK_MAX_EVENTS) {
        play->used_some = inner.used_some;
        if (call->kind == HOOK_ACTIVATE)
            play->knocked_down = inner.knocked_down;
        return true;
    }
    if (call->has_changed)
        battle_copy(play->battle, &before);
    play->events->count = first_event;
    inner.actor = call->holder;
    inner.source = owner;
    show_alone(&inner, EVENT_FIZZLE, call->holder);
    return false;
}

void hook_find_owners(const pack *pack, const participant *who, hook_kind kind, hook_owners *owners)
{
    owners->count = 0;
    if (!who->values.has_script)
        return;
    if (hook_exists(pack, pack->creatures[who->creature].script, kind))
        owners->list[owners->count++] = (event_source){SOURCE_CREATURE, who->creature};
    for (int at = 0; at < who->property_count; at++) {
        pack_index property = who->properties[at].property;
        if (hook_exists(pack, pack->properties[property].script, kind))
            owners->list[owners->count++] = (event_source){SOURCE_PROPERTY, property};
    }
}

bool hook_run_all(play *play, const hook_call *call)
{
    const participant *who = participant_at(play, call->holder);
    hook_owners owners;
    hook_find_owners(play->pack, who, call->kind, &owners);
    for (int at = 0; at < owners.count && who->out == OUT_NOT; at++) {
        hook_call own = *call;
        hook_run(play, owners.list[at], &own);
    }
    return owners.count;
}

bool hook_allows(const battle *battle, int caster, uint16_t script, script_meter *meter)
{
    const pack *pack = battle->pack;
    if (!hook_exists(pack, script, HOOK_USABLE))
        return true;
    if (meter_is_spent(meter))
        return false;
    play asking = {
        .battle = (struct battle *)battle, .pack = pack, .actor = caster, .target = NOBODY};
    hook_call call = {.kind = HOOK_USABLE, .script = script - 1U, .holder = caster};
    bool answered = pack->hook->run(pack->hook, &asking, &call);
    meter->spent += WORK_OF_A_CALL + call.work;
    return !answered || !call.refused;
}

int hook_retarget(play *play, int target)
{
    participant_set side = opponents_of(play->battle, play->actor);
    if (!play->pack->hook || !has_bit(side, target))
        return target;
    FOR_EACH_IN (holder, side) {
        hook_owners owners;
        hook_find_owners(play->pack, participant_at(play, holder), HOOK_RETARGET, &owners);
        for (int at = 0; at < owners.count; at++) {
            hook_call call = {
                .kind = HOOK_RETARGET, .holder = holder, .other = play->actor, .target = target};
            if (hook_run(play, owners.list[at], &call) && call.answer != NOBODY &&
                call.answer != target && has_bit(side, call.answer) &&
                participant_at(play, call.answer)->hp > 0)
                return call.answer;
        }
    }
    return target;
}
