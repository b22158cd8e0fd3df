#include "server/rooms/runtime/packs.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "common/content/load.h"
#include "common/text/alloc.h"
#include "common/text/buffer.h"
#include "server/log/log.h"

typedef struct shelved_pack {
    pack *pack;
    size_t holders;
    struct shelved_pack *next;
} shelved_pack;

bool packs_are_equal(const pack *left, const pack *right)
{
    return left == right || memcmp(left->hash, right->hash, PACK_HASH_BYTES) == 0;
}

const pack *shelf_hold(pack_shelf *shelf, const pack *pack)
{
    for (shelved_pack *entry = shelf->first; entry; entry = entry->next)
        entry->holders += entry->pack == pack;
    return pack;
}

const pack *shelf_hold_by_hash(pack_shelf *shelf, const uint8_t hash[PACK_HASH_BYTES])
{
    for (shelved_pack *entry = shelf->first; entry; entry = entry->next) {
        if (memcmp(entry->pack->hash, hash, PACK_HASH_BYTES) == 0) {
            entry->holders++;
            return entry->pack;
        }
    }
    return NULL;
}

static void log_failure(void *context, const pack *pack, const script_failure *failure)
{
    (void)context;
    char line[16];
    snprintf(line, sizeof line, "%d", failure->line);
    buffer stack = {0};
    for (const char *at = failure->stack; *at; at++) {
        if (*at != '\n')
            buffer_add_char(&stack, *at);
        else if (at[1])
            buffer_add_text(&stack, "; ");
    }
    LOG(LOG_WARNING, "script_failed", "pack", pack->name, "file", failure->file, "line", line,
        "hook", failure->hook, "problem", failure->message, "stack", buffer_text(&stack));
    buffer_free(&stack);
}

const pack *shelf_add(pack_shelf *shelf, pack *pack)
{
    /* One from the store is played even if a script is broken: that only fizzles. */
    script_attach(pack, NULL, NULL);
    script_listen(pack, log_failure, NULL);
    script_observe(pack, shelf->observer, shelf->context);
    shelved_pack *entry = alloc_zeroed(1, sizeof *entry);
    *entry = (shelved_pack){pack, 1, shelf->first};
    shelf->first = entry;
    return pack;
}

const pack *shelf_add_stored(pack_shelf *shelf, pack *pack)
{
    const struct pack *equal = shelf_hold_by_hash(shelf, pack->hash);
    if (!equal)
        return shelf_add(shelf, pack);
    pack_free(pack);
    return equal;
}

void shelf_release(pack_shelf *shelf, const pack *pack)
{
    shelved_pack **link = &shelf->first;
    while (*link && (*link)->pack != pack)
        link = &(*link)->next;
    shelved_pack *entry = *link;
    if (entry && --entry->holders == 0) {
        *link = entry->next;
        pack_free(entry->pack);
        free(entry);
    }
}
