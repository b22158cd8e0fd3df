#include "common/content/language_table.h"
#include "common/content/loader.h"
#include "common/text/alloc.h"

#define LETTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"
#define DIGITS "0123456789"

typedef enum subtag { SUBTAG_LANGUAGE, SUBTAG_SCRIPT, SUBTAG_REGION, SUBTAG_VARIANT } subtag;

/* -1 for what BCP 47 does not allow after the language. A browser's Intl throws on those. */
static int subtag_kind(const char *text, size_t length)
{
    bool is_word = strspn(text, LETTERS) == length;
    if (is_word && length == 4)
        return SUBTAG_SCRIPT;
    if (is_word ? length == 2 : length == 3 && strspn(text, DIGITS) == length)
        return SUBTAG_REGION;
    return length <= 8 && (length >= 5 || (length == 4 && strspn(text, DIGITS))) ? SUBTAG_VARIANT
                                                                                 : -1;
}

static void copy_subtag(char *to, const char *from, size_t length, int kind)
{
    for (size_t i = 0; i < length; i++) {
        bool is_upper = kind == SUBTAG_REGION || (kind == SUBTAG_SCRIPT && !i);
        to[i] = from[i];
        if (strchr(LETTERS, from[i]))
            to[i] = (char)(is_upper ? from[i] & ~0x20 : from[i] | 0x20);
    }
}

bool language_tag(const char *text, char tag[LANGUAGE_TAG_SIZE])
{
    char spelt[LANGUAGE_TAG_SIZE] = "";
    size_t at = strspn(text, LETTERS);
    if (at < 2 || at > 3)
        return false;
    copy_subtag(spelt, text, at, SUBTAG_LANGUAGE);
    for (int last = SUBTAG_LANGUAGE; text[at] == '-' || text[at] == '_';) {
        spelt[at++] = '-';
        size_t length = strspn(text + at, LETTERS DIGITS);
        int kind = subtag_kind(text + at, length);
        if (kind <= last)
            return false;
        copy_subtag(spelt + at, text + at, length, kind);
        at += length;
        last = kind;
    }
    if (!text[at])
        memcpy(tag, spelt, sizeof spelt);
    return !text[at];
}

bool shorten_tag(char *tag)
{
    char *hyphen = strrchr(tag, '-');
    if (hyphen)
        *hyphen = '\0';
    return hyphen;
}

language *find_language(language *first, const char *tag)
{
    while (first && strcmp(first->tag, tag) != 0)
        first = first->next;
    return first;
}

static const language *closest_language(const pack *pack, const char *text)
{
    char tag[LANGUAGE_TAG_SIZE];
    const language *found = find_language(pack->storage->languages, text);
    if (found || !language_tag(text, tag))
        return found;
    do
        found = find_language(pack->storage->languages, tag);
    while (!found && shorten_tag(tag));
    return found;
}

const language *pack_language(const pack *pack, const char *tag)
{
    const language *found = *tag ? closest_language(pack, tag) : NULL;
    return found ? found : closest_language(pack, pack->looks.language);
}

bool pack_has_language(const pack *pack, const char *tag)
{
    return closest_language(pack, tag);
}

const char *language_name(const language *language)
{
    return language ? language->tag : "en";
}

span language_json(const language *language)
{
    return language ? language->json : (span){"{}", 2};
}

static const translation *find_translation(const language *language, const char *text)
{
    const translation *found = NULL;
    if (language && language->table)
        HASH_FIND_STR(language->table, text, found);
    return found;
}

const char *translate(const language *language, const char *text)
{
    const translation *found = find_translation(language, text);
    return found ? found->forms[PLURAL_OTHER] : text;
}

static bool is_letter(char letter)
{
    return (letter | 0x20) >= 'a' && (letter | 0x20) <= 'z';
}

span next_placeholder(const char *text)
{
    while ((text = strchr(text, '{'))) {
        const char *name = ++text;
        while (is_letter(*text))
            text++;
        if (*text == '}' && text > name)
            return (span){name, (size_t)(text - name)};
    }
    return (span){0};
}

const char *term_named(span name)
{
    static const char *const terms[] = {TEXT("HP"), TEXT("SP"), TEXT("Stamina")};
    for (size_t i = 0; i < COUNT_OF(terms); i++)
        if (is_placeholder(name, terms[i]))
            return terms[i];
    return NULL;
}

static const char *wording_of(const language *language, const char *text, int64_t number)
{
    const translation *found = find_translation(language, text);
    if (!found)
        return text;
    uint64_t count = number < 0 ? -(uint64_t)number : (uint64_t)number;
    const char *form = found->forms[language->plural_rule(count)];
    return form ? form : found->forms[PLURAL_OTHER];
}

static void cut_sentence(buffer *out, size_t limit)
{
    if (out->length <= limit)
        return;
    out->length = limit;
    while ((out->data[out->length] & 0xC0) == 0x80)
        out->length--;
}

void add_filled_sentence(buffer *out, const language *language, const char *text, int64_t number,
                         placeholder_filler *fill, const void *context)
{
    size_t limit = out->length + SENTENCE_MAX_BYTES;
    const char *rest = wording_of(language, text, number);
    for (span name; out->length <= limit && (name = next_placeholder(rest)).data;) {
        buffer_add(out, rest, (size_t)(name.data - 1 - rest));
        rest = name.data + name.length + 1;
        if (fill(context, name, out))
            continue;
        const char *term = term_named(name);
        if (term)
            buffer_add_text(out, translate(language, term));
        else
            buffer_add(out, name.data - 1, name.length + 2);
    }
    buffer_add_text(out, rest);
    cut_sentence(out, limit);
}

typedef struct placeholders {
    const placeholder *values;
    size_t count;
} placeholders;

static const placeholder *value_named(const placeholders *given, span name)
{
    for (size_t i = 0; i < given->count; i++)
        if (is_placeholder(name, given->values[i].name))
            return &given->values[i];
    return NULL;
}

static bool fill_from_list(const void *context, span name, buffer *out)
{
    const placeholder *value = value_named(context, name);
    if (value && value->text)
        buffer_add_text(out, value->text);
    else if (value)
        buffer_add_int(out, value->number);
    return value;
}

static int64_t first_number(const placeholders *given, const char *text)
{
    for (span name = next_placeholder(text); name.data; name = next_placeholder(name.data)) {
        const placeholder *value = value_named(given, name);
        if (value && !value->text)
            return value->number;
    }
    return 0;
}

void add_sentence(buffer *out, const language *language, const char *text,
                  const placeholder *values, size_t count)
{
    placeholders given = {values, count};
    add_filled_sentence(out, language, text, first_number(&given, text), fill_from_list, &given);
}
