/* Single values: numbers, words, text and references. */
#include "common/content/loader.h"
#include "common/content/numbers.h"
#include "common/text/json_write.h"
#include "common/text/utf8.h"

void store_number(void *slot, size_t size, int64_t number)
{
    if (size == sizeof(uint8_t))
        *(uint8_t *)slot = (uint8_t)number;
    else if (size == sizeof(uint16_t))
        *(uint16_t *)slot = (uint16_t)number;
    else if (size >= sizeof(uint32_t)) /* a quantity starts with its number */
        *(uint32_t *)slot = (uint32_t)number;
}

static char lower_letter(char letter)
{
    return (char)(letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter);
}

bool is_word(const char *folded, const char *known)
{
    for (; *known; known++)
        if (*known != '_' && lower_letter(*known) != *folded++)
            return false;
    return !*folded;
}

const char *fold_key(loader *loader, const char *key)
{
    /* Nearly every key is plain ASCII, which needs no decoding. Every start-up comes here. */
    loader->key.length = 0;
    char *at = buffer_reserve(&loader->key, strlen(key));
    for (; *key && (unsigned char)*key < 0x80; key++)
        if (*key != ' ' && *key != '_' && *key != '-')
            *at++ = lower_letter(*key);
    loader->key.length = (size_t)(at - loader->key.data);
    name_fold(&loader->key, key);
    return buffer_text(&loader->key);
}

const choices *choices_in(const loader *loader, const choices *from)
{
    return from->of_pack ? &loader->storage->words[from->of_pack].choices : from;
}

int find_choice(loader *loader, const choices *from, const char *text)
{
    const char *folded = fold_key(loader, text);
    from = choices_in(loader, from);
    for (size_t i = 0; i < from->count; i++)
        if (from->folded ? strcmp(folded, from->folded[i]) == 0 : is_word(folded, from->names[i]))
            return (int)i;
    for (const choice_alias *alias = from->aliases; alias && alias->name; alias++)
        if (is_word(folded, alias->name))
            return alias->value;
    return -1;
}

hint suggest_choice(loader *loader, const choices *from, const char *text)
{
    from = choices_in(loader, from);
    suggestion search = suggestion_begin(text, &loader->suggestion_budget);
    for (size_t i = 0; i < from->count; i++)
        suggestion_offer(&search, from->names[i]);
    for (const choice_alias *alias = from->aliases; alias && alias->name; alias++)
        suggestion_offer(&search, alias->name);
    return suggestion_end(&search);
}

const char *trim_name(loader *loader, const char *text)
{
    text += strspn(text, " ");
    size_t length = strlen(text);
    while (length && text[length - 1] == ' ')
        length--;
    loader->text.length = 0;
    buffer_add(&loader->text, text, length);
    return buffer_text(&loader->text);
}

static void wrong_type(loader *loader, const node *value, const char *expected)
{
    diagnose_error(&loader->found, value, "expected %s, not %s", expected,
                   excerpt_of_value(value).text);
}

static bool has_digits(const node *value)
{
    return value->type == NODE_NUMBER || value->type == NODE_STRING;
}

static void read_number(loader *loader, const field *field, const node *value, void *slot)
{
    if (field->sees && read_quantity(loader, field, value, slot))
        return;
    bool is_own_stat = field->type == VALUE_STAT && loader->storage->pack.rules.has_own_stats;
    bool whole = field->type != VALUE_DECIMAL && !is_own_stat, turns = field->type == VALUE_TURNS;
    int32_t min = is_own_stat ? -PACK_MAX_STAT : field->min,
            max = is_own_stat ? PACK_MAX_STAT : field->max;
    decimal number;
    if (!has_digits(value) || !decimal_parse(value->text, &number) ||
        (whole && !decimal_is_whole(number))) {
        wrong_type(loader, value, whole ? "a whole number" : "a number like 12 or 0.5");
        return;
    }
    int64_t thousandths = number.thousandths;
    bool in_range = thousandths >= (int64_t)min * MILLI && thousandths <= (int64_t)max * MILLI;
    if (!in_range && !(turns && thousandths == PACK_PERMANENT * MILLI)) {
        diagnose_error(&loader->found, value, "%s is out of range; expected %d to %d%s",
                       excerpt_of(value->text).text, min, max,
                       turns ? ", or -1 for the whole battle" : "");
        return;
    }
    store_number(slot, field->size,
                 whole && field->type != VALUE_STAT ? thousandths / MILLI : thousandths);
    if (thousandths || !field->drops_zero)
        json_milli(loader->out, NULL, thousandths);
}

static void read_bool(loader *loader, const node *value, bool *slot)
{
    static const char *const words[] = {"false", "true"};
    static const choices truth = {CHOICES(words)};
    int choice = value->text ? find_choice(loader, &truth, value->text) : -1;
    if (choice < 0) {
        wrong_type(loader, value, "true or false");
        return;
    }
    *slot = choice;
    json_bool(loader->out, NULL, choice);
}

static void read_dice(loader *loader, const node *value, dice_expression *slot)
{
    dice_verdict verdict =
        has_digits(value) ? dice_expression_parse(value->text, slot) : DICE_MALFORMED;
    if (verdict == DICE_MALFORMED)
        wrong_type(loader, value, "dice like \"2d6\", \"1d8+2\" or a whole number");
    else if (verdict == DICE_OUT_OF_RANGE)
        diagnose_error(&loader->found, value,
                       "%s is out of range; expected 1 to %d dice of 1 to %d sides, plus or minus "
                       "at most %d",
                       excerpt_of_value(value).text, DICE_MAX_COUNT, DICE_MAX_SIDES,
                       DICE_MAX_BONUS);
    /* Wrong dice still count as given, so that they are not also reported as missing. */
    slot->given = true;
    json_begin_string(loader->out, NULL);
    dice_expression_write(loader->out, *slot);
    json_end_string(loader->out);
}

static void report_choice(loader *loader, const choices *from, const node *value, bool is_error)
{
    buffer names = {0};
    for (size_t i = 0; i < from->count; i++)
        buffer_add_format(&names, "%s%s", i ? ", " : "", from->names[i]);
    hint closest = suggest_choice(loader, from, value->text ? value->text : "");
    if (!is_error)
        buffer_add_format(&names, ", so it counts as %s", from->names[from->count - 1]);
    (is_error ? diagnose_error : diagnose_warning)(&loader->found, value, "%s is not one of %s%s",
                                                   excerpt_of_value(value).text,
                                                   buffer_text(&names), closest.text);
    buffer_free(&names);
}

static void read_choice(loader *loader, const field *field, const node *value, void *slot)
{
    const choices *from = choices_in(loader, field->choices);
    int choice = value->type == NODE_STRING ? find_choice(loader, from, value->text) : -1;
    if (choice < 0 && field->type == VALUE_RANK && value->type == NODE_STRING) {
        report_choice(loader, from, value, false);
        choice = (int)from->count - 1;
    } else if (!from->count) {
        diagnose_error(&loader->found, value, "the pack's rules list none to choose from");
        return;
    } else if (choice < 0) {
        report_choice(loader, from, value, true);
        /* Any type will do, so that a weapon's attacks are not also reported as lacking one. */
        if (field->choices == &element_choices)
            store_number(slot, field->size, loader->storage->pack.rules.true_element);
        return;
    }
    store_number(slot, field->size, choice);
    json_string(loader->out, NULL, from->names[choice]);
}

static void read_reference(loader *loader, pack_kind kind, const node *value, pack_index *slot)
{
    *slot = resolve_reference(loader, kind, value);
    if (*slot != PACK_NONE)
        json_string(loader->out, NULL, entry_name(loader, kind, *slot));
}

/* Each line break or tab becomes a space. */
static const char *flatten(loader *loader, const char *text)
{
    buffer flat = {0};
    while (*text) {
        uint32_t code;
        size_t size = utf8_decode(text, 4, &code);
        if ((code >= '\t' && code <= '\r') || code == 0x85 || code == 0x2028 || code == 0x2029)
            buffer_add_char(&flat, ' ');
        else
            buffer_add(&flat, text, size);
        text += size + (code == '\r' && text[1] == '\n');
    }
    const char *trimmed = trim_name(loader, buffer_text(&flat));
    buffer_free(&flat);
    return trimmed;
}

/* NULL, after an error, for text that cannot go to clients. */
static const char *clean_text(loader *loader, const node *value, bool is_description)
{
    if (value->type != NODE_STRING) {
        wrong_type(loader, value, "text in double quotes");
        return NULL;
    }
    const char *text = (is_description ? flatten : trim_name)(loader, value->text);
    size_t length = strlen(text);
    size_t limit = is_description ? PACK_MAX_DESCRIPTION_BYTES : PACK_MAX_NAME_BYTES;
    if (length > limit)
        diagnose_error(&loader->found, value, "this is %zu bytes long; the limit is %zu", length,
                       limit);
    else if (!utf8_is_printable(text, length))
        diagnose_error(&loader->found, value, "this holds a control character");
    else if (!is_description && !*fold_key(loader, text))
        diagnose_error(&loader->found, value, "this is blank");
    else
        return text;
    return NULL;
}

/* In the style of the other choices: "Wild beast" is WILD_BEAST. */
static void write_label(buffer *out, const char *text)
{
    json_begin_string(out, NULL);
    for (; *text; text++) {
        char letter = (char)(*text >= 'a' && *text <= 'z' ? *text - 'a' + 'A' : *text);
        json_add_escaped(out, letter == ' ' || letter == '-' ? "_" : &letter, 1);
    }
    json_end_string(out);
}

static uint32_t tag_number(loader *loader, const node *value, const char *tag)
{
    pack_storage *storage = loader->storage;
    if (!loader->is_finished)
        return name_map_intern(&storage->tags, &storage->arena, tag);
    uint32_t number = name_map_get(&storage->tags, tag);
    if (!number)
        diagnose_error(&loader->found, value, "no effect has the tag %s",
                       excerpt_of_value(value).text);
    return number;
}

static void read_text(loader *loader, const field *field, const node *value, void *slot)
{
    const char *text = clean_text(loader, value, field->type == VALUE_DESCRIPTION);
    if (!text)
        return;
    if (field->type == VALUE_LABEL) {
        write_label(loader->out, text);
        return;
    }
    if (*text)
        json_string(loader->out, NULL, text);
    if (field->type == VALUE_TAG)
        *(uint32_t *)slot = tag_number(loader, value, text);
    else if (field->type == VALUE_FLAG)
        *(uint32_t *)slot = define_name(loader, arena_text(&loader->scratch, text));
    else if (field->size)
        *(const char **)slot = arena_text(&loader->storage->arena, text);
}

static void read_id(loader *loader, const node *value)
{
    decimal number;
    if (!id_key(loader, value)) {
        wrong_type(loader, value, "a whole number of up to 15 digits, or text");
    } else if (decimal_parse(value->text, &number)) {
        json_milli(loader->out, NULL, number.thousandths);
    } else {
        const char *text = clean_text(loader, value, false);
        if (text)
            json_string(loader->out, NULL, text);
    }
}

static void read_source(loader *loader, const node *value, const char **slot)
{
    if (value->type != NODE_STRING) {
        wrong_type(loader, value, "text in double quotes");
        return;
    }
    json_string(loader->out, NULL, value->text);
    *slot = arena_text(&loader->storage->arena, value->text);
}

void read_value(loader *loader, const field *field, const node *value, void *slot)
{
    switch (field->type) {
    case VALUE_WHOLE:
    case VALUE_DECIMAL:
    case VALUE_TURNS:
    case VALUE_STAT:
        read_number(loader, field, value, slot);
        break;
    case VALUE_BOOL:
        read_bool(loader, value, slot);
        break;
    case VALUE_DICE:
        read_dice(loader, value, slot);
        break;
    case VALUE_CHOICE:
    case VALUE_RANK:
        read_choice(loader, field, value, slot);
        break;
    case VALUE_REFERENCE:
        read_reference(loader, field->refers_to, value, slot);
        break;
    case VALUE_SCRIPT:
        read_reference(loader, PACK_SCRIPTS, value, slot);
        ++*(uint16_t *)slot;
        break;
    case VALUE_NAME:
    case VALUE_DESCRIPTION:
    case VALUE_TAG:
    case VALUE_LABEL:
    case VALUE_FLAG:
        read_text(loader, field, value, slot);
        break;
    case VALUE_ID:
        read_id(loader, value);
        break;
    case VALUE_SOURCE:
        read_source(loader, value, slot);
        break;
    case VALUE_COLOR:
        read_color(loader, value, slot);
        break;
    case VALUE_PICTURE:
        read_picture_path(loader, value, slot);
        break;
    case VALUE_LANGUAGE:
        read_language(loader, value, slot);
        break;
    case VALUE_RECORD:
        read_record(loader, field->table, value, slot);
        break;
    case VALUE_FORMULA:
        *(const formula **)slot = read_formula(loader, field->sees, value);
        break;

    case VALUE_RULES:
        break;
    }
}
