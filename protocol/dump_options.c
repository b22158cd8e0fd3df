#include "common/combat/choice/teamwork.h"
#include "common/combat/party/creature.h"
#include "common/text/alloc.h"
#include "common/text/json_write.h"
#include "common/text/utf8.h"
#include "protocol/dump_parts.h"
#include "protocol/error.h"
#include "protocol/words.h"

void write_description(buffer *out, const char *description, size_t max_characters)
{
    size_t length = strlen(description);
    if (length > max_characters)
        length = utf8_prefix(description, max_characters);
    json_begin_string(out, "description");
    json_add_escaped(out, description, length);
    json_end_string(out);
}

static void add_cost(buffer *out, size_t start, const language *language, const char *text,
                     int32_t amount)
{
    if (!amount)
        return;
    if (out->length > start)
        buffer_add_text(out, ", ");
    const char *stamina = translate(language, "Stamina");
    const placeholder values[] = {
        {"count", NULL, amount},
        {"Stamina", strcmp(stamina, "Stamina") == 0 ? "stamina" : stamina, 0}};
    add_sentence(out, language, text, values, COUNT_OF(values));
}

void write_worded_cost(buffer *out, const language *language, int32_t hp, int32_t sp,
                       int32_t stamina)
{
    size_t start = json_begin_plain_text(out, "cost");
    add_cost(out, start, language, TEXT("{count} {HP}"), hp);
    add_cost(out, start, language, TEXT("{count} {SP}"), sp);
    add_cost(out, start, language, TEXT("{count} {Stamina}"), stamina);
    json_end_plain_text(out, start);
}

/* Clients translate the name, as they do a spell's. */
static void write_own_label(buffer *out, const language *language, const char *name,
                            const char *sentence, placeholder value)
{
    json_word(out, "name", name);
    size_t description = json_begin_plain_text(out, "description");
    add_sentence(out, language, sentence, &value, value.name ? 1 : 0);
    json_end_plain_text(out, description);
}

/* The part of an option that does not depend on its targets. */
typedef struct label_source {
    pack_source in;
    const language *language;
    size_t description_characters;
    int64_t figure; /* that its description names: a baton's bonus, or an all-out attack's damage */
    input_kind kind;
    int32_t spell_index, hp_cost, sp_cost, stamina_cost, item_count;
    target_scope scope;
    element element;
    pack_index entry;
} label_source;

static pack_index spell_behind(const pack *pack, const label_source *option)
{
    if (option->kind == INPUT_SPELL)
        return option->entry;
    if (option->kind == INPUT_ATTACK)
        return pack->rules.attack;
    return option->kind == INPUT_GUARD ? pack->rules.guard : PACK_NONE;
}

static void write_percent_label(buffer *out, const language *language, const char *name,
                                const char *sentence, int64_t thousandths)
{
    buffer percent = {0};
    buffer_add_milli(&percent, thousandths);
    write_own_label(out, language, name, sentence,
                    (placeholder){"percent", buffer_text(&percent), 0});
    buffer_free(&percent);
}

static void write_name_and_description(buffer *out, const label_source *option)
{
    const pack *pack = option->in.pack;
    const language *language = option->language;
    pack_index spell = spell_behind(pack, option);
    if (spell != PACK_NONE) {
        json_string(out, "name", pack->spells[spell].name);
        write_description(out, pack->spells[spell].description, option->description_characters);
    } else if (option->kind == INPUT_ITEM) {
        json_string(out, "name", pack->items[option->entry].name);
        write_description(out, pack->items[option->entry].description,
                          option->description_characters);
        json_string(out, "item", pack->items[option->entry].name);
        json_int(out, "count", option->item_count);
    } else if (option->kind == INPUT_ATTACK && option->entry != PACK_NONE) {
        write_own_label(
            out, language, TEXT("Attack"), TEXT("Strike one foe with your {weapon}."),
            (placeholder){"weapon", translate(language, pack->items[option->entry].name), 0});
    } else if (option->kind == INPUT_ATTACK) {
        write_own_label(out, language, TEXT("Attack"), TEXT("Strike one foe."), (placeholder){0});
    } else if (option->kind == INPUT_PASS) {
        write_own_label(out, language, TEXT("Pass"), TEXT("Do nothing this turn."),
                        (placeholder){0});
    } else if (option->kind == INPUT_GUARD && !pack->rules.knockdown) {
        write_percent_label(out, language, TEXT("Guard"),
                            TEXT("Take {percent} % damage until your next turn."),
                            (int64_t)pack->teamwork.guard_factor * 100);
    } else if (option->kind == INPUT_GUARD) {
        write_percent_label(out, language, TEXT("Guard"),
                            TEXT("Take {percent} % damage and no knockdown until your next turn."),
                            (int64_t)pack->teamwork.guard_factor * 100);
    } else if (option->kind == INPUT_BATON) {
        write_percent_label(
            out, language, TEXT("Baton"),
            TEXT("Hand your once more to an ally, for +{percent} % damage and healing."),
            option->figure);
    } else {
        write_own_label(
            out, language, TEXT("All-out attack"),
            TEXT("With every foe down, all strike each of them for {damage}. The foes get up."),
            (placeholder){"damage", NULL, option->figure});
    }
}

static void write_label(buffer *out, const void *bytes)
{
    const label_source *option = bytes;
    json_word(out, "action", input_words[option->kind]);
    json_int(out, "spellindex", option->spell_index);
    write_name_and_description(out, option);
    write_worded_cost(out, option->language, option->hp_cost, option->sp_cost,
                      option->stamina_cost);
    json_word(out, "scope", target_scope_name(option->scope));
    json_word(out, "element", element_name(option->in.pack, option->element));
}

static int64_t figure_of(const battle *battle, input_kind kind)
{
    if (kind == INPUT_BATON)
        return (int64_t)baton_bonus_of(battle->pack, &battle->participants[battle->open]) +
               battle->pack->teamwork.baton_bonus;
    return kind == INPUT_ALL_OUT ? teamwork_all_out_damage(battle) : 0;
}

static void add_label(buffer *out, const battle *battle, const language *language,
                      const combat_option *option, const dump_detail *detail)
{
    MEMO_SOURCE(label_source, source);
    source.in = source_of_pack(battle->pack);
    source.language = language;
    source.description_characters = detail->description_characters;
    source.figure = figure_of(battle, option->kind);
    source.kind = option->kind;
    source.spell_index = option->spell_index;
    source.hp_cost = option->hp_cost;
    source.sp_cost = option->sp_cost;
    source.stamina_cost = option->stamina_cost;
    source.item_count = option->item_count;
    source.scope = option->scope;
    source.element = option->element;
    source.entry = option->entry;
    memo_write(detail->memo, out, write_label, &source, sizeof source);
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
                              const language *language, const combat_option_list *options,
                              const dump_detail *detail)
{
    json_list(out, key);
    int items = 0;
    for (const combat_option *option = options->list; option < options->list + options->count;
         option++) {
        if (option->kind == INPUT_ITEM && ++items > detail->items)
            continue;
        json_object(out, NULL);
        add_label(out, battle, language, option, detail);
        write_participant_set(out, "targets", option->targets);
        json_word(out, "blocked", error_name(error_of_combat(option->blocked)));
        json_int(out, "readyin", option->ready_in);
        write_prospects(out, option);
        json_end_object(out);
    }
    json_end_list(out);
}

void write_all_options(buffer *out, const battle *battle, const language *language,
                       const dump_detail *detail)
{
    combat_option_list options;
    combat_options(battle, &options);
    write_option_list(out, "options", battle, language, &options, detail);
    combat_team_options(battle, &options);
    write_option_list(out, "teamoptions", battle, language, &options, detail);
}

void write_no_options(buffer *out)
{
    json_list(out, "options");
    json_end_list(out);
    json_list(out, "teamoptions");
    json_end_list(out);
}
