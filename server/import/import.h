/* Another engine's project as a pack. docs/import.md says what becomes of what. */
#ifndef ONCEMORE_IMPORT_IMPORT_H
#define ONCEMORE_IMPORT_IMPORT_H

#include <stdbool.h>

#include "common/text/buffer.h"

/* Writes the pack, and a summary or the report as JSON to `said`. False, with one line in `said`
 * and nothing left in `pack_folder`, if it cannot. */
bool import_rpg_maker(const char *project_folder, const char *pack_folder, bool as_json,
                      buffer *said);

#endif
