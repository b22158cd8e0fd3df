#include "client/load/glimpse.h"

#include <stdio.h>
#include <stdlib.h>

enum { PATH_BYTES = 128 };

static const char *const paths[SEEN_COUNT] = {
    [SEEN_PHASE] = "/room/phase",
    [SEEN_HOST] = "/room/host",
    [SEEN_SUGGESTED] = "/room/suggested",
    [SEEN_TURN] = "/battle/turn",
    [SEEN_OPEN] = "/battle/open",
    [SEEN_WAITING] = "/battle/waiting",
    [SEEN_SEEDHASH] = "/battle/seedhash",
    [SEEN_OPTIONS] = "/battle/options",
    [SEEN_PARTICIPANTS] = "/battle/participants",
};

static const char *child_of(const char *parent, const char *key)
{
    if (parent && *parent == '[')
        return *key == '-' ? NULL : skim_item(parent, strtol(key, NULL, 10));
    return skim_member(parent, key);
}

/* Follows the steps of `path` that lie before `end`. */
static const char *descend(const char *value, const char *path, const char *end)
{
    while (value && path < end) {
        char key[PATH_BYTES];
        size_t length = strcspn(++path, "/");
        memcpy(key, path, length);
        key[length] = '\0';
        value = child_of(value, key);
        path += length;
    }
    return value;
}

static void hold(buffer *held, const char *value, const char *path)
{
    span source = skim_source(descend(value, path, path + strlen(path)));
    held->length = 0;
    buffer_add(held, source.data, source.length);
    buffer_text(held);
}

/* Puts `before`, the value and `after` in place of the text from `from` to `to`. */
static void splice(buffer *held, const char *from, const char *to, const char *before, span value,
                   const char *after)
{
    buffer changed = {0};
    buffer_reserve(&changed, held->length + value.length + PATH_BYTES);
    buffer_add(&changed, held->data, (size_t)(from - held->data));
    buffer_add_text(&changed, before);
    buffer_add(&changed, value.data, value.length);
    buffer_add_text(&changed, after);
    buffer_add(&changed, to, held->length - (size_t)(to - held->data));
    buffer_text(&changed);
    buffer_free(held);
    *held = changed;
}

static bool add_inside(buffer *held, const char *parent, const char *key, span value)
{
    span whole = skim_source(parent);
    if (whole.length < 2)
        return false;
    const char *end = whole.data + whole.length - 1;
    char before[PATH_BYTES + 4];
    snprintf(before, sizeof before,
             *parent == '[' ? "%s" : "%s\"%s\":", whole.length > 2 ? "," : "", key);
    splice(held, end, end, before, value, "");
    return true;
}

static bool change_inside(buffer *held, const char *path, const char *op, span value)
{
    const char *last = strrchr(path, '/');
    const char *parent = descend(held->length ? held->data : NULL, path, last);
    const char *old = child_of(parent, last + 1);
    if (!old)
        return skim_is(op, "add") && add_inside(held, parent, last + 1, value);
    const char *end = old + skim_source(old).length, *next = skim_next(old);
    if (*parent == '[' && skim_is(op, "add"))
        splice(held, old, old, "", value, ",");
    else if (*parent == '[' && skim_is(op, "remove"))
        splice(held, old - (!next && old[-1] == ','), next ? next : end, "", value, "");
    else /* to a bot and to the server, null is as good as absent */
        splice(held, old, end, skim_is(op, "remove") ? "null" : "", value, "");
    return true;
}

static bool is_followed(glimpsed which, const char *inner_path)
{
    const char *field = strchr(inner_path + 1, '/');
    return which != SEEN_PARTICIPANTS || !field || strcmp(field, "/seat") == 0;
}

static bool take_operation(glimpse *seen, const char *operation)
{
    char path[PATH_BYTES];
    skim_text(skim_member(operation, "path"), path, sizeof path);
    for (glimpsed which = 0; which < SEEN_COUNT; which++) {
        const char *own = paths[which], *theirs = path;
        while (*own && *own == *theirs)
            own++, theirs++;
        if (!*theirs && (!*own || *own == '/'))
            hold(&seen->values[which], skim_member(operation, "value"), own);
        else if (!*own && *theirs == '/' && is_followed(which, theirs))
            return change_inside(&seen->values[which], theirs, skim_member(operation, "op"),
                                 skim_source(skim_member(operation, "value")));
    }
    return true;
}

void glimpse_take_state(glimpse *seen, const char *message, bool keeps)
{
    const char *state = skim_member(message, "state");
    seen->seq = skim_int(skim_member(message, "seq"), 0);
    seen->whole = keeps ? NULL : state;
    for (glimpsed which = 0; keeps && which < SEEN_COUNT; which++)
        hold(&seen->values[which], state, paths[which]);
}

bool glimpse_take_patch(glimpse *seen, const char *message)
{
    bool fits = !seen->whole && skim_int(skim_member(message, "base"), -1) == seen->seq;
    seen->seq = skim_int(skim_member(message, "seq"), 0);
    for (const char *each = skim_first(skim_member(message, "patch")); fits && each;
         each = skim_next(each))
        fits = take_operation(seen, each);
    return fits;
}

const char *glimpse_get(const glimpse *seen, glimpsed which)
{
    if (seen->whole)
        return descend(seen->whole, paths[which], paths[which] + strlen(paths[which]));
    return seen->values[which].length ? seen->values[which].data : NULL;
}

void glimpse_free(glimpse *seen)
{
    for (glimpsed which = 0; which < SEEN_COUNT; which++)
        buffer_free(&seen->values[which]);
}
