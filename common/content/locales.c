/* Merges the layers' locale files, over the program's own, into one table for each language. They
 * stay out of the bundle, so that a corrected translation leaves the pack's hash alone. */
#include "common/content/file_names.h"
#include "common/content/files.h"
#include "common/content/language_table.h"
#include "common/content/texts.h"
#include "common/text/alloc.h"
#include "common/text/embedded.h"
#include "common/text/json_write.h"

extern const embedded_file program_locale_files[];

static const char *const form_names[PLURAL_FORM_COUNT] = {"zero", "one",  "two",
                                                          "few",  "many", "other"};
static const choices form_choices = {CHOICES(form_names)};
static const field one_form = {.type = VALUE_DESCRIPTION, .size = sizeof(const char *)};
static const field all_forms = {
    .type = VALUE_DESCRIPTION, .size = sizeof(const char *), MAP_BY(form_choices)};

typedef struct locale_file {
    language *language;
    const node *root;
    origin origin; /* its layer is 0 for the program's own */
} locale_file;

static language *add_language(pack_storage *storage, const char *tag)
{
    language **link = &storage->languages;
    while (*link && strcmp((*link)->tag, tag) < 0)
        link = &(*link)->next;
    if (*link && strcmp((*link)->tag, tag) == 0)
        return *link;
    language *added = arena_alloc(&storage->arena, sizeof *added);
    memcpy(added->tag, tag, strlen(tag) + 1);
    added->plural_rule = plural_rule_of(tag);
    added->next = *link;
    storage->pack.looks.language_count++;
    return *link = added;
}

void add_locale_file(loader *loader, const char *path, span bytes)
{
    pack_storage *storage = loader->storage;
    char tag[LANGUAGE_TAG_SIZE];
    if (!language_tag(arena_copy(&loader->scratch, path, strcspn(path, "/.")), tag)) {
        diagnose_warning(&loader->found, NULL,
                         "skipped: name it after its language, as es.json or pt-BR.json");
        return;
    }
    if (storage->pack.looks.language_count == PACK_MAX_LANGUAGES &&
        !find_language(storage->languages, tag)) {
        diagnose_error(&loader->found, NULL, "there are too many languages; the limit is %d",
                       PACK_MAX_LANGUAGES);
        return;
    }
    locale_file file = {add_language(storage, tag), parse_whole_file(loader, bytes),
                        loader->found.origin};
    if (file.root && file.root->type == NODE_OBJECT)
        buffer_add(&loader->locales, &file, sizeof file);
    else if (file.root)
        diagnose_error(&loader->found, file.root,
                       "expected an object like {\"Play now\": \"Jugar ya\"}, not %s",
                       excerpt_of_value(file.root).text);
}

void add_program_locales(loader *loader)
{
    for (const embedded_file *file = program_locale_files; file->path; file++) {
        buffer path = {0};
        buffer_add_format(&path, "builtin/locales/%s", file->path);
        enter_file(loader, arena_text(&loader->scratch, buffer_text(&path)));
        add_locale_file(loader, file->path, (span){file->data, file->length});
        buffer_free(&path);
    }
}

static bool has_placeholder(const char *text, span wanted)
{
    for (span name = next_placeholder(text); name.data; name = next_placeholder(name.data))
        if (name.length == wanted.length && memcmp(name.data, wanted.data, name.length) == 0)
            return true;
    return false;
}

static void warn_of_unknown(loader *loader, const node *member, const char *form)
{
    for (span name = next_placeholder(form); name.data; name = next_placeholder(name.data)) {
        if (term_named(name) || has_placeholder(member->key, name))
            continue;
        diagnose_warning(&loader->found, member,
                         "the placeholder {%.*s} is unknown: the text does not have it",
                         (int)name.length, name.data);
        return;
    }
}

/* Only `other` must have them all, since a singular may spell its number out. */
static void check_placeholders(loader *loader, const node *member, const char *const *forms)
{
    for (int form = 0; form < PLURAL_FORM_COUNT; form++)
        if (forms[form])
            warn_of_unknown(loader, member, forms[form]);
    for (span name = next_placeholder(member->key); name.data; name = next_placeholder(name.data))
        if (!has_placeholder(forms[PLURAL_OTHER], name))
            diagnose_warning(&loader->found, member,
                             "the placeholder {%.*s} is missing from the translation",
                             (int)name.length, name.data);
}

/* False for a text that is not translated yet. */
static bool read_forms(loader *loader, const node *member, const char **forms)
{
    size_t errors = loader->found.errors;
    if (member->type == NODE_OBJECT)
        read_field(loader, &all_forms, member, (char *)forms);
    else
        read_value(loader, &one_form, member, (void *)&forms[PLURAL_OTHER]);
    loader->out->length = 0;
    bool has_any = false;
    for (int form = 0; form < PLURAL_FORM_COUNT; form++) {
        if (forms[form] && !*forms[form])
            forms[form] = NULL;
        has_any |= forms[form] != NULL;
    }
    if (has_any && !forms[PLURAL_OTHER] && loader->found.errors == errors)
        diagnose_error(&loader->found, member, "the plural form \"other\" is required");
    return forms[PLURAL_OTHER];
}

static translation *place_of(pack_storage *storage, language *language, const char *text)
{
    translation *found;
    HASH_FIND_STR(language->table, text, found);
    if (!found) {
        found = arena_alloc(&storage->arena, sizeof *found);
        found->text = arena_text(&storage->arena, text);
        HASH_ADD_KEYPTR(hh, language->table, found->text, (unsigned)strlen(text), found);
    }
    return found;
}

static void add_translation(loader *loader, const locale_file *file, const node *member,
                            const char *text)
{
    const char *forms[PLURAL_FORM_COUNT] = {0};
    if (strlen(text) > PACK_MAX_DESCRIPTION_BYTES) {
        diagnose_error(&loader->found, member, "this text is %zu bytes long; the limit is %d",
                       strlen(text), PACK_MAX_DESCRIPTION_BYTES);
        return;
    }
    if (!read_forms(loader, member, forms))
        return;
    if (file->origin.layer)
        check_placeholders(loader, member, forms);
    translation *place = place_of(loader->storage, file->language, text);
    if (place->layer && place->layer == file->origin.layer)
        diagnose_warning(&loader->found, member,
                         "this text is translated twice, and this translation counts");
    memcpy((void *)place->forms, (const void *)forms, sizeof forms);
    place->layer = file->origin.layer;
}

/* Of the program's own files, a pack without the built-in layer keeps only the texts that it uses.
 */
static void merge_file(loader *loader, const locale_file *file, const text_set *texts)
{
    bool keeps_all = file->origin.layer || loader->has_builtin;
    loader->found.origin = file->origin;
    loader->found.entry = NULL;
    for (const node *member = file->root->first; member; member = member->next) {
        const char *text = member->key;
        bool is_used = text_set_has(texts, text);
        if (!is_used && (!keeps_all || *text == '$'))
            continue;
        /* An editor may have saved its accents in another form than the pack's. */
        if (!is_used && file->origin.layer)
            text = composed_text(&loader->scratch, text);
        size_t mark = field_enter(&loader->found, member->key);
        add_translation(loader, file, member, text);
        field_leave(&loader->found, mark);
    }
}

/* pt comes before pt-BR in the list, so it is complete by now. */
static void inherit(pack_storage *storage, language *heir)
{
    char tag[LANGUAGE_TAG_SIZE];
    memcpy(tag, heir->tag, sizeof tag);
    const language *parent = NULL;
    while (!parent && shorten_tag(tag))
        parent = find_language(storage->languages, tag);
    for (const translation *each = parent ? parent->table : NULL; each; each = each->hh.next) {
        translation *place = place_of(storage, heir, each->text);
        if (!place->forms[PLURAL_OTHER])
            memcpy((void *)place->forms, (const void *)each->forms, sizeof each->forms);
    }
}

static void write_translation(buffer *out, const translation *translation)
{
    json_string(out, NULL, translation->text);
    out->data[out->length - 1] = ':';
    int first = 0;
    while (!translation->forms[first])
        first++;
    if (first == PLURAL_OTHER) {
        json_string(out, NULL, translation->forms[first]);
        return;
    }
    json_object(out, NULL);
    for (int form = first; form < PLURAL_FORM_COUNT; form++)
        if (translation->forms[form])
            json_string(out, form_names[form], translation->forms[form]);
    json_end_object(out);
}

static void complete_languages(loader *loader)
{
    pack_storage *storage = loader->storage;
    buffer *out = loader->out;
    size_t bytes = 0;
    for (language *each = storage->languages; each; each = each->next) {
        inherit(storage, each);
        out->length = 0;
        json_object(out, NULL);
        for (const translation *item = each->table; item; item = item->hh.next)
            write_translation(out, item);
        json_end_document(out);
        each->json = (span){arena_copy(&storage->arena, out->data, out->length), out->length};
        bytes += out->length;
        if (bytes > (size_t)PACK_MAX_TOTAL_MIB * MIB) {
            diagnose_error(&loader->found, NULL,
                           "the languages are too large in all; the limit is %d MiB",
                           PACK_MAX_TOTAL_MIB);
            return;
        }
    }
}

void read_locales(loader *loader)
{
    pack_storage *storage = loader->storage;
    const locale_file *files = (const locale_file *)loader->locales.data;
    size_t count = loader->locales.length / sizeof *files;
    bool needs_texts = count && (!loader->has_builtin || files[count - 1].origin.layer);
    text_set texts = {0};
    if (needs_texts && storage->pack.catalog)
        texts = pack_texts(&storage->pack);
    buffer written = {0};
    loader->out = &written;
    for (size_t i = 0; i < count; i++)
        merge_file(loader, &files[i], &texts);
    add_language(storage, "en");
    add_language(storage, storage->pack.looks.language);
    complete_languages(loader);
    loader->out = NULL;
    buffer_free(&written);
    text_set_free(&texts);
}

void free_languages(pack_storage *storage)
{
    for (language *each = storage->languages; each; each = each->next)
        HASH_CLEAR(hh, each->table);
}
