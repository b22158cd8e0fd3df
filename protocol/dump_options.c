#include "common/combat/choice/teamwork.h"
#include "common/combat/party/creature.h"
#include "common/text/json_write.h"
#include "common/text/utf8.h"
#include "protocol/dump_parts.h"
#include "protocol/error.h"
#include "protocol/words.h"

void write_description(buffer *out, const char *description, const dump_detail *detail)
{
    size_t length = strlen(description);
    if (length > detail->description_characters)
        length = utf8_prefix(description, detail->description_characters);
    json_begin_string(out, "description");
    json_add_escaped(out, description, length);
    json_end_string(out);
}

static void add_cost(buffer *out, size_t start, int32_t amount, const char *unit)
{
    if (!amount)
        return;
    if (out->length > start)
        buffer_add_text(out, ", ");
    buffer_add_int(out, amount);
    buffer_add_text(out, unit);
}

void write_cost(buffer *out, int32_t hp, int32_t sp, int32_t stamina)
{
    json_begin_string(out, "cost");
    size_t start = out->length;
    add_cost(out, start, hp, " HP");
    add_cost(out, start, sp, " SP");
    add_cost(out, start, stamina, " stamina");
    json_end_string(out);
}

static void write_team_label(buffer *out, const battle *battle, input_kind kind)
{
    const teamwork_rules *rules = &battle->pack->teamwork;
    json_word(out, "name",
              kind == INPUT_GUARD   ? "Guard"
              : kind == INPUT_BATON ? "Baton"
                                    : "All-out attack");
    json_begin_string(out, "description");
    if (kind == INPUT_GUARD) {
        buffer_add_text(out, "Take ");
        buffer_add_milli(out, (int64_t)rules->guard_factor * 100);
        buffer_add_text(out, " % damage and no knockdown until your next turn.");
    } else if (kind == INPUT_BATON) {
        buffer_add_text(out, "Hand your once more to an ally, for +");
        buffer_add_milli(
            out, (int64_t)baton_bonus_of(battle->pack, &battle->participants[battle->open]) +
                     rules->baton_bonus);
        buffer_add_text(out, " % damage and healing.");
    } else {
        buffer_add_text(out, "With every foe down, all strike each of them for ");
        buffer_add_int(out, teamwork_all_out_damage(battle));
        buffer_add_text(out, ". The foes get up.");
    }
    json_end_string(out);
}

static void write_label(buffer *out, const battle *battle, const combat_option *option,
                        const dump_detail *detail)
{
    const pack *pack = battle->pack;
    if (option->kind == INPUT_SPELL) {
        json_string(out, "name", pack->spells[option->entry].name);
        write_description(out, pack->spells[option->entry].description, detail);
    } else if (option->kind == INPUT_ITEM) {
        json_string(out, "name", pack->items[option->entry].name);
        write_description(out, pack->items[option->entry].description, detail);
        json_string(out, "item", pack->items[option->entry].name);
        json_int(out, "count", option->item_count);
    } else if (option->kind == INPUT_ATTACK) {
        json_word(out, "name", "Attack");
        size_t description = json_begin_plain_text(out, "description");
        buffer_add_text(out, "Strike one foe");
        if (option->entry != PACK_NONE) {
            buffer_add_text(out, " with your ");
            buffer_add_text(out, pack->items[option->entry].name);
        }
        buffer_add_char(out, '.');
        json_end_plain_text(out, description);
    } else if (option->kind == INPUT_PASS) {
        json_word(out, "name", "Pass");
        json_word(out, "description", "Do nothing this turn.");
    } else {
        write_team_label(out, battle, option->kind);
    }
}

static void write_prospects(buffer *out, const combat_option *option)
{
    write_participant_set(out, "knockdowns", option->knockdowns);
    write_participant_set(out, "wasted", option->wasted);
    if (!option->wasted)
        return;
    json_list(out, "wastedwhy");
    FOR_EACH_IN (target, option->wasted)
        json_word(out, NULL, waste_words[option->wastes[target]]);
    json_end_list(out);
}

static void write_option_list(buffer *out, const char *key, const battle *battle,
                              const combat_option_list *options, const dump_detail *detail)
{
    json_list(out, key);
    int items = 0;
    for (const combat_option *option = options->list; option < options->list + options->count;
         option++) {
        if (option->kind == INPUT_ITEM && ++items > detail->items)
            continue;
        json_object(out, NULL);
        json_word(out, "action", input_words[option->kind]);
        json_int(out, "spellindex", option->spell_index);
        write_label(out, battle, option, detail);
        write_cost(out, option->hp_cost, option->sp_cost, option->stamina_cost);
        json_word(out, "scope", target_scope_name(option->scope));
        json_word(out, "element", element_name(option->element));
        write_participant_set(out, "targets", option->targets);
        json_word(out, "blocked", error_name(error_of_combat(option->blocked)));
        json_int(out, "readyin", option->ready_in);
        write_prospects(out, option);
        json_end_object(out);
    }
    json_end_list(out);
}

void write_options(buffer *out, const battle *battle, const dump_detail *detail)
{
    combat_option_list options;
    combat_options(battle, &options);
    write_option_list(out, "options", battle, &options, detail);
}

void write_team_options(buffer *out, const battle *battle, const dump_detail *detail)
{
    combat_option_list options;
    combat_team_options(battle, &options);
    write_option_list(out, "teamoptions", battle, &options, detail);
}

void write_no_options(buffer *out)
{
    buffer_add_text(out, "\"options\":[],\"teamoptions\":[],");
}
