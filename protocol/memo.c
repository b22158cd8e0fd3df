#include "protocol/memo.h"

#include <stdlib.h>
#include <uthash.h>

#include "common/text/alloc.h"

typedef struct memo_entry {
    UT_hash_handle hh;
    memo_writer *write;
    span text;
    size_t mark_count;
    json_mark marks[]; /* and then the source and the text */
} memo_entry;

void memo_clear(memo *memo)
{
    memo_entry *entry = memo->entries;
    HASH_CLEAR(hh, memo->entries);
    for (memo_entry *next; entry; entry = next) {
        next = entry->hh.next;
        free(entry);
    }
    buffer_free(&memo->scratch);
    free(memo->outline.marks);
    *memo = (struct memo){0};
}

static memo_entry *add_entry(memo *memo, memo_writer *write, span source, unsigned hash)
{
    if (memo->bytes > MEMO_MAX_BYTES)
        memo_clear(memo);
    buffer *text = &memo->scratch;
    text->outline = &memo->outline;
    text->length = 0;
    write(text, source.data);

    size_t marks_size = memo->outline.count * sizeof(json_mark);
    size_t size = sizeof(memo_entry) + marks_size + source.length + text->length;
    memo_entry *entry = alloc_resize(NULL, size);
    char *key = mempcpy(entry->marks, memo->outline.marks, marks_size);
    char *copy = mempcpy(key, source.data, source.length);
    entry->write = write;
    entry->text = (span){memcpy(copy, text->data, text->length), text->length};
    entry->mark_count = memo->outline.count;
    HASH_ADD_KEYPTR_BYHASHVALUE(hh, memo->entries, key, (unsigned)source.length, hash, entry);
    memo->bytes += size;
    return entry;
}

/* A word at a time, where uthash takes a byte. It only has to spread, since keys are compared. */
static unsigned hash_of(memo_writer *write, const char *source, size_t size)
{
    uint64_t hash = (uintptr_t)write;
    for (uint64_t word; size >= sizeof word; source += sizeof word, size -= sizeof word) {
        memcpy(&word, source, sizeof word);
        hash = (hash << 11 | hash >> 53) + word;
    }
    return (unsigned)((hash ^ hash >> 32) * UINT64_C(0x9E3779B97F4A7C15) >> 32);
}

void memo_write(memo *memo, buffer *out, memo_writer *write, const void *source, size_t size)
{
    if (!memo) {
        write(out, source);
        return;
    }
    unsigned hash = hash_of(write, source, size);
    memo_entry *entry;
    HASH_FIND_BYHASHVALUE(hh, memo->entries, source, (unsigned)size, hash, entry);
    if (!entry || entry->write != write)
        entry = add_entry(memo, write, (span){source, size}, hash);
    if (out->outline)
        json_outline_append(out->outline, out->length, entry->marks, entry->mark_count);
    buffer_add(out, entry->text.data, entry->text.length);
}
