/* The `add`, `remove` and `replace` of RFC 6902, which Debian's cJSON is built without. */
#ifndef ONCEMORE_LINK_APPLY_PATCH_H
#define ONCEMORE_LINK_APPLY_PATCH_H

#include "common/text/json_read.h"

/* False if an operation does not fit, which leaves `document` half changed. */
bool link_apply_patch(cJSON *document, const cJSON *operations);

#endif
