/* What a replay holds. record.h has the shared parts.
 *
 * setup:  the seed's 32 bytes, now_ms, powerlevel, enemy_count, the enemies, optional encounter,
 *         the count of boons, the boons, foe_hp, foe_damage, reward_bonus
 * input:  kind, now_ms, and if it has an actor: actor, target, a detail. The detail is the spell's
 *         index, the item, the stacks, people x 8 + ai x 2 + stands_in, or else 0
 * events: count, then for each: kind, FLAG_ flags, caster, target, source, element or -1, amount,
 * left, for a status, a transformation or loot: the status as a source, change if FLAG_FORMS:
 * caster_form, target_form if FLAG_REPORT: attempts, hits, crits, dodged, blocked, resisted,
 * stacks, stat_bonus, multiplier, raw, after_crit, extra for EVENT_SAY: text source: kind, index */
#include "common/combat/save/record.h"

#include "common/combat/party/spellbook.h"

enum {
    FLAG_OPENS_SHOT = 1,
    FLAG_OPENS_ACTION = 2,
    FLAG_REPORT = 4,
    FLAG_WEAK = 8,
    FLAG_DOWN = 16,
    FLAG_SP = 32,
    FLAG_REPELLED = 64,
    FLAG_DRAINED = 128,
    FLAG_SECONDARY = 256,
    FLAG_DUAL = 512,
    FLAG_FORMS = 1024,
    FLAG_STAMINA = 2048,
    EVENT_FLAGS = 4095
};
enum { V1_SETUP_HAS_BLOCKS = 16, V1_ELEMENT_NONE = 12 };

void save_setup(buffer *out, const battle_setup *setup)
{
    buffer_add(out, setup->seed, sizeof setup->seed);
    binary_put_int(out, clamp(setup->now_ms, 0, COMBAT_MAX_TIME_MS));
    binary_put_int(out, setup->powerlevel);
    binary_put_int(out, setup->enemy_count);
    for (int at = 0; at < setup->enemy_count; at++)
        binary_put_int(out, setup->enemies[at]);
    binary_put_int(out, setup->has_encounter ? setup->encounter : -1);
    binary_put_int(out, setup->boons.count);
    for (int at = 0; at < setup->boons.count; at++)
        binary_put_int(out, setup->boons.properties[at]);
    binary_put_int(out, setup->foe_hp);
    binary_put_int(out, setup->foe_damage);
    binary_put_int(out, setup->reward_bonus);
}

void record_get_boons(binary_reader *in, const pack *pack, battle_setup *setup)
{
    setup->boons.count = (uint8_t)record_get(in, 0, COMBAT_MAX_BOONS);
    for (int at = 0; at < setup->boons.count; at++)
        setup->boons.properties[at] = record_get_index(in, pack, PACK_PROPERTIES);
}

void record_get_difficulty(binary_reader *in, battle_setup *setup)
{
    setup->foe_hp = record_get(in, INT32_MIN, INT32_MAX);
    setup->foe_damage = record_get(in, INT32_MIN, INT32_MAX);
    setup->reward_bonus = record_get(in, INT32_MIN, INT32_MAX);
}

bool restore_setup_of(binary_reader *in, int version, const pack *pack, battle_setup *setup)
{
    if (!record_knows_version(in, version))
        return false;
    memset(setup, 0, sizeof *setup);
    binary_get_bytes(in, setup->seed, sizeof setup->seed);
    setup->now_ms = binary_get_int(in, 0, COMBAT_MAX_TIME_MS);
    setup->powerlevel = record_get(in, INT32_MIN, INT32_MAX);
    int32_t count = record_get(in, 0, UINT8_MAX);
    bool has_blocks = version == 1 && count >= V1_SETUP_HAS_BLOCKS;
    setup->enemy_count = (uint8_t)(count - has_blocks * V1_SETUP_HAS_BLOCKS);
    if (!record_require(in, setup->enemy_count <= PACK_MAX_ENEMIES))
        return false;
    for (int at = 0; at < setup->enemy_count; at++)
        setup->enemies[at] = record_get_index(in, pack, PACK_CREATURES);
    if (has_blocks)
        version_1_get_setup(in, pack, setup);
    if (version > 1) {
        setup->encounter = record_get_optional(in, pack, PACK_ENCOUNTERS);
        setup->has_encounter = setup->encounter != PACK_NONE;
        record_get_boons(in, pack, setup);
        record_get_difficulty(in, setup);
    }
    return !in->failed;
}

static int32_t detail_of(const combat_input *input)
{
    switch (input->kind) {
    case INPUT_SPELL:
        return input->spell_index;
    case INPUT_ITEM:
        return input->item;
    case INPUT_DICE_SHARE:
        return input->stacks;
    case INPUT_AI:
        return (input->people & PARTY_ALL_SEATS) * 8 +
               (input->ai <= AI_BEGINNER ? (int)input->ai : 0) * 2 + input->stands_in;
    default:
        return 0;
    }
}

void save_input(buffer *out, const combat_input *input)
{
    binary_put_int(out, input->kind);
    binary_put_int(out, clamp(input->now_ms, 0, COMBAT_MAX_TIME_MS));
    if (!input_has_actor(input->kind))
        return;
    binary_put_int(out, input->actor);
    binary_put_int(out, input->target);
    binary_put_int(out, detail_of(input));
}

static void get_detail(binary_reader *in, const battle *battle, combat_input *input)
{
    spellbook book = spellbook_of(battle, &battle->participants[input->actor]);
    if (input->kind == INPUT_SPELL) {
        input->spell_index = record_get(in, 0, book.count - 1);
    } else if (input->kind == INPUT_ITEM) {
        input->item = record_get_index(in, battle->pack, PACK_ITEMS);
    } else if (input->kind == INPUT_DICE_SHARE) {
        input->stacks = record_get(in, 1, COMBAT_MAX_AMOUNT);
    } else {
        int32_t packed = record_get(in, 0, input->kind == INPUT_AI ? PARTY_ALL_SEATS * 8 + 7 : 0);
        input->people = (uint8_t)(packed / 8);
        input->ai = (ai_kind)(packed % 8 / 2);
        record_require(in, input->ai <= AI_BEGINNER);
        input->stands_in = packed % 2;
    }
}

bool restore_input_of(binary_reader *in, int version, const battle *battle, combat_input *input)
{
    if (!record_knows_version(in, version))
        return false;
    *input =
        (combat_input){.actor = NOBODY, .target = NOBODY, .spell_index = -1, .item = PACK_NONE};
    input->kind = (input_kind)record_get(in, 0, INPUT_KIND_COUNT - 1);
    input->now_ms = binary_get_int(in, 0, COMBAT_MAX_TIME_MS);
    if (!input_has_actor(input->kind))
        return !in->failed;
    input->actor = record_get(in, 0, battle->participant_count - 1);
    /* A choice that needs no target accepts any number there. */
    int32_t target = record_get(in, INT32_MIN, INT32_MAX);
    if (target >= 0 && target < battle->participant_count)
        input->target = target;
    if (!in->failed)
        get_detail(in, battle, input);
    return !in->failed;
}

static char *put_source(char *at, event_source source)
{
    return binary_format_int(binary_format_int(at, source.kind), source.index);
}

static char *put_report(char *at, const attack_report *report)
{
    const int32_t numbers[] = {report->attempts, report->hits,       report->crits,
                               report->dodged,   report->blocked,    report->resisted,
                               report->stacks,   report->stat_bonus, report->multiplier,
                               report->raw,      report->after_crit, report->extra};
    for (size_t place = 0; place < sizeof numbers / sizeof *numbers; place++)
        at = binary_format_int(at, numbers[place]);
    return at;
}

static int flags_of_event(const combat_event *event)
{
    return event->opens_shot * FLAG_OPENS_SHOT | event->opens_action * FLAG_OPENS_ACTION |
           event->has_report * FLAG_REPORT | event->weak * FLAG_WEAK | event->down * FLAG_DOWN |
           (event->attribute == ATTRIBUTE_SP) * FLAG_SP |
           (event->attribute == ATTRIBUTE_STAMINA) * FLAG_STAMINA |
           event->repelled * FLAG_REPELLED | event->drained * FLAG_DRAINED |
           event->secondary * FLAG_SECONDARY | event->report.dual * FLAG_DUAL |
           (event->caster_form || event->target_form) * FLAG_FORMS;
}

static bool names_a_status(event_kind kind)
{
    return kind == EVENT_STATUS || kind == EVENT_TRANSFORMED || kind == EVENT_LOOT;
}

void save_events(buffer *out, const combat_events *events)
{
    enum { EVENT_NUMBERS = 9 + 3 + 2 + 12 };
    binary_put_int(out, events->count);
    for (uint32_t place = 0; place < events->count; place++) {
        const combat_event *event = &events->list[place];
        char *at = binary_format_int(record_begin(out, EVENT_NUMBERS), event->kind);
        at = binary_format_int(at, flags_of_event(event));
        at = binary_format_int(at, event->caster);
        at = binary_format_int(at, event->target);
        at = put_source(at, event->source);
        at = binary_format_int(at, event->element == ELEMENT_NONE ? -1 : event->element);
        at = binary_format_int(at, event->amount);
        at = binary_format_int(at, event->left);
        if (names_a_status(event->kind))
            at = binary_format_int(put_source(at, event->status), event->change);
        if (event->caster_form || event->target_form)
            at = binary_format_int(binary_format_int(at, event->caster_form), event->target_form);
        if (event->has_report)
            at = put_report(at, &event->report);
        record_end(out, at);
        if (event->kind == EVENT_SAY)
            binary_put_text(out, event->text);
    }
}

static event_source get_source(binary_reader *in, const pack *pack)
{
    event_source source = {.kind = (source_kind)record_get(in, 0, SOURCE_KIND_COUNT - 1)};
    source.index =
        (uint32_t)binary_get_int(in, 0, (int64_t)event_source_count(pack, source.kind) - 1);
    if (source.kind == SOURCE_STATUS && !in->failed)
        record_require(in, pack->effects[source.index].list != LIST_NONE);
    return source;
}

static int32_t get_amount(binary_reader *in)
{
    return record_get(in, -COMBAT_MAX_AMOUNT, COMBAT_MAX_AMOUNT);
}

static void get_report(binary_reader *in, attack_report *report)
{
    uint8_t *const counts[] = {&report->attempts, &report->hits,    &report->crits,
                               &report->dodged,   &report->blocked, &report->resisted};
    for (size_t place = 0; place < sizeof counts / sizeof *counts; place++)
        *counts[place] = (uint8_t)record_get(in, 0, PACK_MAX_TIMES);
    report->stacks = get_amount(in);
    report->stat_bonus = get_amount(in);
    report->multiplier = record_get(in, 0, INT32_MAX);
    report->raw = get_amount(in);
    report->after_crit = get_amount(in);
    report->extra = get_amount(in);
}

static element get_element(binary_reader *in, int version, const pack *pack)
{
    int32_t none = version == 1 ? V1_ELEMENT_NONE : -1;
    int32_t stored = record_get(in, -1, (int32_t)greater(none, pack->rules.element_count - 1));
    record_require(in, stored == none || (stored >= 0 && stored < pack->rules.element_count));
    return stored == none || in->failed ? ELEMENT_NONE : stored;
}

static void get_event(binary_reader *in, int version, const battle *battle, combat_event *event)
{
    event_kind kind = (event_kind)record_get(in, 0, EVENT_KIND_COUNT - 1);
    int32_t flags = record_get(in, 0, EVENT_FLAGS);
    *event = (combat_event){.kind = kind,
                            .opens_shot = flags & FLAG_OPENS_SHOT,
                            .opens_action = flags & FLAG_OPENS_ACTION,
                            .attribute = flags & FLAG_SP        ? ATTRIBUTE_SP
                                         : flags & FLAG_STAMINA ? ATTRIBUTE_STAMINA
                                                                : ATTRIBUTE_HP,
                            .weak = flags & FLAG_WEAK,
                            .down = flags & FLAG_DOWN,
                            .repelled = flags & FLAG_REPELLED,
                            .drained = flags & FLAG_DRAINED,
                            .secondary = flags & FLAG_SECONDARY,
                            .has_report = flags & FLAG_REPORT,
                            .report.dual = flags & FLAG_DUAL};
    int32_t last = battle->participant_count - 1;
    event->caster = (int8_t)record_get(in, NOBODY, last);
    event->target = (int8_t)record_get(in, kind == EVENT_MISS ? NOBODY : 0, last);
    event->source = get_source(in, battle->pack);
    event->element = get_element(in, version, battle->pack);
    event->amount = get_amount(in);
    event->left = record_get(in, 0, COMBAT_MAX_AMOUNT);
    if (names_a_status(kind)) {
        event->status = get_source(in, battle->pack);
        event->change = (status_change)record_get(in, STATUS_APPLIED, STATUS_CURED);
    }
    if (flags & FLAG_FORMS) {
        int32_t forms = (int32_t)battle->pack->counts[PACK_CREATURES];
        event->caster_form = (uint16_t)record_get(in, 0, forms);
        event->target_form = (uint16_t)record_get(in, 0, forms);
    }
    if (event->has_report)
        get_report(in, &event->report);
    if (kind == EVENT_SAY)
        binary_get_text(in, event->text, sizeof event->text);
}

bool restore_events_of(binary_reader *in, int version, const battle *battle, combat_events *events)
{
    record_knows_version(in, version);
    uint32_t count = (uint32_t)record_get(in, 0, COMBAT_MAX_EVENTS);
    for (uint32_t place = 0; place < count && !in->failed; place++)
        get_event(in, version, battle, &events->list[place]);
    record_require(in, !count || in->failed || events->list[0].opens_shot);
    events->count = in->failed ? 0 : count;
    return !in->failed;
}
