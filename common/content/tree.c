#include "common/content/tree.h"

#include <stdlib.h>

#include "common/text/utf8.h"

enum { NO_BREAK_SPACE = 0xA0, ZERO_WIDTH_SPACE = 0x200B, BYTE_ORDER_MARK = 0xFEFF };

typedef struct scanner {
    const char *at, *end;
    const char *line_start; /* moves on past each extra byte of a character, to count columns */
    int line;
    arena *arena;
    tree_limits *limits;
    buffer string;
    tree result;
} scanner;

static char peek(const scanner *in, size_t ahead)
{
    return (char)((size_t)(in->end - in->at) > ahead ? in->at[ahead] : '\0');
}

static node here(const scanner *in)
{
    return (node){.line = in->line, .column = (int)(in->at - in->line_start) + 1};
}

static bool fail_at(scanner *in, node place, const char *problem)
{
    if (!in->result.problem) {
        in->result.problem = problem;
        in->result.problem_at = place;
    }
    return false;
}

static bool fail(scanner *in, const char *problem)
{
    return fail_at(in, here(in), problem);
}

/* Passes one byte, which may end a line. */
static void step(scanner *in)
{
    char byte = *in->at++;
    if (byte == '\n' || (byte == '\r' && peek(in, 0) != '\n')) {
        in->line++;
        in->line_start = in->at;
    } else if (((unsigned char)byte & 0xC0) == 0x80) {
        in->line_start++;
    }
}

static bool take(scanner *in, char byte)
{
    bool found = peek(in, 0) == byte;
    in->at += found;
    return found;
}

static size_t peek_character(const scanner *in, uint32_t *code)
{
    return utf8_decode(in->at, (size_t)(in->end - in->at), code);
}

static void skip_block_comment(scanner *in)
{
    node start = here(in);
    in->at += 2;
    while (in->at < in->end && !(peek(in, 0) == '*' && peek(in, 1) == '/'))
        step(in);
    if (in->at == in->end)
        fail_at(in, start, "this comment has no closing */");
    else
        in->at += 2;
}

static bool skip_invisible_character(scanner *in)
{
    uint32_t code;
    size_t size = peek_character(in, &code);
    if (!size || (code != NO_BREAK_SPACE && code != ZERO_WIDTH_SPACE && code != BYTE_ORDER_MARK))
        return false;
    in->at += size;
    in->line_start += size - (code == NO_BREAK_SPACE);
    return true;
}

static void skip_blanks(scanner *in)
{
    for (;;) {
        char byte = peek(in, 0);
        if (byte == ' ' || byte == '\t') {
            in->at++;
        } else if (byte == '\n' || byte == '\r') {
            step(in);
        } else if (byte == '/' && peek(in, 1) == '/') {
            while (in->at < in->end && *in->at != '\n' && *in->at != '\r')
                step(in);
        } else if (byte == '/' && peek(in, 1) == '*') {
            skip_block_comment(in);
        } else if ((unsigned char)byte < 0x80 || !skip_invisible_character(in)) {
            return;
        }
    }
}

/* Says what is wrong with the next character if that is plain, else what was `expected`. */
static bool fail_unexpected(scanner *in, const char *expected)
{
    uint32_t code;
    if (in->at == in->end)
        return fail(in, "the file ends too early: a closing } or ] is missing");
    if (!peek_character(in, &code) || !code)
        return fail(in, "this is not UTF-8 text; save the file as JSON in UTF-8");
    if (code == '\'' || (code >= 0x2018 && code <= 0x201F))
        return fail(in, "text needs straight double quotes, as in \"name\"");
    return fail(in, expected);
}

static bool read_hex_escape(scanner *in, uint32_t *code)
{
    char digits[] = {peek(in, 2), peek(in, 3), peek(in, 4), peek(in, 5), '\0'};
    if (peek(in, 0) != '\\' || peek(in, 1) != 'u' || strspn(digits, "0123456789abcdefABCDEF") != 4)
        return false;
    *code = (uint32_t)strtoul(digits, NULL, 16);
    in->at += 6;
    return true;
}

static bool read_escape(scanner *in)
{
    static const char written[] = "\"\\/bfnrt", meant[] = "\"\\/\b\f\n\r\t";
    const char *simple = peek(in, 1) ? strchr(written, peek(in, 1)) : NULL;
    if (simple) {
        buffer_add_char(&in->string, meant[simple - written]);
        in->at += 2;
        return true;
    }
    node start = here(in);
    uint32_t code, low;
    if (!read_hex_escape(in, &code))
        return fail(in, "this is not an escape; write a backslash as \\\\");
    if (code >= 0xD800 && code <= 0xDBFF && read_hex_escape(in, &low) && low >> 10 == 0xDC00 >> 10)
        code = 0x10000 + ((code - 0xD800) << 10) + (low - 0xDC00);
    if (!code || (code >= 0xD800 && code <= 0xDFFF))
        return fail_at(in, start, "this escape is not a character");
    utf8_encode(&in->string, code);
    return true;
}

static bool read_character(scanner *in)
{
    uint32_t code;
    size_t size = peek_character(in, &code);
    if (!size)
        return fail(in, "this is not UTF-8; save the file as UTF-8");
    if (code < ' ' && code != '\t')
        return fail(in, "text cannot hold a control character");
    buffer_add(&in->string, in->at, size);
    in->at += size;
    in->line_start += size - 1;
    return true;
}

static bool read_string(scanner *in, const char **text)
{
    node start = here(in);
    in->at++;
    in->string.length = 0;
    for (;;) {
        const char *run = in->at;
        while (in->at < in->end && *in->at >= ' ' && *in->at <= '~' && *in->at != '"' &&
               *in->at != '\\')
            in->at++;
        buffer_add(&in->string, run, (size_t)(in->at - run));
        if (take(in, '"'))
            break;
        if (in->at == in->end || *in->at == '\n' || *in->at == '\r')
            return fail_at(in, start, "this text has no closing quote on its line");
        if (!(*in->at == '\\' ? read_escape(in) : read_character(in)))
            return false;
    }
    *text = arena_copy(in->arena, in->string.data, in->string.length);
    return true;
}

static bool take_digits(scanner *in)
{
    const char *start = in->at;
    while (peek(in, 0) >= '0' && peek(in, 0) <= '9')
        in->at++;
    return in->at > start;
}

static bool read_number(scanner *in, node *value)
{
    node place = here(in);
    const char *start = in->at;
    take(in, '-');
    bool valid = take(in, '0') ? !take_digits(in) : take_digits(in);
    if (take(in, '.'))
        valid &= take_digits(in);
    if (take(in, 'e') || take(in, 'E')) {
        if (!take(in, '-'))
            take(in, '+');
        valid &= take_digits(in);
    }
    if (peek(in, 0) == 'd' || peek(in, 0) == 'D')
        return fail_at(in, place, "dice need double quotes, as in \"2d6\"");
    if (!valid)
        return fail_at(in, place, "write a number like 10, -3 or 0.5, or put it in double quotes");
    value->type = NODE_NUMBER;
    value->text = arena_copy(in->arena, start, (size_t)(in->at - start));
    return true;
}

static bool take_word(scanner *in, const char *word, node_type type, node *value)
{
    size_t length = strlen(word);
    if ((size_t)(in->end - in->at) < length || memcmp(in->at, word, length) != 0)
        return false;
    in->at += length;
    value->type = type;
    value->text = word;
    return true;
}

static bool read_key(scanner *in, node *member)
{
    if (peek(in, 0) != '"')
        return fail_unexpected(in, "expected a key in double quotes, or }");
    if (!read_string(in, &member->key))
        return false;
    skip_blanks(in);
    if (!take(in, ':'))
        return fail_unexpected(in, "expected a colon after the key");
    skip_blanks(in);
    return true;
}

static bool read_value(scanner *in, node *value, int depth);

static bool read_children(scanner *in, node *parent, int depth)
{
    if (depth >= in->limits->depth)
        return fail(in, "lists and objects are nested too deeply; the limit is 64 levels");
    bool is_object = *in->at++ == '{';
    char closer = is_object ? '}' : ']';
    parent->type = is_object ? NODE_OBJECT : NODE_LIST;
    node **link = &parent->first;
    for (skip_blanks(in); !take(in, closer); skip_blanks(in)) {
        if (!in->limits->values_left)
            return fail(in, "there are too many values; the limit is 4000000 over all files");
        in->limits->values_left--;
        node *child = arena_alloc(in->arena, sizeof *child);
        *child = here(in);
        if ((is_object && !read_key(in, child)) || !read_value(in, child, depth + 1))
            return false;
        if (!is_object || child->type != NODE_NULL) {
            *link = child;
            link = &child->next;
        }
        skip_blanks(in);
        if (!take(in, ',') && peek(in, 0) != closer)
            return fail_unexpected(in, is_object ? "expected a comma or } before this"
                                                 : "expected a comma or ] before this");
    }
    return true;
}

static bool read_value(scanner *in, node *value, int depth)
{
    char byte = peek(in, 0);
    if (byte == '{' || byte == '[')
        return read_children(in, value, depth);
    if (byte == '"') {
        value->type = NODE_STRING;
        return read_string(in, &value->text);
    }
    if (byte == '-' || byte == '+' || byte == '.' || (byte >= '0' && byte <= '9'))
        return read_number(in, value);
    return take_word(in, "true", NODE_BOOL, value) || take_word(in, "false", NODE_BOOL, value) ||
           take_word(in, "null", NODE_NULL, value) ||
           fail_unexpected(in, "expected a value: text in double quotes, a number, true, false, "
                               "null, [ or {");
}

tree tree_read(span text, arena *arena, tree_limits *limits)
{
    const char *start = text.length ? text.data : "";
    scanner in = {start, start + text.length, start, .line = 1, .arena = arena, .limits = limits};
    skip_blanks(&in);
    if (in.at < in.end) {
        in.result.root = arena_alloc(arena, sizeof(node));
        *in.result.root = here(&in);
        if (read_value(&in, in.result.root, 0))
            skip_blanks(&in);
        if (in.at < in.end)
            fail(&in, "there is more after the end; put several entries in one list: [{…}, {…}]");
    }
    buffer_free(&in.string);
    return in.result;
}

const node *node_member(const node *object, const char *key)
{
    for (const node *member = object->type == NODE_OBJECT ? object->first : NULL; member;
         member = member->next)
        if (name_equals(member->key, key))
            return member;
    return NULL;
}
