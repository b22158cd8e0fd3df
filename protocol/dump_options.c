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

static void write_cost(buffer *out, const combat_option *option)
{
    json_begin_string(out, "cost");
    size_t start = out->length;
    add_cost(out, start, option->hp_cost, " HP");
    add_cost(out, start, option->sp_cost, " SP");
    add_cost(out, start, option->stamina_cost, " stamina");
    json_end_string(out);
}

static void write_label(buffer *out, const pack *pack, const combat_option *option,
                        const dump_detail *detail)
{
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
    } else {
        json_word(out, "name", "Pass");
        json_word(out, "description", "Do nothing this turn.");
    }
}

void write_options(buffer *out, const battle *battle, const dump_detail *detail)
{
    combat_option_list options;
    combat_options(battle, &options);
    json_list(out, "options");
    int items = 0;
    for (const combat_option *option = options.list; option < options.list + options.count;
         option++) {
        if (option->kind == INPUT_ITEM && ++items > detail->items)
            continue;
        json_object(out, NULL);
        json_word(out, "action", input_words[option->kind]);
        json_int(out, "spellindex", option->spell_index);
        write_label(out, battle->pack, option, detail);
        write_cost(out, option);
        json_word(out, "scope", target_scope_name(option->scope));
        json_word(out, "element", element_name(option->element));
        write_participant_set(out, "targets", option->targets);
        json_word(out, "blocked", error_name(error_of_combat(option->blocked)));
        json_end_object(out);
    }
    json_end_list(out);
}
