/* Cuts Lua source into tokens. It judges nothing: that is the compiler's job. */
#ifndef ONCEMORE_SCRIPT_LEXER_H
#define ONCEMORE_SCRIPT_LEXER_H

#include <stdbool.h>

#include "common/text/buffer.h"

/* A word is a name, a keyword or a run of digits. A symbol is one character, or `==`. */
typedef enum token_kind { TOKEN_END, TOKEN_WORD, TOKEN_STRING, TOKEN_SYMBOL } token_kind;

typedef struct lua_token {
    token_kind kind;
    span text; /* of a string: what stands between its quotes, with escapes as written */
    int line;
} lua_token;

/* Start with {source, 1}. A copy looks ahead. */
typedef struct lua_lexer {
    span rest;
    int line;
} lua_lexer;

/* Passes over white space and comments. */
lua_token lexer_next(lua_lexer *lexer);

/* Whether it is this word or symbol. */
bool token_is(lua_token token, const char *text);

#endif
