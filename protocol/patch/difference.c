#include "protocol/patch/difference.h"

#include <assert.h>

#include "common/text/json_write.h"

/* What is deeper or longer is replaced whole. */
enum { PATH_SIZE = 160, MAX_STEP_BYTES = 32, MAX_ITEMS = 160, WORD = sizeof(uint64_t) };

typedef struct comparison {
    buffer *out;
    const marked_text *before, *after;
    char path[PATH_SIZE];
    size_t path_length;
} comparison;

/* Of an object or a list: `at` is at a member, or at `end`, the closing bracket. */
typedef struct cursor {
    const marked_text *source;
    const char *at, *end;
} cursor;

static bool are_equal(span one, span other)
{
    return one.length == other.length && memcmp(one.data, other.data, one.length) == 0;
}

static size_t common_ending(span one, span other)
{
    size_t limit = one.length < other.length ? one.length : other.length, length = 0;
    const char *one_end = one.data + one.length, *other_end = other.data + other.length;
    while (length + WORD <= limit &&
           memcmp(one_end - length - WORD, other_end - length - WORD, WORD) == 0)
        length += WORD;
    while (length < limit && *(one_end - length - 1) == *(other_end - length - 1))
        length++;
    return length;
}

static const char *end_of_string(const char *at)
{
    for (at++; *at != '"'; at++)
        at += *at == '\\';
    return at + 1;
}

static const char *end_of_value(const marked_text *source, const char *at)
{
    if (*at == '"')
        return end_of_string(at);
    if (*at != '{' && *at != '[') {
        while (*at != ',' && *at != '}' && *at != ']')
            at++;
        return at;
    }
    for (int i = 0; i < source->mark_count; i++)
        if (source->text + source->marks[i].start == at)
            return source->text + source->marks[i].end;
    static const bool is_structure[256] = {
        ['"'] = true, ['{'] = true, ['['] = true, ['}'] = true, [']'] = true};
    for (int depth = 0;;) {
        while (!is_structure[(unsigned char)*at])
            at++;
        if (*at == '"') {
            at = end_of_string(at);
            continue;
        }
        depth += *at == '{' || *at == '[' ? 1 : -1;
        at++;
        if (!depth)
            return at;
    }
}

static cursor enter(const marked_text *source, span container)
{
    return (cursor){source, container.data + 1, container.data + container.length - 1};
}

static span take_until(cursor *in, const char *end)
{
    span value = {in->at, (size_t)(end - in->at)};
    in->at = end + (end < in->end);
    return value;
}

static span take_value(cursor *in)
{
    return take_until(in, end_of_value(in->source, in->at));
}

/* A value that starts with all of `known` and stops there needs no search for its end. */
static span take_value_like(cursor *in, span known)
{
    size_t left = (size_t)(in->end - in->at);
    bool is_same = known.length <= left && memcmp(in->at, known.data, known.length) == 0 &&
                   (known.length == left || in->at[known.length] == ',');
    return is_same ? take_until(in, in->at + known.length) : take_value(in);
}

/* Empty at the object's end. */
static span peek_key(const cursor *in)
{
    if (in->at == in->end)
        return (span){"", 0};
    return (span){in->at + 1, (size_t)(end_of_string(in->at) - in->at) - 2};
}

static void pass_key(cursor *in, span key)
{
    in->at += key.length + sizeof "\"\":" - 1;
}

/* Where the member starts, or NULL. */
static const char *find_key(cursor in, span wanted)
{
    while (in.at < in.end) {
        span key = peek_key(&in);
        if (are_equal(key, wanted))
            return in.at;
        pass_key(&in, key);
        take_value(&in);
    }
    return NULL;
}

/* `value` is empty for a removal. */
static void add_operation(comparison *job, const char *name, span value)
{
    json_object(job->out, NULL);
    json_word(job->out, "op", name);
    json_begin_string(job->out, "path");
    buffer_add(job->out, job->path, job->path_length);
    json_end_string(job->out);
    if (value.length)
        json_raw(job->out, "value", value.data, value.length);
    json_end_object(job->out);
}

static void compare_values(comparison *job, span old, span new);

/* An empty `old` is an addition, and an empty `new` a removal. */
static void compare_member(comparison *job, span key, span old, span new)
{
    size_t length = job->path_length;
    job->path[length] = '/';
    memcpy(job->path + length + 1, key.data, key.length);
    job->path_length += key.length + 1;
    if (old.length && new.length)
        compare_values(job, old, new);
    else
        add_operation(job, new.length ? "add" : "remove", new);
    job->path_length = length;
}

static void compare_item(comparison *job, int index, span old, span new)
{
    char digits[INT_TEXT_BYTES];
    compare_member(job, (span){digits, (size_t)(format_int(digits, index) - digits)}, old, new);
}

static const span nothing = {"", 0};

static void compare_objects(comparison *job, span old_object, span new_object)
{
    cursor old = enter(job->before, old_object), new = enter(job->after, new_object);
    const cursor whole_new = new;
    ptrdiff_t same_ending = (ptrdiff_t)common_ending(old_object, new_object);
    while (old.end - old.at != new.end - new.at || old.end - old.at >= same_ending) {
        span old_key = peek_key(&old), new_key = peek_key(&new);
        assert(old_key.length < MAX_STEP_BYTES && new_key.length < MAX_STEP_BYTES);
        if (are_equal(old_key, new_key)) {
            pass_key(&old, old_key);
            pass_key(&new, new_key);
            span old_value = take_value(&old), new_value = take_value_like(&new, old_value);
            if (!are_equal(old_value, new_value))
                compare_member(job, old_key, old_value, new_value);
            continue;
        }
        const char *kept = old_key.length ? find_key(whole_new, old_key) : new.end;
        if (kept && kept >= new.at) {
            pass_key(&new, new_key);
            compare_member(job, new_key, nothing, take_value(&new));
            continue;
        }
        pass_key(&old, old_key);
        span old_value = take_value(&old);
        if (!kept) /* else it has moved forward, and its `add` has replaced it */
            compare_member(job, old_key, old_value, nothing);
    }
}

/* Returns the count, or -1 if there are too many. */
static int split(const marked_text *source, span list, span items[MAX_ITEMS])
{
    int count = 0;
    for (cursor in = enter(source, list); in.at < in.end; count++) {
        if (count == MAX_ITEMS)
            return -1;
        items[count] = take_value(&in);
    }
    return count;
}

static bool compare_lists(comparison *job, span old_list, span new_list)
{
    span old[MAX_ITEMS], new[MAX_ITEMS];
    int old_count = split(job->before, old_list, old), new_count = split(job->after, new_list, new);
    if (old_count < 0 || new_count < 0)
        return false;
    while (old_count && new_count && are_equal(old[old_count - 1], new[new_count - 1])) {
        old_count--;
        new_count--;
    }
    for (int i = 0; i < new_count; i++)
        if (i >= old_count || !are_equal(old[i], new[i]))
            compare_item(job, i, i < old_count ? old[i] : nothing, new[i]);
    for (int i = old_count - 1; i >= new_count; i--)
        compare_item(job, i, old[i], nothing);
    return true;
}

static void compare_values(comparison *job, span old, span new)
{
    static const size_t replace_bytes = sizeof "{'op':'replace','path':'','value':},";
    size_t start = job->out->length;
    bool may_descend = old.data[0] == new.data[0] && job->path_length + MAX_STEP_BYTES < PATH_SIZE;
    if (may_descend && new.data[0] == '{')
        compare_objects(job, old, new);
    else if (!may_descend || new.data[0] != '[' || !compare_lists(job, old, new))
        add_operation(job, "replace", new);
    if (job->out->length - start < replace_bytes + job->path_length + new.length)
        return;
    job->out->length = start;
    add_operation(job, "replace", new);
}

void add_difference(buffer *out, const marked_text *before, span old, const marked_text *after,
                    span new)
{
    comparison job = {.out = out, .before = before, .after = after};
    compare_objects(&job, old, new);
}
