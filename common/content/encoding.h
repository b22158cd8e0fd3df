/* Text as editors save it. */
#ifndef ONCEMORE_CONTENT_ENCODING_H
#define ONCEMORE_CONTENT_ENCODING_H

#include "common/text/buffer.h"

/* Text whose byte-order mark says UTF-16 or UTF-32 is converted into `converted`; anything else is
 * given back as it is. A broken character ends the text with a byte that is invalid in UTF-8, so
 * that the reader can say where it is. */
span encoding_to_utf8(span bytes, buffer *converted);

/* For UTF-8. */
span without_byte_order_mark(span text);

#endif
