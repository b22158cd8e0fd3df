#include "protocol/patch/operations.h"

#include <stdlib.h>

#include "common/text/json_write.h"

/* Two list items are taken for the same entry if they begin with this many equal members. */
enum { IDENTIFYING_MEMBERS = 3 };

/* A value of up to this length is replaced whole: an operation within it would be as long. */
enum { SHORT_BYTES = 40 };

typedef struct comparison {
    buffer *out, *path;
    /* The latest run of equal bytes. It often reaches into the value that is entered next. */
    size_t run_start, run_end, run_shift;
} comparison;

/* The members or items of an object or a list that have not been compared yet. */
typedef struct cursor {
    outlined_value at;
    const json_mark *end;
} cursor;

static size_t smaller(size_t one, size_t other)
{
    return one < other ? one : other;
}

static bool are_equal(span one, span other)
{
    return one.length == other.length && memcmp(one.data, other.data, one.length) == 0;
}

/* With its key, if it has one. */
static span text_of(outlined_value value)
{
    const json_mark *mark = value.mark;
    return (span){value.text + mark->start, (size_t)(mark[mark->size].start - 1 - mark->start)};
}

/* With its quotes and colon. */
static span key_of(outlined_value member)
{
    const char *start = member.text + member.mark->start, *at = start + 1;
    while (*at != '"')
        at += *at == '\\' ? 2 : 1;
    return (span){start, (size_t)(at + 2 - start)};
}

static bool has_key(outlined_value member, span key)
{
    span text = text_of(member);
    return text.length > key.length && memcmp(text.data, key.data, key.length) == 0;
}

static cursor enter(outlined_value container)
{
    return (cursor){{container.text, container.mark + 1},
                    container.mark + container.mark->size - 1};
}

static bool has_more(const cursor *in)
{
    return in->at.mark < in->end;
}

static outlined_value take(cursor *in)
{
    outlined_value value = in->at;
    in->at.mark += value.mark->size;
    return value;
}

static int count_rest(cursor in)
{
    int count = 0;
    for (; has_more(&in); count++)
        take(&in);
    return count;
}

/* Where the old text stops being the same as the new, counting from these cursors. */
static size_t end_of_equal_run(comparison *job, const cursor *old, const cursor *new)
{
    size_t start = old->at.mark->start, shift = new->at.mark->start - start;
    size_t limit = start + smaller(old->end->start - start, new->end->start - new->at.mark->start);
    if (shift != job->run_shift || start < job->run_start || start > job->run_end) {
        job->run_start = job->run_end = start;
        job->run_shift = shift;
    }
    size_t at = job->run_end;
    if (at < limit)
        job->run_end += common_length(old->at.text + at, new->at.text + (at + shift), limit - at);
    return smaller(job->run_end, limit);
}

/* Passes over those that are the same on both sides, and returns how many. */
static int skip_equal(comparison *job, cursor *old, cursor *new)
{
    size_t end = end_of_equal_run(job, old, new);
    const json_mark *before = old->at.mark, *after = new->at.mark;
    int count = 0;
    for (; before < old->end && after < new->end &&before[before->size].start <= end; count++) {
        before += before->size;
        after += after->size;
    }
    old->at.mark = before;
    new->at.mark = after;
    return count;
}

/* Each returns the path's length before. */
static size_t step_to_key(buffer *path, span key)
{
    size_t length = path->length;
    char *end = buffer_reserve(path, 2 * key.length);
    *end++ = '/';
    for (const char *at = key.data + 1; at < key.data + key.length - 2; at++) {
        if (*at == '~' || *at == '/')
            end = mempcpy(end, *at == '~' ? "~0" : "~1", 2);
        else
            *end++ = *at;
    }
    path->length = (size_t)(end - path->data);
    return length;
}

static size_t step_to_index(buffer *path, int index)
{
    size_t length = path->length;
    buffer_add_char(path, '/');
    buffer_add_int(path, index);
    return length;
}

/* `value` is empty for a removal. */
ALWAYS_INLINE void add_operation(comparison *job, const char *name, span value)
{
    json_object(job->out, NULL);
    json_word(job->out, "op", name);
    json_begin_string(job->out, "path");
    buffer_add(job->out, job->path->data, job->path->length);
    json_end_string(job->out);
    if (value.length)
        json_raw(job->out, "value", value.data, value.length);
    json_end_object(job->out);
}

static span without_key(outlined_value value, size_t key_length)
{
    span text = text_of(value);
    return (span){text.data + key_length, text.length - key_length};
}

static void compare_values(comparison *job, outlined_value old, outlined_value new,
                           size_t key_length);

/* NULL if no member has this key. */
static const json_mark *find_member(cursor in, span key)
{
    for (; has_more(&in); take(&in))
        if (has_key(in.at, key))
            return in.at.mark;
    return NULL;
}

static void compare_objects(comparison *job, cursor old, cursor new)
{
    const cursor whole_new = new;
    for (skip_equal(job, &old, &new); has_more(&old) || has_more(&new);
         skip_equal(job, &old, &new)) {
        span key = key_of(has_more(&old) ? old.at : new.at);
        size_t parent;
        if (has_more(&old) && has_more(&new) && has_key(new.at, key)) {
            parent = step_to_key(job->path, key);
            compare_values(job, take(&old), take(&new), key.length);
            job->path->length = parent;
            continue;
        }
        const json_mark *kept = find_member(whole_new, key);
        if (kept && kept >= new.at.mark) {
            key = key_of(new.at);
            parent = step_to_key(job->path, key);
            add_operation(job, "add", without_key(take(&new), key.length));
        } else {
            parent = step_to_key(job->path, key);
            take(&old);
            if (!kept) /* else it has moved forward, and its `add` has replaced it */
                add_operation(job, "remove", (span){0});
        }
        job->path->length = parent;
    }
}

static bool are_alike(outlined_value old, outlined_value new)
{
    cursor members = enter(new);
    for (int i = 0; i < IDENTIFYING_MEMBERS && has_more(&members); i++)
        take(&members);
    span one = text_of(old), other = text_of(new);
    size_t length = has_more(&members) ? members.at.mark->start - new.mark->start : SIZE_MAX;
    return are_equal((span){one.data, smaller(one.length, length)},
                     (span){other.data, smaller(other.length, length)});
}

static void change_item(comparison *job, const char *operation, int index, span value)
{
    size_t parent = step_to_index(job->path, index);
    add_operation(job, operation, value);
    job->path->length = parent;
}

static void compare_items(comparison *job, int index, outlined_value old, outlined_value new)
{
    if (!are_alike(old, new)) {
        change_item(job, "replace", index, text_of(new));
        return;
    }
    size_t parent = step_to_index(job->path, index);
    compare_values(job, old, new, 0);
    job->path->length = parent;
}

/* Items are added or removed in one place: the first from which the lists' ends line up. So when
 * the next hero has more spells, the items that follow them among the options are not sent again.
 */
static void compare_lists(comparison *job, cursor old, cursor new)
{
    int index = skip_equal(job, &old, &new), growth = count_rest(new) - count_rest(old);
    cursor old_tail = old, new_tail = new;
    for (int i = 0; i < abs(growth); i++)
        take(growth > 0 ? &new_tail : &old_tail);
    while (growth && has_more(&old_tail) && !are_alike(take(&old_tail), take(&new_tail)))
        compare_items(job, index++, take(&old), take(&new));
    for (; growth > 0; growth--)
        change_item(job, "add", index++, text_of(take(&new)));
    for (; growth < 0; growth++, take(&old))
        change_item(job, "remove", index, (span){0});
    for (index += skip_equal(job, &old, &new); has_more(&old); index += skip_equal(job, &old, &new))
        compare_items(job, index++, take(&old), take(&new));
}

static void compare_values(comparison *job, outlined_value old, outlined_value new,
                           size_t key_length)
{
    static const size_t replace_bytes = sizeof "{'op':'replace','path':'','value':},";
    span before = without_key(old, key_length), after = without_key(new, key_length);
    if (after.length > SHORT_BYTES && old.mark->size > 1 && new.mark->size > 1 &&
        *before.data == *after.data) {
        size_t start = job->out->length;
        (*after.data == '{' ? compare_objects : compare_lists)(job, enter(old), enter(new));
        if (job->out->length - start < replace_bytes + job->path->length + after.length)
            return;
        job->out->length = start;
    }
    if (!are_equal(before, after))
        add_operation(job, "replace", after);
}

void add_operations(buffer *out, buffer *path, outlined_value before, outlined_value after)
{
    path->length = 0;
    compare_objects(&(comparison){.out = out, .path = path}, enter(before), enter(after));
}
