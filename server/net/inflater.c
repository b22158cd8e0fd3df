#define ZLIB_CONST

#include "server/net/inflater.h"

#include <stdlib.h>
#include <wslay/wslay.h>
#include <zlib.h>

#include "common/text/alloc.h"

typedef struct inflater {
    z_stream stream;
    char text[]; /* one byte more than a message may have */
} inflater;

static int feed(z_stream *stream, span bytes)
{
    stream->next_in = (const Bytef *)bytes.data;
    stream->avail_in = (uInt)bytes.length;
    return inflate(stream, Z_SYNC_FLUSH);
}

wire_event inflate_message(wire_commons *commons, span compressed)
{
    size_t room = commons->max_message_bytes + 1;
    if (!commons->inflater) {
        commons->inflater = alloc_zeroed(1, sizeof(inflater) + room);
        if (inflateInit2(&commons->inflater->stream, -MAX_WBITS) != Z_OK)
            abort();
    }
    z_stream *stream = &commons->inflater->stream;
    inflateReset(stream);
    stream->next_out = (Bytef *)commons->inflater->text;
    stream->avail_out = (uInt)room;
    int result = feed(stream, compressed);
    if (result == Z_OK) /* the sender leaves out the end of its last, empty block */
        result = feed(stream, (span){"\0\0\xff\xff", 4});
    if (!stream->avail_out)
        return (wire_event){.kind = WIRE_TOO_LARGE};
    enum { BETWEEN_BLOCKS = 128 };
    if (result != Z_STREAM_END && (result != Z_OK || !(stream->data_type & BETWEEN_BLOCKS)))
        return (wire_event){.kind = WIRE_BAD_FRAME, .code = WSLAY_CODE_PROTOCOL_ERROR};
    return (wire_event){.kind = WIRE_MESSAGE,
                        .data = {commons->inflater->text, room - stream->avail_out}};
}

void inflater_free(inflater *inflater)
{
    if (inflater)
        inflateEnd(&inflater->stream);
    free(inflater);
}
