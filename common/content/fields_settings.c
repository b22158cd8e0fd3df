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

static const teamwork_rules default_teamwork = {
    .guard_factor = MILLI / 2,
    .baton_bonus = 25 * MILLI,
    .all_out_base = 10,
    .all_out_per_level = 4,
    .all_out_bonus = 15 * MILLI,
};

static const field teamwork_fields[] = {
    {"guardMultiplier", DECIMAL(0, 1), AT(teamwork_rules, guard_factor)},
    {"batonBonus", DECIMAL(0, 1000), AT(teamwork_rules, baton_bonus)},
    {"allOutDamage", AMOUNT, AT(teamwork_rules, all_out_base)},
    {"allOutPerLevel", WHOLE(0, 1000), AT(teamwork_rules, all_out_per_level)},
    {"allOutBonus", DECIMAL(0, 1000), AT(teamwork_rules, all_out_bonus)},
};
static const field_table teamwork_table = {"teamwork", FIELDS(teamwork_fields), .is_switch = true};

static const party_scale_setting default_party_scale = {
    .sizes = {{500, 400, 450}, {750, 600, 650}, {MILLI, 750, 800}},
};

static const field fight_scale_fields[] = {
    {"foes", DECIMAL(0, 1), AT(fight_scale, foes)},
    {"foeHp", DECIMAL(0, 10), AT(fight_scale, hp)},
    {"foeDamage", DECIMAL(0, 10), AT(fight_scale, damage)},
};
static const field_table fight_scale_table = {"fightScale", FIELDS(fight_scale_fields)};

static const field party_scale_fields[] = {
    {"solo", RECORD(fight_scale_table), AT(party_scale_setting, sizes[0])},
    {"pair", RECORD(fight_scale_table), AT(party_scale_setting, sizes[1])},
    {"trio", RECORD(fight_scale_table), AT(party_scale_setting, sizes[2])},
};
static const field_table party_scale_table = {"partyScale", FIELDS(party_scale_fields),
                                              .is_switch = true};

/* They are read into the pack's storage, which starts with the pack. */
static const field settings_fields[] = {
    {"format", WHOLE(1, PACK_FORMAT)},
    {"name", .type = VALUE_NAME, AT(pack, name)},
    {"description", .type = VALUE_DESCRIPTION},
    {"title", .type = VALUE_DESCRIPTION, AT(pack, looks.title)},
    {"tagline", .type = VALUE_DESCRIPTION, AT(pack, looks.tagline)},
    {"logo", .type = VALUE_PICTURE, AT(pack, looks.logo)},
    {"icon", .type = VALUE_PICTURE, AT(pack, looks.icon)},
    {"titleBackdrop", .type = VALUE_PICTURE, AT(pack, looks.title_backdrop)},
    {"theme", .type = VALUE_COLOR, MAP_BY(theme_choices), AT(pack, looks.theme[0])},
    {"language", .type = VALUE_LANGUAGE, AT(pack, looks.language)},
    {"maxRounds", WHOLE(1, 10000), AT(pack, max_rounds)},
    {"rules", .type = VALUE_RULES, .table = &rules_table},
    {"overloads", REFERENCE(PACK_PROPERTIES), MAP_BY(element_choices), AT(pack, overloads[0])},
    {"dice", RECORD(dice_table), AT(pack, dice)},
    {"teamwork", RECORD(teamwork_table), AT(pack, teamwork)},
    {"partyScale", RECORD(party_scale_table), AT(pack_storage, party_scale)},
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
        if (field->shape == SHAPE_ONE) {
            write_numbers(out, field->key, field->table, slot);
            continue;
        }
        json_list(out, field->key);
        for (size_t i = 0; i < field->most; i++)
            write_numbers(out, NULL, field->table, slot + i * field->size);
        json_end_list(out);
    }
    json_end_object(out);
}

void write_teamwork(buffer *out, const pack *pack)
{
    if (pack->teamwork.enabled)
        write_numbers(out, "teamwork", &teamwork_table, (const char *)&pack->teamwork);
    else
        json_bool(out, "teamwork", false);
}

static void write_settings(const loader *loader, buffer *out, const pack *pack)
{
    json_object(out, NULL);
    json_int(out, "format", loader->format);
    json_string(out, "name", pack->name);
    write_looks(out, &pack->looks);
    json_int(out, "maxRounds", pack->max_rounds);
    json_object(out, "overloads");
    for (int i = 0; i < PACK_MAX_ELEMENTS; i++)
        if (pack->overloads[i] != PACK_NONE)
            json_string(out, choices_in(loader, &element_choices)->names[i],
                        entry_name(loader, PACK_PROPERTIES, pack->overloads[i]));
    json_end_object(out);
    write_numbers(out, "dice", &dice_table, (const char *)&pack->dice);
    if (loader->given_rules)
        json_raw(out, "rules", loader->rules_json.data, loader->rules_json.length - strlen(","));
    if (pack->teamwork.enabled)
        write_teamwork(out, pack);
    if (loader->storage->party_scale.enabled)
        write_numbers(out, "partyScale", &party_scale_table,
                      (const char *)&loader->storage->party_scale);
}

void read_settings(loader *loader)
{
    pack *pack = &loader->storage->pack;
    party_scale_setting *party_scale = &loader->storage->party_scale;
    loader->is_replaced = false;
    pack->name = "Unnamed";
    pack->max_rounds = DEFAULT_MAX_ROUNDS;
    pack->dice = default_dice;
    pack->teamwork = default_teamwork;
    *party_scale = default_party_scale;
    for (int i = 0; i < PACK_MAX_ELEMENTS; i++)
        pack->overloads[i] = PACK_NONE;
    for (size_t i = 0; i < entry_count(&loader->settings); i++) {
        const entry *file = entry_at(&loader->settings, i);
        enter_entry(loader, file);
        read_record(loader, &settings_table, file->source, loader->storage);
    }
    for (int i = 0; i < PACK_SMALL_PARTIES; i++)
        pack->party_scale[i] =
            party_scale->enabled ? party_scale->sizes[i] : (fight_scale){MILLI, MILLI, MILLI};
    settle_looks(&pack->looks);
    write_settings(loader, &loader->storage->bundle, pack);
}
