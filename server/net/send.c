/* Messages and goodbyes, framed for whichever the client speaks. */
#include <assert.h>
#include <stdio.h>

#include "server/log/log.h"
#include "server/net/frames.h"
#include "server/net/internal.h"

enum { MAX_MESSAGES = 2, QUEUE_ENTRY_BYTES = 48, CLOSE_TRY_LATER = 1013 };

static void write_messages(connection *connection, const span *messages, size_t count)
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
    net_bye(connection, "too_slow");
}

void net_send(connection *connection, const span *messages, size_t count)
{
    write_messages(connection, messages, count);
    drop_if_too_slow(connection);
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

static int close_code(const char *reason)
{
    if (strcmp(reason, "shutdown") == 0)
        return WSLAY_CODE_GOING_AWAY;
    if (strcmp(reason, "too_large") == 0)
        return WSLAY_CODE_MESSAGE_TOO_BIG;
    if (strcmp(reason, "too_slow") == 0)
        return WSLAY_CODE_POLICY_VIOLATION;
    return strcmp(reason, "server_full") == 0 ? CLOSE_TRY_LATER : WSLAY_CODE_NORMAL_CLOSURE;
}

void net_bye(connection *connection, const char *reason)
{
    if (connection->phase != CONNECTION_ACTIVE)
        return;
    LOG(LOG_DEBUG, "bye", "address", connection->address.text, "reason", reason);
    if (strcmp(reason, "too_slow") == 0)
        output_drop_unstarted(connection);
    char bye[128];
    int length = snprintf(bye, sizeof bye, "{\"type\":\"bye\",\"reason\":\"%.64s\"}", reason);
    write_messages(connection, &(span){bye, (size_t)length}, 1);
    if (connection->wire.mode == WIRE_WEBSOCKET)
        send_close(connection, close_code(reason), reason);
    else
        connection_close(connection);
}
