#define ZLIB_CONST

#include <stdio.h>
#include <stdlib.h>
#include <zlib.h>

#include "common/text/alloc.h"
#include "server/net/compressors.h"
#include "tests/net/port.h"

#define OFFER(text) "Sec-WebSocket-Extensions: " text "\r\n"
#define AGREED "Extensions: permessage-deflate; client_no_context_takeover"

enum { COMPRESSED = 0x40 };

static const char line[] =
    "{\"type\":\"patch\",\"patch\":[{\"op\":\"replace\",\"path\":\"/battle/turn\"}]}";

static const char *unpack(z_stream *stream, span packed)
{
    static char text[65536];
    stream->next_out = (Bytef *)text;
    stream->avail_out = sizeof text - 1;
    const span parts[] = {packed, BYTES("\0\0\xff\xff")};
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        stream->next_in = (const Bytef *)parts[i].data;
        stream->avail_in = (uInt)parts[i].length;
        assert_int_equal(inflate(stream, Z_SYNC_FLUSH), Z_OK);
    }
    *stream->next_out = '\0';
    return text;
}

static buffer deflated(span text, int level, int flush)
{
    z_stream stream = {.next_in = (const Bytef *)text.data, .avail_in = (uInt)text.length};
    deflateInit2(&stream, level, Z_DEFLATED, -MAX_WBITS, 8, Z_DEFAULT_STRATEGY);
    buffer out = {0};
    stream.next_out = (Bytef *)buffer_reserve(&out, text.length + 100);
    stream.avail_out = (uInt)text.length + 100;
    deflate(&stream, flush);
    out.length = stream.total_out - (flush == Z_SYNC_FLUSH ? 4 : 0);
    deflateEnd(&stream);
    return out;
}

static void an_offer_is_honoured_or_declined(void **state)
{
    static const char *const cases[][2] = {
        {OFFER("permessage-deflate"), AGREED "\r\n"},
        {OFFER("permessage-deflate; client_max_window_bits"), AGREED "\r\n"},
        {OFFER("permessage-deflate;client_no_context_takeover;client_max_window_bits=\"9\""),
         AGREED "\r\n"},
        {OFFER("permessage-deflate; server_max_window_bits = 15"),
         AGREED "; server_max_window_bits=15\r\n"},
        {OFFER("x-other, permessage-deflate; server_max_window_bits=10, permessage-deflate"),
         AGREED "\r\n"},
        {OFFER("permessage-deflate; server_max_window_bits=14")},
        {OFFER("permessage-deflate; server_max_window_bits")},
        {OFFER("permessage-deflate; server_no_context_takeover")},
        {OFFER("permessage-deflate; client_max_window_bits=16")},
        {OFFER("permessage-deflate; client_max_window_bits; client_max_window_bits")},
        {OFFER("permessage-deflate; client_no_context_takeover=1")},
        {OFFER("permessage-deflate; level=9")},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        client *me = dial_websocket(*state, cases[i][0]);
        if (cases[i][1])
            assert_contains(&me->head, cases[i][1]);
        else
            assert_null(strstr(me->head.data, "Extensions"));
        assert_echoes(me);
    }
}

static void compression_can_be_switched_off(void **state)
{
    ((port *)*state)->options.no_compression = true;
    client *me = dial_websocket(*state, OFFER("permessage-deflate"));
    assert_null(strstr(me->head.data, "Extensions"));
    put_frame(me, FIN | COMPRESSED | TEXT, BYTES("\0"));
    assert_close_frame(me, 1002, "bad_frame");
}

static void only_a_broadcast_is_compressed_and_only_for_those_who_agreed(void **state)
{
    port *port = *state;
    client *plain = dial_websocket(port, "");
    connection *to_plain = port->latest;
    client *me = dial_websocket(port, OFFER("permessage-deflate"));
    z_stream stream = {0};
    inflateInit2(&stream, -COMPRESSOR_WINDOW_BITS);
    for (int round = 0; round < 2; round++) {
        shared_message message = {.channel = port, .text = BYTES(line)};
        net_send_shared(to_plain, &message, NULL);
        net_send_shared(port->latest, &message, &BYTES("a token"));
        int first_byte;
        span packed = take_frame(me, &first_byte);
        assert_int_equal(first_byte, FIN | COMPRESSED | TEXT);
        assert_true(!round || packed.length < 16);
        assert_string_equal(unpack(&stream, packed), line);
        assert_string_equal(take_message(me), "a token");
        assert_string_equal(take_message(plain), line);
    }
    inflateEnd(&stream);
}

/* Readers move between rooms and miss messages, in any order, while compressors are given back. */
static void every_reader_can_read_whatever_it_missed(void **state)
{
    (void)state;
    enum { READERS = 6, ROUNDS = 5000 };
    static const char rooms[2];
    struct {
        z_stream stream;
        uint64_t last_sent;
        unsigned room;
    } readers[READERS] = {0};
    for (int i = 0; i < READERS; i++)
        inflateInit2(&readers[i].stream, -COMPRESSOR_WINDOW_BITS);
    compressors *all = compressors_new();
    unsigned seed = 1;
    size_t plain_bytes = 0, sent_bytes = 0;
    uint64_t now_ms = 0;
    for (int round = 0; round < ROUNDS; round++) {
        unsigned room = (unsigned)rand_r(&seed) % 2;
        char text[256];
        snprintf(text, sizeof text, "%s room %u, round %d", line, room, round);
        shared_message message = {.channel = &rooms[room], .text = span_of(text)};
        for (int i = 0; i < READERS; i++) {
            readers[i].room ^= rand_r(&seed) % 200 == 0;
            if (readers[i].room != room || rand_r(&seed) % 100 == 0)
                continue;
            span packed = compressors_pack(all, &message, &readers[i].last_sent, now_ms);
            if (packed.length)
                assert_string_equal(unpack(&readers[i].stream, packed), text);
            plain_bytes += strlen(text);
            sent_bytes += packed.length ? packed.length : strlen(text);
        }
        now_ms += rand_r(&seed) % 300 ? 10 : COMPRESSOR_IDLE_MS;
        compressors_release_idle(all, now_ms);
    }
    assert_true(sent_bytes < plain_bytes / 3);
    assert_true(compressors_count(all) > 0);
    compressors_release_idle(all, now_ms + COMPRESSOR_IDLE_MS);
    assert_int_equal(compressors_count(all), 0);
    compressors_free(all);
    for (int i = 0; i < READERS; i++)
        inflateEnd(&readers[i].stream);
}

static void long_and_random_messages_survive_the_windows_sliding(void **state)
{
    (void)state;
    z_stream stream = {0};
    inflateInit2(&stream, -COMPRESSOR_WINDOW_BITS);
    compressors *all = compressors_new();
    uint64_t last_sent = 0;
    unsigned seed = 1;
    buffer text = {0};
    for (int round = 0; round < 300; round++) {
        text.length = 0;
        for (size_t length = 1 + (size_t)rand_r(&seed) % (round % 10 ? 3000 : 60000);
             text.length < length;) {
            if (round % 3 && rand_r(&seed) % 4 == 0)
                buffer_add_text(&text, line);
            else
                buffer_add_char(&text, (char)(1 + rand_r(&seed) % 255));
        }
        shared_message message = {.channel = all, .text = buffer_span(&text)};
        assert_string_equal(unpack(&stream, compressors_pack(all, &message, &last_sent, 0)),
                            buffer_text(&text));
    }
    buffer_free(&text);
    compressors_free(all);
    inflateEnd(&stream);
}

static void a_request_may_be_compressed_in_any_valid_way(void **state)
{
    client *me = dial_websocket(*state, OFFER("permessage-deflate"));
    buffer longest = {0};
    add_repeated(&longest, 'x', 16384);
    const int ways[][2] = {{0, Z_SYNC_FLUSH}, {9, Z_SYNC_FLUSH}, {9, Z_FINISH}};
    for (size_t i = 0; i < COUNT_OF(ways); i++) {
        buffer packed = deflated(buffer_span(&longest), ways[i][0], ways[i][1]);
        put_frame(me, COMPRESSED | TEXT, (span){packed.data, 3});
        put_frame(me, FIN, (span){packed.data + 3, packed.length - 3});
        assert_string_equal(take_message(me), buffer_text(&longest));
        buffer_free(&packed);
    }
    put_frame(me, FIN | COMPRESSED | TEXT, BYTES("\0"));
    assert_string_equal(take_message(me), "");
    assert_echoes(me);
    buffer_free(&longest);
}

static void a_request_is_measured_as_it_is_inflated(void **state)
{
    const size_t sizes[] = {16385, 8 << 20};
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        client *me = dial_websocket(*state, OFFER("permessage-deflate"));
        buffer text = {0};
        add_repeated(&text, ' ', sizes[i]);
        buffer packed = deflated(buffer_span(&text), 6, Z_SYNC_FLUSH);
        assert_true(packed.length < 16384);
        put_frame(me, FIN | COMPRESSED | TEXT, buffer_span(&packed));
        assert_string_equal(take_message(me), BYE("too_large"));
        buffer_free(&text);
        buffer_free(&packed);
    }
}

static void bad_compression_closes_the_connection(void **state)
{
    buffer binary = deflated(BYTES("\xff"), 6, Z_SYNC_FLUSH),
           whole = deflated(BYTES(line), 0, Z_SYNC_FLUSH);
    const struct {
        int first_byte, code;
        span payload;
    } cases[] = {{TEXT, 1002, BYTES("\xff\xff\xff")},
                 {TEXT, 1002, {whole.data, 20}},
                 {PING, 1002, BYTES("\0")},
                 {TEXT, 1007, buffer_span(&binary)}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        client *me = dial_websocket(*state, OFFER("permessage-deflate"));
        put_frame(me, FIN | COMPRESSED | cases[i].first_byte, cases[i].payload);
        assert_close_frame(me, cases[i].code, cases[i].code == 1002 ? "bad_frame" : "bad_utf8");
    }
    buffer_free(&binary);
    buffer_free(&whole);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        PORT_TEST(an_offer_is_honoured_or_declined),
        PORT_TEST(compression_can_be_switched_off),
        PORT_TEST(only_a_broadcast_is_compressed_and_only_for_those_who_agreed),
        cmocka_unit_test(every_reader_can_read_whatever_it_missed),
        cmocka_unit_test(long_and_random_messages_survive_the_windows_sliding),
        PORT_TEST(a_request_may_be_compressed_in_any_valid_way),
        PORT_TEST(a_request_is_measured_as_it_is_inflated),
        PORT_TEST(bad_compression_closes_the_connection),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
