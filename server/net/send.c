/* Messages and goodbyes, framed for whichever the client speaks. */
#include <assert.h>
#include <stdio.h>
#include <utlist.h>

#include "server/log/log.h"
#include "server/net/compressors.h"
#include "server/net/frames.h"
#include "server/net/internal.h"

enum { MAX_MESSAGES = 2, QUEUE_ENTRY_BYTES = 48, RELEASE_EVERY_MS = 1000 };

static void write_messages(connection *connection, const span *messages, size_t count,
                           bool first_is_compressed)
{
    assert(count <= MAX_MESSAGES);
    char headers[MAX_MESSAGES][FRAME_HEADER_BYTES];
    struct iovec parts[2 * MAX_MESSAGES], *part = parts;
    bool framed = connection->wire.mode == WIRE_WEBSOCKET;
    for (size_t i = 0; i < count; i++) {
        size_t length = messages[i].length;
        if (framed)
            *part++ = (struct iovec){headers[i],
                                     frame_write_header(headers[i], WSLAY_TEXT_FRAME, length)};
        *part++ = (struct iovec){(char *)messages[i].data, length};
        if (!framed)
            *part++ = (struct iovec){"\n", 1};
    }
    if (first_is_compressed)
        headers[0][0] |= FRAME_COMPRESSED;
    if (count)
        output_write(connection, parts, 2 * count);
}

static void write_control(connection *connection, int opcode, span payload)
{
    char header[FRAME_HEADER_BYTES];
    struct iovec parts[] = {
        {header, frame_write_header(header, (enum wslay_opcode)opcode, payload.length)},
        {(char *)payload.data, payload.length}};
    output_write(connection, parts, 2);
}

/* Entries count too, or a great many tiny messages would take far more than the limit. */
static void drop_if_too_slow(connection *connection)
{
    size_t held = connection->unsent_bytes + connection->unsent_count * QUEUE_ENTRY_BYTES;
    if (held <= connection->net->options.max_unsent_bytes || connection->phase != CONNECTION_ACTIVE)
        return;
    connection->net->counters.too_slow++;
    net_bye(connection, BYE_TOO_SLOW);
}

void net_send(connection *connection, const span *messages, size_t count)
{
    write_messages(connection, messages, count, false);
    drop_if_too_slow(connection);
}

static void release_compressors(uv_timer_t *timer)
{
    net *net = timer->data;
    compressors_release_idle(net->compressors, uv_now(net->loop));
    if (!compressors_count(net->compressors))
        uv_timer_stop(timer);
}

void net_send_shared(connection *connection, shared_message *message, const span *reply)
{
    net *net = connection->net;
    span compressed = {0};
    if (connection->wire.inflates && connection->phase == CONNECTION_ACTIVE)
        compressed = compressors_pack(net->compressors, message, &connection->last_compressed,
                                      now_of(connection));
    if (compressed.length && !uv_is_active((uv_handle_t *)&net->compressor_timer))
        uv_timer_start(&net->compressor_timer, release_compressors, RELEASE_EVERY_MS,
                       RELEASE_EVERY_MS);
    span messages[] = {compressed.length ? compressed : message->text, reply ? *reply : (span){0}};
    write_messages(connection, messages, reply ? 2 : 1, compressed.length > 0);
    drop_if_too_slow(connection);
}

void net_send_to_all(net *net, span message)
{
    buffer *kept = &net->notices[net->notice_count++ % KEPT_NOTICES];
    kept->length = 0;
    buffer_add(kept, message.data, message.length);
    connection *each;
    DL_FOREACH (net->connections, each)
        if (each->has_session)
            net_schedule(each);
}

void send_notices(connection *connection)
{
    net *net = connection->net;
    if (net->notice_count - connection->notices_sent > KEPT_NOTICES)
        connection->notices_sent = net->notice_count - KEPT_NOTICES;
    while (connection->has_session && connection->notices_sent != net->notice_count) {
        span notice = buffer_span(&net->notices[connection->notices_sent++ % KEPT_NOTICES]);
        net_send(connection, &notice, 1);
    }
}

void send_control(connection *connection, int opcode, span payload)
{
    write_control(connection, opcode, payload);
    drop_if_too_slow(connection);
}

void send_close(connection *connection, int code, const char *reason)
{
    char payload[FRAME_CONTROL_BYTES] = {(char)(code >> 8), (char)code};
    size_t length = strnlen(reason, sizeof payload - 2);
    memcpy(payload + 2, reason, length);
    write_control(connection, WSLAY_CONNECTION_CLOSE, (span){payload, code ? length + 2 : 0});
    connection_close(connection);
}

void net_bye(connection *connection, bye_reason reason)
{
    if (connection->phase != CONNECTION_ACTIVE)
        return;
    const bye_row *row = bye_row_of(reason);
    LOG(LOG_DEBUG, "bye", "address", connection->address.text, "reason", row->word);
    if (reason == BYE_TOO_SLOW)
        output_drop_unstarted(connection);
    char bye[128];
    int length = snprintf(bye, sizeof bye, "{\"type\":\"bye\",\"reason\":\"%.64s\"}", row->word);
    write_messages(connection, &(span){bye, (size_t)length}, 1, false);
    if (connection->wire.mode == WIRE_WEBSOCKET)
        send_close(connection, row->close_code, row->word);
    else
        connection_close(connection);
}
