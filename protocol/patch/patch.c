#include "protocol/patch/patch.h"

#include <assert.h>
#include <stdlib.h>

#include "common/text/alloc.h"
#include "common/text/json_write.h"
#include "common/text/prefetch.h"
#include "protocol/patch/operations.h"

enum {
    STATE_MARK = 3,    /* after the message's own, `type` and `seq` */
    SPARE_BYTES = 256, /* so that a state which grows a little does not move its block each time */
};

struct kept_state {
    int64_t seq;
    size_t capacity, mark_count, length;
    json_mark marks[]; /* and then the text */
};

void patch_start(patch_writer *writer, buffer *state, const kept_state *kept)
{
    state->outline = &writer->outline;
    if (kept)
        prefetch(kept, sizeof *kept + kept->capacity);
}

int64_t kept_state_seq(const kept_state *kept)
{
    return kept ? kept->seq : -1;
}

span kept_state_message(const kept_state *kept)
{
    return (span){(const char *)(kept->marks + kept->mark_count), kept->length};
}

static void write_patch(patch_writer *writer, const buffer *state, int64_t seq,
                        const kept_state *kept)
{
    buffer *out = &writer->message;
    json_object(out, NULL);
    json_word(out, "type", "patch");
    json_int(out, "seq", seq);
    json_int(out, "base", kept->seq);
    json_list(out, "patch");
    add_operations(out, &writer->path,
                   (outlined_value){kept_state_message(kept).data, kept->marks + STATE_MARK},
                   (outlined_value){state->data, writer->outline.marks + STATE_MARK});
    json_end_list(out);
    json_end_document(out);
}

static kept_state *keep(kept_state *kept, const json_outline *outline, span text, int64_t seq)
{
    size_t marks_size = outline->count * sizeof *outline->marks, size = marks_size + text.length;
    if (!kept || kept->capacity < size || kept->capacity > 2 * size) {
        free(kept);
        kept = alloc_resize(NULL, sizeof *kept + size + SPARE_BYTES);
        kept->capacity = size + SPARE_BYTES;
    }
    kept->seq = seq;
    kept->mark_count = outline->count;
    kept->length = text.length;
    memcpy(mempcpy(kept->marks, outline->marks, marks_size), text.data, text.length);
    return kept;
}

span patch_finish(patch_writer *writer, buffer *state, int64_t seq, kept_state **kept)
{
    const json_outline *outline = &writer->outline;
    assert(outline->marks[0].size == outline->count && outline->marks[STATE_MARK].size > 1);
    state->outline = NULL;
    writer->message.length = 0;
    if (*kept)
        write_patch(writer, state, seq, *kept);
    *kept = keep(*kept, outline, buffer_span(state), seq);
    return writer->message.length < state->length ? buffer_span(&writer->message) : (span){0};
}

void patch_writer_free(patch_writer *writer)
{
    free(writer->outline.marks);
    buffer_free(&writer->path);
    buffer_free(&writer->message);
}
