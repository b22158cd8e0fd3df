/* A pack's Lua scripts, which the core reaches through `pack.hook`. See docs/scripting.md.
 * Lua's memory belongs to the thread, not to a battle, and any thread may play any pack. */
#ifndef ONCEMORE_SCRIPT_SCRIPT_H
#define ONCEMORE_SCRIPT_SCRIPT_H

#include "common/combat/state.h"
#include "common/content/load.h"

/* Compiles the scripts and makes them run in this pack's battles. Call it once, before the pack is
 * shared. Reports every problem (`report` may be NULL) and returns false if any was an error; the
 * pack still plays then, and its broken scripts fizzle. */
bool script_attach(pack *pack, pack_report *report, void *context);

/* Reports each misspelt name among the literal arguments in a pack's scripts, which would fail when
 * its line is reached. Returns false if any was an error. For a pack whose scripts compile. */
bool script_check_names(const pack *pack, pack_report *report, void *context);

typedef struct script_failure {
    const char *file;
    int line; /* 0 if unknown */
    const char *hook, *message;
    const char *stack; /* a line "FILE:LINE in FUNCTION" for each call, innermost first */
    uint64_t count;
} script_failure;

/* The failure is valid only during the call. */
typedef void script_listener(void *context, const pack *pack, const script_failure *failure);

/* From here on, `listener` hears of the first failure at each file and line of this pack. */
void script_listen(const pack *pack, script_listener *listener, void *context);

/* Tells of each file and line that has failed, in order, and returns how many there are. The list
 * does not depend on which thread played which battle. */
size_t script_list_failures(const pack *pack, script_listener *listener, void *context);

typedef struct script_message {
    bool is_failure; /* else it was printed */
    const char *file;
    int line;
    const char *hook, *text;
    const char *stack;    /* of a failure; else "" */
    const battle *battle; /* NULL, with `hook` "", for what a file prints outside its hooks */
} script_message;

/* It is called in the middle of a call into the core, and must not call it or this header's
 * functions. The message is valid only meanwhile. */
typedef void script_observer(void *context, const pack *pack, const script_message *message);

/* From here on, `observer` hears of every print and failure but those of bots' trials. What files
 * print outside their hooks it hears once, now. NULL ends it. */
void script_observe(const pack *pack, script_observer *observer, void *context);

#endif
