/* A game's own face: the values of its title, pictures, colours and language in pack.json. */
#include "common/content/language_table.h"
#include "common/content/loader.h"
#include "common/text/json_write.h"

static const char *const theme_names[THEME_COLOR_COUNT] = {
    "background", "panel", "text", "paper", "ink", "primary", "accent"};
const choices theme_choices = {CHOICES(theme_names)};

static void keep_text(loader *loader, const char *text, const char **slot)
{
    json_string(loader->out, NULL, text);
    *slot = arena_text(&loader->storage->arena, text);
}

void read_color(loader *loader, const node *value, const char **slot)
{
    const char *text = value->type == NODE_STRING ? trim_name(loader, value->text) : "";
    size_t digits = *text == '#' ? strspn(text + 1, "0123456789abcdefABCDEF") : 0;
    if ((digits != 3 && digits != 6) || text[1 + digits]) {
        diagnose_error(&loader->found, value,
                       "expected a colour like \"#b8f\" or \"#bb88ff\", not %s",
                       excerpt_of_value(value).text);
        return;
    }
    char color[] = "#rrggbb";
    for (size_t i = 0; i < 6; i++)
        color[1 + i] = (char)(text[1 + i * digits / 6] | 0x20);
    keep_text(loader, color, slot);
}

void read_language(loader *loader, const node *value, const char **slot)
{
    char tag[LANGUAGE_TAG_SIZE];
    if (value->type == NODE_STRING && language_tag(trim_name(loader, value->text), tag))
        keep_text(loader, tag, slot);
    else
        diagnose_error(&loader->found, value,
                       "expected a language's tag like \"es\" or \"pt-BR\", not %s",
                       excerpt_of_value(value).text);
}

void read_picture_path(loader *loader, const node *value, const char **slot)
{
    if (value->type != NODE_STRING) {
        diagnose_error(&loader->found, value, "expected a path like \"art/logo.png\", not %s",
                       excerpt_of_value(value).text);
        return;
    }
    const char *path = *value->text ? check_picture(loader, value, true) : NULL;
    *slot = NULL;
    if (path)
        keep_text(loader, path, slot);
}

static void write_if_given(buffer *out, const char *key, const char *text)
{
    if (text)
        json_string(out, key, text);
}

static void write_theme(buffer *out, const pack_looks *looks)
{
    size_t before = out->length;
    json_object(out, "theme");
    size_t empty = out->length;
    for (int i = 0; i < THEME_COLOR_COUNT; i++)
        write_if_given(out, theme_names[i], looks->theme[i]);
    if (out->length == empty)
        out->length = before;
    else
        json_end_object(out);
}

static void write_face(buffer *out, const pack_looks *looks)
{
    write_if_given(out, "title", looks->title);
    write_if_given(out, "tagline", looks->tagline);
    write_if_given(out, "logo", looks->logo);
    write_if_given(out, "icon", looks->icon);
    write_if_given(out, "titleBackdrop", looks->title_backdrop);
    write_theme(out, looks);
}

void write_looks(buffer *out, const pack_looks *looks)
{
    write_face(out, looks);
    if (strcmp(looks->language, "en") != 0)
        json_string(out, "language", looks->language);
}

void settle_looks(pack_looks *looks)
{
    /* A later layer takes these away with "". */
    if (looks->title && !*looks->title)
        looks->title = NULL;
    if (looks->tagline && !*looks->tagline)
        looks->tagline = NULL;
    if (!looks->language)
        looks->language = "en";
}

/* So that the JSON can stand inside a page's <script>. */
static const char *without_markup(arena *arena, const buffer *json)
{
    buffer safe = {0};
    for (const char *at = json->data; at < json->data + json->length; at++) {
        if (*at == '<' || *at == '>' || *at == '&')
            buffer_add_format(&safe, "\\u%04x", (unsigned)*at);
        else
            buffer_add_char(&safe, *at);
    }
    const char *kept = arena_copy(arena, safe.data, safe.length);
    buffer_free(&safe);
    return kept;
}

static const char *if_it_exists(const pack *pack, const char *path)
{
    return path && pack_find_art(pack, path + strlen("art/")) ? path : NULL;
}

void publish_looks(pack_storage *storage)
{
    pack_looks *looks = &storage->pack.looks;
    looks->logo = if_it_exists(&storage->pack, looks->logo);
    looks->icon = if_it_exists(&storage->pack, looks->icon);
    looks->title_backdrop = if_it_exists(&storage->pack, looks->title_backdrop);
    const char **tags =
        (const char **)arena_alloc(&storage->arena, looks->language_count * sizeof *tags);
    looks->languages = tags;
    buffer json = {0};
    json_object(&json, NULL);
    write_face(&json, looks);
    json_string(&json, "language", looks->language);
    json_list(&json, "languages");
    for (const language *each = storage->languages; each; each = each->next) {
        *tags++ = each->tag;
        json_string(&json, NULL, each->tag);
    }
    json_end_list(&json);
    json_end_document(&json);
    looks->json = without_markup(&storage->arena, &json);
    buffer_free(&json);
}
