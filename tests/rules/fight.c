#include "tests/rules/fight.h"

#include "common/content/load.h"
#include "common/text/buffer.h"

fight_state fight;

static int32_t scripted[64];
static roll_script pending = {.rolls = scripted};
static buffer shown;

void script(const int32_t *rolls, size_t count)
{
    assert_in_range(count, 1, COUNT_OF(scripted));
    memcpy(scripted, rolls, count * sizeof *rolls);
    pending.count = count;
}

static void check_rolls(void)
{
    roll_script done = pending;
    pending = (roll_script){.rolls = scripted};
    if (done.failed || done.used != done.count)
        fail_msg("%zu of %zu rolls used, %s; shown: %s", done.used, done.count,
                 done.failed ? "and one was missing or out of range" : "none missing", story());
}

static const char *name_of(int index)
{
    return index == NOBODY ? "nobody"
                           : fight.pack->creatures[fight.battle.participants[index].creature].name;
}

static void tell_damage(const combat_event *event)
{
    buffer_add_format(&shown, "%s %+d%s%s%s%s%s%s", name_of(event->target), -event->amount,
                      event->attribute == ATTRIBUTE_SP   ? " SP"
                      : event->attribute == ATTRIBUTE_HP ? ""
                                                         : " stamina",
                      event->weak ? " weak" : "", event->down ? " down" : "",
                      event->repelled ? " repelled" : "", event->drained ? " drained" : "",
                      event->secondary ? " secondary" : "");
}

static void tell(const combat_event *event)
{
    static const char *const changes[] = {"gains", "loses", "is cured of"};
    static const char *const verbs[EVENT_KIND_COUNT] = {
        [EVENT_MISS] = "is missed",      [EVENT_OVERLOAD] = "overloads",
        [EVENT_ONCE_MORE] = "once more", [EVENT_GET_UP] = "gets up",
        [EVENT_SKIP] = "skips",          [EVENT_PASS] = "passes",
        [EVENT_ELIMINATED] = "falls",    [EVENT_FLED] = "flees",
        [EVENT_REVIVED] = "revives",     [EVENT_GUARD] = "guards",
        [EVENT_BATON] = "has the baton", [EVENT_ALL_OUT] = "goes all out",
        [EVENT_SAY] = "speaks",          [EVENT_SUMMONED] = "arrives",
        [EVENT_TRANSFORMED] = "changes", [EVENT_FIZZLE] = "fizzles",
        [EVENT_LOOT] = "loots"};
    if (event->kind == EVENT_PASS && fight.battle.participants[event->target].seat == NOBODY)
        return;
    if (shown.length)
        buffer_add_text(&shown, event->opens_shot ? " | " : ", ");
    if (event->kind == EVENT_DAMAGE)
        tell_damage(event);
    else if (event->kind == EVENT_STATUS)
        buffer_add_format(&shown, "%s %s %s", name_of(event->target), changes[event->change],
                          event_source_name(fight.pack, event->status));
    else if (event->kind == EVENT_DICE)
        buffer_add_format(&shown, "%s stacks %d", name_of(event->target), event->amount);
    else
        buffer_add_format(&shown, "%s %s", name_of(event->target), verbs[event->kind]);
}

const char *story(void)
{
    return buffer_text(&shown);
}

combat_result submit(combat_input input)
{
    input.now_ms = fight.now_ms;
    return combat_apply(&fight.battle, &input, &fight.events);
}

static const char *play_on(combat_result result)
{
    assert_int_equal(result, COMBAT_OK);
    shown.length = 0;
    for (;;) {
        for (uint32_t at = 0; at < fight.events.count; at++)
            tell(&fight.events.list[at]);
        if (fight.battle.waiting || fight.battle.outcome != OUTCOME_NONE)
            break;
        assert_int_equal(submit((combat_input){.kind = INPUT_CONTINUE}), COMBAT_OK);
    }
    check_rolls();
    return story();
}

void fight_prepare(const fight_plan *plan)
{
    pack_free(fight.pack);
    fight.pack = NULL;
    fight.pack = pack_from_plan(plan);
    fight.now_ms = 0;
    fight.events.script = plan->unscripted ? NULL : &pending;
    fight.setup = (battle_setup){0};
    party_init(&fight.party, fight.pack);
    for (uint32_t creature = 0; creature < fight.pack->counts[PACK_CREATURES]; creature++)
        if (!fight.pack->creatures[creature].playable)
            fight.setup.enemies[fight.setup.enemy_count++] = (pack_index)creature;
    for (int seat = 0; seat < fight.pack->heroes.count; seat++)
        party_pick(&fight.party, seat, fight.pack->heroes.entries[seat]);
}

void start(void)
{
    fight.setup.now_ms = fight.now_ms;
    play_on(combat_start(&fight.battle, &fight.party, &fight.setup, &fight.events));
}

void rematch(void)
{
    combat_settle(&fight.battle, &fight.party);
    fight.setup.seed[0]++;
    start();
}

int index_of(const char *name)
{
    for (int index = 0; name && index < fight.battle.participant_count; index++)
        if (strcmp(name_of(index), name) == 0)
            return index;
    assert_null(name);
    return NOBODY;
}

participant *who(const char *name)
{
    return &fight.battle.participants[index_of(name)];
}

pack_index item_named(const char *name)
{
    return pack_find(fight.pack, PACK_ITEMS, name);
}

const char *act(combat_input input, const char *target)
{
    input.actor = (int)fight.battle.open;
    input.target = index_of(target);
    return play_on(submit(input));
}

const char *cast(const char *spell, const char *target)
{
    const creature_def *caster =
        &fight.pack->creatures[fight.battle.participants[fight.battle.open].creature];
    int at = 0;
    while (at < caster->spell_count &&
           caster->spells[at].spell != pack_find(fight.pack, PACK_SPELLS, spell))
        at++;
    return act((combat_input){.kind = INPUT_SPELL, .spell_index = at}, target);
}

const char *attack(const char *target)
{
    return act((combat_input){.kind = INPUT_ATTACK}, target);
}

const char *use(const char *item, const char *target)
{
    return act((combat_input){.kind = INPUT_ITEM, .item = item_named(item)}, target);
}

const char *pass(void)
{
    return act((combat_input){.kind = INPUT_PASS}, NULL);
}

const char *think(bool stands_in)
{
    return act((combat_input){.kind = INPUT_AI, .ai = AI_TACTICIAN, .stands_in = stands_in}, NULL);
}

const combat_option *option_for(const char *spell)
{
    static combat_option_list options;
    combat_options(&fight.battle, &options);
    const combat_option *option = options.list;
    while (spell && (option->kind != INPUT_SPELL ||
                     option->entry != pack_find(fight.pack, PACK_SPELLS, spell)))
        assert_true(++option < options.list + options.count);
    return option;
}

const combat_event *first_event(event_kind kind)
{
    uint32_t at = 0;
    while (at < fight.events.count && fight.events.list[at].kind != kind)
        at++;
    assert_true(at < fight.events.count);
    return &fight.events.list[at];
}
