#include "server/host/page.h"

#include <ctype.h>

#include "common/content/language.h"
#include "common/text/alloc.h"
#include "server/net/files.h"
#include "server/net/spans.h"

/* What follows `start` in index.html, up to `end`, becomes `text`, unless that is NULL. */
typedef struct slot {
    const char *start, *end, *text;
} slot;

static void add_html_text(buffer *out, const char *text)
{
    for (; *text; text++) {
        if (strchr("&<>\"", *text))
            buffer_add_format(out, "&#%d;", *text);
        else
            buffer_add_char(out, *text);
    }
}

static const char *icon_url(buffer *out, const pack_looks *looks)
{
    if (!looks->icon)
        return looks->title ? "data:," : NULL; /* another's game does not get our icon */
    buffer_add_char(out, '/');
    for (const unsigned char *at = (const unsigned char *)looks->icon; *at; at++) {
        if ((*at < 0x80 && isalnum(*at)) || strchr("/.-_", *at))
            buffer_add_char(out, (char)*at);
        else
            buffer_add_format(out, "%%%02X", *at);
    }
    return buffer_text(out);
}

static const char *translated(const pack *pack, const char *text)
{
    return text ? translate(pack_language(pack, ""), text) : NULL;
}

void write_page(buffer *out, const pack *pack)
{
    const pack_looks *looks = &pack->looks;
    buffer icon = {0};
    const slot slots[] = {
        {"<html lang=\"", "\"", looks->language},
        {"name=\"theme-color\" content=\"", "\"", looks->theme[THEME_BACKGROUND]},
        {"name=\"description\" content=\"", "\"",
         translated(pack, looks->tagline ? looks->tagline : looks->title)},
        {"<title>", "<", translated(pack, looks->title)},
        {"rel=\"icon\" href=\"", "\"", icon_url(&icon, looks)},
    };
    const embedded_file *page = file_find(web_files, span_of("index.html"));
    for (span rest = {page->data, page->length}; rest.length;) {
        const slot *slot = slots;
        while (slot < slots + COUNT_OF(slots) &&
               !(slot->text && span_take_prefix(&rest, slot->start)))
            slot++;
        if (slot < slots + COUNT_OF(slots)) {
            buffer_add_text(out, slot->start);
            add_html_text(out, slot->text);
            span_skip(&rest, strcspn(rest.data, slot->end));
        } else if (span_take_prefix(&rest, "</head>")) {
            buffer_add_format(out,
                              "<script type=\"application/json\" id=\"looks\">%s</script></head>",
                              looks->json);
        } else {
            buffer_add_char(out, *rest.data);
            span_skip(&rest, 1);
        }
    }
    buffer_free(&icon);
}
