/* A pack's Lua scripts, which the core reaches through `pack.hook`. See docs/scripting.md.
 * Lua's memory belongs to the thread, not to a battle, and any thread may play any pack. */
#ifndef ONCEMORE_SCRIPT_SCRIPT_H
#define ONCEMORE_SCRIPT_SCRIPT_H

#include "common/content/load.h"

/* Compiles the scripts and makes them run in this pack's battles. Call it once, before the pack is
 * shared. Reports every problem (`report` may be NULL) and returns false if any was an error; the
 * pack still plays then, and its broken scripts fizzle. */
bool script_attach(pack *pack, pack_report *report, void *context);

typedef struct script_failure {
    const char *file;
    int line; /* 0 if unknown */
    const char *hook, *message;
    uint64_t count;
} script_failure;

/* The failure is valid only during the call. */
typedef void script_listener(void *context, const pack *pack, const script_failure *failure);

/* From here on, `listener` hears of the first failure at each file and line of this pack. */
void script_listen(const pack *pack, script_listener *listener, void *context);

/* Tells of each file and line that has failed, in order, and returns how many there are. The list
 * does not depend on which thread played which battle. */
size_t script_list_failures(const pack *pack, script_listener *listener, void *context);

#endif
