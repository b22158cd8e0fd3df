#include "common/script/lexer.h"

static char char_at(const lua_lexer *lexer, size_t at)
{
    return (char)(at < lexer->rest.length ? lexer->rest.data[at] : 0);
}

static span take_bytes(lua_lexer *lexer, size_t length)
{
    span taken = {lexer->rest.data, length < lexer->rest.length ? length : lexer->rest.length};
    for (size_t at = 0; at < taken.length; at++)
        lexer->line += taken.data[at] == '\n';
    lexer->rest = (span){taken.data + taken.length, lexer->rest.length - taken.length};
    return taken;
}

/* The length of `[==[` or `]==]` here, or 0. */
static size_t long_bracket(const lua_lexer *lexer, size_t at, char bracket)
{
    if (char_at(lexer, at) != bracket)
        return 0;
    size_t length = 1;
    while (char_at(lexer, at + length) == '=')
        length++;
    return char_at(lexer, at + length) == bracket ? length + 1 : 0;
}

static span take_long_string(lua_lexer *lexer, size_t bracket)
{
    take_bytes(lexer, bracket);
    size_t length = 0;
    while (length < lexer->rest.length && long_bracket(lexer, length, ']') != bracket)
        length++;
    span text = take_bytes(lexer, length);
    take_bytes(lexer, bracket);
    return text;
}

static span take_quoted(lua_lexer *lexer)
{
    char quote = *take_bytes(lexer, 1).data;
    size_t length = 0;
    while (length < lexer->rest.length && char_at(lexer, length) != quote)
        length += char_at(lexer, length) == '\\' ? 2 : 1;
    span text = take_bytes(lexer, length);
    take_bytes(lexer, 1);
    return text;
}

static void skip_comment(lua_lexer *lexer)
{
    take_bytes(lexer, strlen("--"));
    size_t bracket = long_bracket(lexer, 0, '[');
    if (bracket)
        take_long_string(lexer, bracket);
    while (!bracket && lexer->rest.length && !strchr("\r\n", char_at(lexer, 0)))
        take_bytes(lexer, 1);
}

static void skip_blanks(lua_lexer *lexer)
{
    while (lexer->rest.length) {
        if (char_at(lexer, 0) == '-' && char_at(lexer, 1) == '-')
            skip_comment(lexer);
        else if (strchr(" \t\r\n\v\f", char_at(lexer, 0)))
            take_bytes(lexer, 1);
        else
            return;
    }
}

static bool is_of_a_word(char letter)
{
    return (letter >= 'a' && letter <= 'z') || (letter >= 'A' && letter <= 'Z') ||
           (letter >= '0' && letter <= '9') || letter == '_';
}

lua_token lexer_next(lua_lexer *lexer)
{
    skip_blanks(lexer);
    int line = lexer->line;
    char first = char_at(lexer, 0);
    size_t bracket = long_bracket(lexer, 0, '['), length = 0;
    if (!lexer->rest.length)
        return (lua_token){TOKEN_END, lexer->rest, line};
    if (bracket)
        return (lua_token){TOKEN_STRING, take_long_string(lexer, bracket), line};
    if (first == '"' || first == '\'')
        return (lua_token){TOKEN_STRING, take_quoted(lexer), line};
    while (is_of_a_word(char_at(lexer, length)))
        length++;
    if (length)
        return (lua_token){TOKEN_WORD, take_bytes(lexer, length), line};
    length = first == '=' && char_at(lexer, 1) == '=' ? 2 : 1;
    return (lua_token){TOKEN_SYMBOL, take_bytes(lexer, length), line};
}

bool token_is(lua_token token, const char *text)
{
    return token.kind != TOKEN_STRING && token.text.length == strlen(text) &&
           memcmp(token.text.data, text, token.text.length) == 0;
}
