#include "common/content/texts.h"

#include "common/content/bounds.h"
#include "common/content/tree.h"
#include "common/text/alloc.h"
#include "common/text/utf8.h"

/* What FindTexts.cmake found marked in the sources. It ends with NULL. */
extern const char *const program_texts[];

bool text_set_has(const text_set *set, const char *text)
{
    const listed_text *found;
    HASH_FIND_STR(set->first, text, found);
    return found;
}

static void add_text(text_set *set, const char *text)
{
    if (!*text || text_set_has(set, text))
        return;
    listed_text *added = arena_alloc(&set->arena, sizeof *added);
    added->text = text;
    HASH_ADD_KEYPTR(hh, set->first, text, (unsigned)strlen(text), added);
}

static bool is_shown(const node *object, const char *key)
{
    static const char *const shown[] = {"description", "label", "currency", "title", "tagline"};
    for (size_t i = 0; i < COUNT_OF(shown); i++)
        if (strcmp(key, shown[i]) == 0)
            return true;
    return strcmp(key, "name") == 0 && !node_member(object, "label");
}

/* Going by the catalog's keys takes in each new kind of entry by itself. */
static void add_catalog_texts(text_set *set, const node *parent)
{
    for (const node *child = parent->first; child; child = child->next) {
        const char *key = parent->type == NODE_OBJECT ? child->key : "";
        if (child->type == NODE_STRING && is_shown(parent, key))
            add_text(set, child->text);
        else if (strcmp(key, "extra") != 0)
            add_catalog_texts(set, child);
    }
}

static bool is_sentence(const char *text)
{
    static const char *const endings[] = {".", "!", "?", "…", "。", "！", "？"};
    size_t length = strlen(text);
    for (size_t i = 0; i < COUNT_OF(endings); i++)
        if (length > strlen(endings[i]) && !strcmp(text + length - strlen(endings[i]), endings[i]))
            return true;
    return false;
}

static bool follows_say(const char *start, const char *quote)
{
    while (quote > start && strchr(" \t\n(", quote[-1]))
        quote--;
    return quote - start >= 4 && memcmp(quote - 4, ":say", 4) == 0;
}

/* Reads the literal that opens at `at`, and gives what follows it. */
static const char *read_literal(const char *at, buffer *text)
{
    char quote = *at++;
    for (; *at && *at != quote && *at != '\n'; at++) {
        at += *at == '\\' && at[1] && strchr("\\\"'", at[1]);
        buffer_add_char(text, *at);
    }
    return at + (*at != '\0');
}

static const char *skip_comment(const char *at)
{
    const char *end = strncmp(at, "--[[", 4) == 0 ? strstr(at, "]]") : strchr(at, '\n');
    return end ? end : at + strlen(at);
}

/* A line that is kept in a table before it is said can only be told by its look. */
static void add_spoken_lines(text_set *set, const char *script)
{
    buffer line = {0};
    for (const char *at = script; *(at += strcspn(at, "\"'-"));) {
        if (*at == '-') {
            at = at[1] == '-' ? skip_comment(at) : at + 1;
            continue;
        }
        bool is_said = follows_say(script, at);
        line.length = 0;
        at = read_literal(at, &line);
        const char *text = buffer_text(&line);
        if ((is_said || is_sentence(text)) && utf8_is_printable(text, line.length))
            add_text(set, arena_text(&set->arena, text));
    }
    buffer_free(&line);
}

text_set pack_texts(const pack *pack)
{
    text_set set = {0};
    for (const char *const *text = program_texts; *text; text++)
        add_text(&set, *text);
    tree_limits limits = {2 * PACK_MAX_NESTING, SIZE_MAX};
    add_catalog_texts(
        &set, tree_read((span){pack->catalog, pack->catalog_length}, &set.arena, &limits).root);
    for (uint32_t i = 0; i < pack->counts[PACK_SCRIPTS]; i++)
        add_spoken_lines(&set, pack->scripts[i].text);
    return set;
}

void text_set_free(text_set *set)
{
    HASH_CLEAR(hh, set->first);
    arena_free(&set->arena);
}
