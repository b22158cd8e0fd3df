/* Bytes go straight to the kernel. Only what it does not take is copied, into a queue. */
#include <errno.h>
#include <stdlib.h>
#include <utlist.h>

#include "common/text/alloc.h"
#include "server/net/internal.h"

enum { PIECES_PER_WRITE = 64, JOINED_BYTES = 8192 };

/* The rest of one write, so it ends where a message ends. */
typedef struct unsent {
    struct unsent *prev, *next;
    size_t length, sent;
    char bytes[];
} unsent;

static size_t length_of(const struct iovec *parts, size_t count)
{
    size_t length = 0;
    for (size_t i = 0; i < count; i++)
        length += parts[i].iov_len;
    return length;
}

/* Joining short parts costs less than the kernel takes to gather them. */
static ssize_t send_parts(int fd, struct iovec *parts, size_t count)
{
    if (length_of(parts, count) > JOINED_BYTES)
        return sendmsg(fd, &(struct msghdr){.msg_iov = parts, .msg_iovlen = count}, MSG_NOSIGNAL);
    char joined[JOINED_BYTES], *end = joined;
    for (size_t i = 0; i < count; i++)
        if (parts[i].iov_len)
            end = mempcpy(end, parts[i].iov_base, parts[i].iov_len);
    return send(fd, joined, (size_t)(end - joined), MSG_NOSIGNAL);
}

static size_t try_write(connection *connection, struct iovec *parts, size_t count)
{
    ssize_t written = send_parts(connection->fd, parts, count);
    if (written < 0) {
        if (errno != EAGAIN && errno != EINTR && errno != ENOBUFS)
            connection_abandon(connection);
        return 0;
    }
    connection->net->counters.bytes_out += (uint64_t)written;
    return (size_t)written;
}

static void enqueue(connection *connection, const struct iovec *parts, size_t count, size_t skip,
                    size_t length)
{
    unsent *piece = alloc_resize(NULL, sizeof *piece + length);
    piece->length = piece->sent = 0;
    for (size_t i = 0; i < count; i++) {
        size_t skipped = skip < parts[i].iov_len ? skip : parts[i].iov_len;
        size_t rest = parts[i].iov_len - skipped;
        if (rest)
            memcpy(piece->bytes + piece->length, (char *)parts[i].iov_base + skipped, rest);
        piece->length += rest;
        skip -= skipped;
    }
    if (!connection->unsent)
        connection->progress_at = now_of(connection);
    DL_APPEND(connection->unsent, piece);
    connection->unsent_bytes += length;
    connection->unsent_count++;
    if (connection->wire.mode == WIRE_HTTP)
        connection->net->unsent_http_bytes += length;
    connection_watch(connection);
}

static void dequeue(connection *connection, unsent *piece)
{
    DL_DELETE(connection->unsent, piece);
    connection->unsent_bytes -= piece->length - piece->sent;
    connection->unsent_count--;
    if (connection->wire.mode == WIRE_HTTP)
        connection->net->unsent_http_bytes -= piece->length;
    free(piece);
}

void output_write(connection *connection, struct iovec *parts, size_t count)
{
    if (connection->phase != CONNECTION_ACTIVE)
        return;
    size_t length = length_of(parts, count);
    size_t written = connection->unsent ? 0 : try_write(connection, parts, count);
    if (written < length && connection->phase == CONNECTION_ACTIVE)
        enqueue(connection, parts, count, written, length - written);
}

static void after_progress(connection *connection)
{
    connection->progress_at = now_of(connection);
    if (connection->phase == CONNECTION_ACTIVE) {
        net_schedule(connection); /* its input may have been waiting for this */
        if (!connection->unsent && connection->has_session)
            connection->net->handlers.drained(connection->session);
    } else if (!connection->unsent) {
        connection_flushed(connection);
    }
    connection_watch(connection);
}

void output_flush(connection *connection)
{
    struct iovec parts[PIECES_PER_WRITE];
    size_t count = 0;
    for (unsent *piece = connection->unsent; piece && count < COUNT_OF(parts); piece = piece->next)
        parts[count++] = (struct iovec){piece->bytes + piece->sent, piece->length - piece->sent};
    size_t written = try_write(connection, parts, count);
    if (!written)
        return;
    unsent *piece, *next;
    DL_FOREACH_SAFE (connection->unsent, piece, next) {
        size_t rest = piece->length - piece->sent;
        if (written < rest) {
            piece->sent += written;
            connection->unsent_bytes -= written;
            break;
        }
        written -= rest;
        dequeue(connection, piece);
    }
    after_progress(connection);
}

void output_drop_unstarted(connection *connection)
{
    unsent *piece, *next;
    DL_FOREACH_SAFE (connection->unsent, piece, next)
        if (piece != connection->unsent)
            dequeue(connection, piece);
}

void output_free(connection *connection)
{
    unsent *piece, *next;
    DL_FOREACH_SAFE (connection->unsent, piece, next)
        dequeue(connection, piece);
}

net_backlog net_backlog_of(const connection *connection)
{
    if (!connection->unsent || connection->phase != CONNECTION_ACTIVE)
        return (net_backlog){0};
    return (net_backlog){connection->unsent_bytes,
                         (int64_t)(now_of(connection) - connection->progress_at)};
}
