/* Where a script is, and why it failed. */
#ifndef ONCEMORE_SCRIPT_ERROR_H
#define ONCEMORE_SCRIPT_ERROR_H

#include "common/script/sandbox.h"

enum { SCRIPT_MESSAGE_BYTES = 240, SCRIPT_STACK_BYTES = 1024 };

typedef struct script_place {
    uint32_t script;
    int line; /* 0 if unknown */
} script_place;

typedef struct script_error {
    script_place place;
    char message[SCRIPT_MESSAGE_BYTES];
    char stack[SCRIPT_STACK_BYTES]; /* as in script_failure */
} script_error;

/* Sets `place` to the innermost line of a script that is being run, if there is one. */
void error_find_place(lua_State *lua, const pack *pack, script_place *place);

/* Right after a failure of the sandbox. `error->place` holds the script that was started, and
 * `entry` names its outermost function. */
void error_take(sandbox *box, const pack *pack, const char *entry, script_error *error);

/* Printable UTF-8, cut at a whole character. */
void copy_printable(char *to, size_t size, span text);

#endif
