#define ZLIB_CONST

#include "server/net/document.h"

#include <sodium.h>
#include <stdlib.h>
#include <zlib.h>

#include "common/text/alloc.h"

enum { GZIP_WRAPPER = 16, MEMORY_LEVEL = 8, LARGE_BYTES = 1 << 20 };

static buffer gzip(span body)
{
    z_stream stream = {.next_in = (const Bytef *)body.data, .avail_in = (uInt)body.length};
    int level = body.length > LARGE_BYTES ? Z_BEST_SPEED : Z_DEFAULT_COMPRESSION;
    if (deflateInit2(&stream, level, Z_DEFLATED, MAX_WBITS + GZIP_WRAPPER, MEMORY_LEVEL,
                     Z_DEFAULT_STRATEGY) != Z_OK)
        abort();
    char *bytes = alloc_resize(NULL, body.length + 1);
    stream.next_out = (Bytef *)bytes;
    stream.avail_out = (uInt)body.length;
    size_t length = deflate(&stream, Z_FINISH) == Z_STREAM_END ? stream.total_out : 0;
    deflateEnd(&stream);
    return (buffer){
        .data = alloc_resize(bytes, length + 1), .length = length, .capacity = length + 1};
}

document document_prepare(const char *type, span body)
{
    document made = {.type = type, .body = body};
    if (strncmp(type, "image/", 6) != 0 || strstr(type, "xml"))
        made.gzipped = gzip(body);
    unsigned char hash[DOCUMENT_HASH_BYTES];
    crypto_generichash(hash, sizeof hash, (const unsigned char *)body.data, body.length, NULL, 0);
    sodium_bin2hex(made.tag, sizeof made.tag, hash, sizeof hash);
    return made;
}

void document_free(document *document)
{
    buffer_free(&document->gzipped);
}
