/* Text as editors save it. */
#ifndef ONCEMORE_CONTENT_ENCODING_H
#define ONCEMORE_CONTENT_ENCODING_H

#include "common/text/buffer.h"

/* UTF-16 and UTF-32, with or without a byte-order mark, are converted into `converted`; anything
 * else is given back as it is. A broken character becomes a byte that is invalid in UTF-8, so that
 * the reader can say where it is. */
span encoding_to_utf8(span bytes, buffer *converted);

/* For UTF-8. */
span without_byte_order_mark(span text);

#endif
