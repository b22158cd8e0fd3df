#include "server/net/compressors.h"

#include <isa-l/igzip_lib.h>
#include <stdbool.h>
#include <stdlib.h>
#include <uthash.h>

#include "common/text/alloc.h"

enum { FLUSH_MARK_BYTES = 4 };

typedef struct compressor {
    const void *channel;
    uint64_t last_serial, used_at_ms;
    bool must_restart;
    UT_hash_handle hh;
    struct isal_zstream stream; /* 80 KiB */
} compressor;

struct compressors {
    compressor *by_channel;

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
    found = alloc_pages(sizeof *found); /* so that all of it goes back to the system */
    found->channel = channel;
    /* Level 0. A message is too short to pay for a Huffman table of its own. */
    isal_deflate_init(&found->stream);
    isal_deflate_set_hufftables(&found->stream, NULL, IGZIP_HUFFTABLE_STATIC);
    found->stream.flush = SYNC_FLUSH;
    HASH_ADD_PTR(all->by_channel, channel, found);
    return found;
}

static void deflate_into(buffer *out, struct isal_zstream *stream, span text)
{
    size_t room = 2 * text.length + 64; /* a byte takes at most 9 bits */
    out->length = 0;
    stream->next_in = (uint8_t *)text.data;
    stream->avail_in = (uint32_t)text.length;
    stream->next_out = (uint8_t *)buffer_reserve(out, room);
    stream->avail_out = (uint32_t)room;
    if (isal_deflate(stream) != COMP_OK || stream->avail_in || !stream->avail_out)
        abort();
    out->length = room - stream->avail_out - FLUSH_MARK_BYTES; /* the reader puts them back */
}

static void pack(compressors *all, shared_message *message, uint64_t first_reader_had)
{
    compressor *packer = all->packer = compressor_of(all, message->channel);
    all->follows = packer->last_serial;
    if (packer->must_restart || (all->follows && all->follows != first_reader_had)) {
        isal_deflate_reset(&packer->stream);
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
    compressor *each, *next;
    HASH_ITER (hh, all->by_channel, each, next) {
        if (now_ms - each->used_at_ms < COMPRESSOR_IDLE_MS)
            continue;
        HASH_DEL(all->by_channel, each); // NOLINT(clang-analyzer-*): misreads uthash
        free_pages(each, sizeof *each);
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
