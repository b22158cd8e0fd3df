/* pack.json. Each layer's file is read over the values so far, and the bundle states them all. */
#include "common/content/loader.h"
#include "common/text/json_write.h"

enum { MAX_STACKS = 1000, MAX_MS = 3600000, DEFAULT_MAX_ROUNDS = 200 };

static const dice_rules default_dice = {
    .rolls_per_turn = -1,
    .tiers = {{1000, 50, 500}, {1500, 60, 300}, {1500, 60, 300}, {1500, 60, 300}},
    .chain_crit = 25 * MILLI,
    .chain_ms = 3000,
    .seven_every = 7,
    .max_sevens = 10,
    .seven_bonus = 10 * MILLI,
    .sure_crit_stacks = 30,
    .max_shared_stacks = 20,
    .overflow_per_stack = 2 * MILLI,
};

static const field tier_fields[] = {
    {"critPerStack", PERCENT, AT(dice_tier, crit_per_stack)},
    {"maxStacks", WHOLE(0, MAX_STACKS), AT(dice_tier, max_stacks)},
    {"cooldownMs", WHOLE(1, MAX_MS), AT(dice_tier, cooldown_ms)},
};
static const field_table tier_table = {"tier", FIELDS(tier_fields)};

static const field dice_fields[] = {
    {"rollsPerTurn", WHOLE(-1, 10000), AT(dice_rules, rolls_per_turn)},
    {"tiers", RECORD(tier_table), .shape = SHAPE_PLACES, .most = PACK_DICE_TIERS,
     AT(dice_rules, tiers[0])},
    {"chainCrit", DECIMAL(0, 1000), AT(dice_rules, chain_crit)},
    {"chainMs", WHOLE(0, MAX_MS), AT(dice_rules, chain_ms)},
    {"sevenEvery", WHOLE(1, MAX_STACKS), AT(dice_rules, seven_every)},
    {"maxSevens", WHOLE(0, MAX_STACKS), AT(dice_rules, max_sevens)},
    {"sevenBonus", DECIMAL(0, 1000), AT(dice_rules, seven_bonus)},
    {"sureCritStacks", WHOLE(1, 10 * MAX_STACKS), AT(dice_rules, sure_crit_stacks)},
    {"maxSharedStacks", WHOLE(0, MAX_STACKS), AT(dice_rules, max_shared_stacks)},
    {"overflowPerStack", PERCENT, AT(dice_rules, overflow_per_stack)},
};
static const field_table dice_table = {"diceRules", FIELDS(dice_fields)};

static const field settings_fields[] = {
    {"format", WHOLE(1, PACK_FORMAT)},
    {"name", .type = VALUE_NAME, AT(pack, name)},
    {"description", .type = VALUE_DESCRIPTION},
    {"maxRounds", WHOLE(1, 10000), AT(pack, max_rounds)},
    {"overloads", REFERENCE(PACK_PROPERTIES), MAP_BY(element_choices), AT(pack, overloads[0])},
    {"dice", RECORD(dice_table), AT(pack, dice)},
};
const field_table settings_table = {"settings", FIELDS(settings_fields)};

static void write_numbers(buffer *out, const char *key, const field_table *table, const char *from)
{
    json_object(out, key);
    for (const field *field = table->fields; field < table->fields + table->count; field++) {
        const char *slot = from + field->offset;
        if (field->type != VALUE_RECORD) {
            int64_t number = *(const int32_t *)slot;
            json_milli(out, field->key, field->type == VALUE_DECIMAL ? number : number * MILLI);
            continue;
        }
        json_list(out, field->key);
        for (size_t i = 0; i < field->most; i++)
            write_numbers(out, NULL, field->table, slot + i * field->size);
        json_end_list(out);
    }
    json_end_object(out);
}

static void write_settings(const loader *loader, buffer *out, const pack *pack)
{
    json_object(out, NULL);
    json_int(out, "format", PACK_FORMAT);
    json_string(out, "name", pack->name);
    json_int(out, "maxRounds", pack->max_rounds);
    json_object(out, "overloads");
    for (int i = 0; i < ELEMENT_COUNT; i++)
        if (pack->overloads[i] != PACK_NONE)
            json_string(out, element_choices.names[i],
                        live_entry(&loader->shelves[PACK_PROPERTIES], pack->overloads[i])->name);
    json_end_object(out);
    write_numbers(out, "dice", &dice_table, (const char *)&pack->dice);
}

void read_settings(loader *loader)
{
    pack *pack = &loader->storage->pack;
    pack->name = "Unnamed";
    pack->max_rounds = DEFAULT_MAX_ROUNDS;
    pack->dice = default_dice;
    for (int i = 0; i < ELEMENT_COUNT; i++)
        pack->overloads[i] = PACK_NONE;
    for (size_t i = 0; i < entry_count(&loader->settings); i++) {
        const entry *file = entry_at(&loader->settings, i);
        enter_entry(loader, file);
        read_record(loader, &settings_table, file->source, pack);
    }
    write_settings(loader, &loader->storage->bundle, pack);
}
