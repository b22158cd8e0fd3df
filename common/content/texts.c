#include "common/content/texts.h"

#include "common/content/bounds.h"
#include "common/content/tree.h"
#include "common/text/alloc.h"

/* What FindTexts.cmake found marked in the sources. It ends with NULL. */
extern const char *const program_texts[];

bool text_set_has(const text_set *set, const char *text)
{
    const listed_text *found;
    HASH_FIND_STR(set->first, text, found);
    return found;
}

void text_set_add(text_set *set, const char *text)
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
            text_set_add(set, child->text);
        else if (strcmp(key, "extra") != 0)
            add_catalog_texts(set, child);
    }
}

text_set pack_texts(const pack *pack)
{
    text_set set = {0};
    for (const char *const *text = program_texts; *text; text++)
        text_set_add(&set, *text);
    tree_limits limits = {2 * PACK_MAX_NESTING, SIZE_MAX};
    add_catalog_texts(
        &set, tree_read((span){pack->catalog, pack->catalog_length}, &set.arena, &limits).root);
    return set;
}

void text_set_free(text_set *set)
{
    HASH_CLEAR(hh, set->first);
    arena_free(&set->arena);
}
