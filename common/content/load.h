/* Reading packs from folders, from the program itself or from a stored bundle. */
#ifndef ONCEMORE_CONTENT_LOAD_H
#define ONCEMORE_CONTENT_LOAD_H

#include "common/content/pack.h"

typedef struct pack_diagnostic {
    bool is_error;
    const char *file, *entry, *field, *message; /* "" where one does not apply */
    int line, column;                           /* 0 where unknown */
    const char *text;                           /* all of the above as one printable line */
} pack_diagnostic;

/* The diagnostic is valid only during the call. */
typedef void pack_report(void *context, const pack_diagnostic *diagnostic);

/* Layers the folders in order; "builtin" names the built-in pack, as does an empty list. Reports
 * every problem (`report` may be NULL) and returns NULL if any was an error. */
pack *pack_load(const char *const *folders, size_t count, pack_report *report, void *context);

/* Loads the text of `pack.bundle`, from any release, giving the same tables, text and hash. */
pack *pack_load_bundle(const char *text, size_t length, pack_report *report, void *context);

/* The pack with this hash that these layers give, where "builtin" may be the built-in pack of this
 * or of any earlier release; else NULL. It reports nothing. */
pack *pack_load_matching(const char *const *folders, size_t count,
                         const uint8_t hash[PACK_HASH_BYTES]);

/* Takes NULL too. */
void pack_free(pack *pack);

/* The name of the folder that holds this kind: "creatures". */
const char *pack_kind_name(pack_kind kind);

#endif
