#define ZLIB_CONST

#include "server/net/compressors.h"

#include <malloc.h>
#include <stdbool.h>
#include <stdlib.h>
#include <uthash.h>
#include <zlib.h>

#include "common/text/alloc.h"

/* With the window, this makes a compressor take about 42 KiB. */
enum { MEMORY_LEVEL = 3, FLUSH_MARK_BYTES = 4 };

/* The first level that looks ahead for a longer match, which saves a fifth of a patch's bytes. */
enum { COMPRESSION_LEVEL = 4 };

typedef struct compressor {
    const void *channel;
    z_stream stream;
    uint64_t last_serial, used_at_ms;
    bool must_restart;
    UT_hash_handle hh;
} compressor;

struct compressors {
    compressor *by_channel;
    size_t most; /* that there were at once, since memory last went back to the system */

    /* The latest message. */
    uint64_t serial;
    uint64_t follows; /* the serial that its reader must have had last; 0 if it stands alone */
    compressor *packer;
    buffer packed;
};

compressors *compressors_new(void)
{
    return alloc_zeroed(1, sizeof(compressors));
}

static compressor *compressor_of(compressors *all, const void *channel)
{
    compressor *found;
    HASH_FIND_PTR(all->by_channel, &channel, found);
    if (found)
        return found;
    found = alloc_zeroed(1, sizeof *found);
    found->channel = channel;
    if (deflateInit2(&found->stream, COMPRESSION_LEVEL, Z_DEFLATED, -COMPRESSOR_WINDOW_BITS,
                     MEMORY_LEVEL, Z_DEFAULT_STRATEGY) != Z_OK)
        abort();
    HASH_ADD_PTR(all->by_channel, channel, found);
    return found;
}

static void deflate_into(buffer *out, z_stream *stream, span text)
{
    out->length = 0;
    stream->next_in = (const Bytef *)text.data;
    stream->avail_in = (uInt)text.length;
    do {
        size_t room = text.length + 64;
        stream->next_out = (Bytef *)buffer_reserve(out, room);
        stream->avail_out = (uInt)room;
        deflate(stream, Z_SYNC_FLUSH);
        out->length += room - stream->avail_out;
    } while (!stream->avail_out);
    out->length -= FLUSH_MARK_BYTES; /* the reader puts them back */
}

static void pack(compressors *all, shared_message *message, uint64_t first_reader_had)
{
    compressor *packer = all->packer = compressor_of(all, message->channel);
    all->follows = packer->last_serial;
    if (packer->must_restart || (all->follows && all->follows != first_reader_had)) {
        deflateReset(&packer->stream);
        packer->must_restart = false;
        all->follows = 0;
    }
    deflate_into(&all->packed, &packer->stream, message->text);
    message->serial = packer->last_serial = ++all->serial;
}

span compressors_pack(compressors *all, shared_message *message, uint64_t *last_sent,
                      uint64_t now_ms)
{
    if (!message->serial || message->serial != all->serial)
        pack(all, message, *last_sent);
    all->packer->used_at_ms = now_ms;
    if (all->follows && all->follows != *last_sent) {
        all->packer->must_restart = true;
        return (span){0};
    }
    *last_sent = all->serial;
    return buffer_span(&all->packed);
}

void compressors_release_idle(compressors *all, uint64_t now_ms)
{
    size_t count = compressors_count(all);
    all->most = count > all->most ? count : all->most;
    compressor *each, *next;
    HASH_ITER (hh, all->by_channel, each, next) {
        if (now_ms - each->used_at_ms < COMPRESSOR_IDLE_MS)
            continue;
        HASH_DEL(all->by_channel, each); // NOLINT(clang-analyzer-*): misreads uthash
        deflateEnd(&each->stream);
        free(each);
        count--;
    }
    if (count * 2 < all->most) {
        malloc_trim(0);
        all->most = 0;
    }
}

size_t compressors_count(const compressors *all)
{
    return HASH_COUNT(all->by_channel);
}

void compressors_free(compressors *all)
{
    compressors_release_idle(all, UINT64_MAX);
    buffer_free(&all->packed);
    free(all);
}
