/* The game's page, with a pack's title, language and icon in it. They are there before any script
 * runs, so the tab and a chat program's preview of a link show them too. */
#ifndef ONCEMORE_HOST_PAGE_H
#define ONCEMORE_HOST_PAGE_H

#include "common/content/pack.h"
#include "common/text/buffer.h"

void write_page(buffer *out, const pack *pack);

#endif
