#include "tests/kit/support.h"

#include <poll.h>
#include <sys/socket.h>
#include <zlib.h>

typedef struct pair {
    server_link *link;
    int server;
    buffer request;
} pair;

static pair open_pair(const char *before, const char *after)
{
    link_address address;
    int listener = listen_on(&address, before, after);
    pair ends = {.link = link_open_as(&address, LINK_COMPRESSED)};
    span message;
    /* "localhost" may be ::1 first, and the link tries the next address only when it is driven. */
    while (poll(&(struct pollfd){listener, POLLIN, 0}, 1, 0) == 0)
        assert_int_equal(link_receive(ends.link, &message, 1), LINK_NONE);
    ends.server = accept(listener, NULL, NULL);
    close(listener);
    while (address.websocket && !strstr(buffer_text(&ends.request), "\r\n\r\n")) {
        assert_int_equal(link_receive(ends.link, &message, 1), LINK_NONE);
        ssize_t count = recv(ends.server, buffer_reserve(&ends.request, 1024), 1024, MSG_DONTWAIT);
        ends.request.length += count > 0 ? (size_t)count : 0;
    }
    return ends;
}

/* `first` arrives in the same packet as the handshake. */
static void upgrade(pair *ends, span first)
{
    buffer answer = {0};
    add_upgrade(&answer, ends->request.data);
    buffer_add(&answer, first.data, first.length);
    send_all(ends->server, buffer_span(&answer));
    buffer_free(&answer);
    assert_true(link_flush(ends->link, PATIENCE_MS));
}

static pair open_compressed(void)
{
    pair ends = open_pair("ws://127.0.0.1:", "");
    assert_contains(ends.request.data, "Sec-WebSocket-Extensions: permessage-deflate\r\n");
    buffer answer = {0};
    add_upgrade(&answer, ends.request.data);
    answer.length -= 2;
    buffer_add_text(&answer, "Sec-WebSocket-Extensions: permessage-deflate; "
                             "server_max_window_bits=12\r\n\r\n");
    send_all(ends.server, buffer_span(&answer));
    buffer_free(&answer);
    return ends;
}

static void close_pair(pair *ends)
{
    link_close(ends->link);
    close(ends->server);
    buffer_free(&ends->request);
}

static void expect_message(pair *ends, const char *text)
{
    span message;
    assert_int_equal(link_receive(ends->link, &message, PATIENCE_MS), LINK_MESSAGE);
    assert_string_equal(message.data, text);
    assert_int_equal(message.length, strlen(text));
}

static void expect_end(pair *ends, const char *words)
{
    span message;
    assert_int_equal(link_receive(ends->link, &message, PATIENCE_MS), LINK_CLOSED);
    assert_contains(link_error(ends->link), words);
    assert_int_equal(link_fd(ends->link), -1);
    assert_false(link_send_text(ends->link, "{}"));
    close_pair(ends);
}

static void expect_frame(const pair *ends, uint8_t first_byte, const char *payload)
{
    uint8_t frame[128];
    size_t length = strlen(payload);
    assert_int_equal(recv(ends->server, frame, 6 + length, MSG_WAITALL), 6 + length);
    assert_int_equal(frame[0], first_byte);
    assert_int_equal(frame[1], 0x80 | length);
    for (size_t i = 0; i < length; i++)
        assert_int_equal(frame[6 + i] ^ frame[2 + i % 4], payload[i]);
}

static void lines_come_whole_however_they_are_cut(void **state)
{
    (void)state;
    pair ends = open_pair("localhost:", "");
    span message;
    send_all(ends.server, BYTES("one\r\n\ntwo\nthr"));
    expect_message(&ends, "one");
    expect_message(&ends, "two");
    assert_int_equal(link_receive(ends.link, &message, 10), LINK_NONE);
    send_all(ends.server, BYTES("ee\n"));
    expect_message(&ends, "three");
    shutdown(ends.server, SHUT_WR);
    expect_end(&ends, "the server closed the connection");
}

static void a_refused_connection_says_where_and_why(void **state)
{
    (void)state;
    link_address address;
    char error[LINK_ERROR_BYTES];
    close(listen_on(&address, "127.0.0.1:", ""));
    assert_null(link_connect(&address, PATIENCE_MS, error));
    assert_contains(error, "cannot connect to 127.0.0.1:");
    assert_contains(error, "Connection refused");
}

static void a_server_that_never_answers_times_out(void **state)
{
    (void)state;
    link_address address;
    char error[LINK_ERROR_BYTES];
    int listener = listen_on(&address, "ws://127.0.0.1:", "");
    assert_null(link_connect(&address, 50, error));
    assert_contains(error, "did not answer in time");
    close(listener);
}

static void the_last_words_survive_a_failed_write_and_there_is_no_sigpipe(void **state)
{
    (void)state;
    pair ends = open_pair("127.0.0.1:", "");
    assert_true(link_flush(ends.link, PATIENCE_MS));
    send_all(ends.server, BYTES("bye\n"));
    close(ends.server);
    ends.server = -1;
    while (link_send_text(ends.link, "{}"))
        poll(NULL, 0, 1);
    expect_message(&ends, "bye");
    expect_end(&ends, "disconnected from 127.0.0.1:");
}

static void an_endless_line_is_cut_off(void **state)
{
    (void)state;
    pair ends = open_pair("127.0.0.1:", "");
    char filler[8192];
    span message;
    memset(filler, 'a', sizeof filler);
    while (link_next(ends.link, &message) == LINK_NONE)
        send(ends.server, filler, sizeof filler, MSG_DONTWAIT | MSG_NOSIGNAL);
    expect_end(&ends, "more than 1 MiB");
}

static void a_server_that_does_not_read_is_given_up(void **state)
{
    (void)state;
    pair ends = open_pair("127.0.0.1:", "");
    char filler[65536] = {0};
    assert_true(link_flush(ends.link, PATIENCE_MS));
    while (link_send(ends.link, (span){filler, sizeof filler}))
        continue;
    expect_end(&ends, "does not read");
}

static void a_websocket_opens_under_the_prefix_and_then_sends_what_was_queued(void **state)
{
    (void)state;
    pair ends = open_pair("http://127.0.0.1:", "/node/a/r/ABCDEF");
    assert_contains(ends.request.data, "GET /node/a/ws HTTP/1.1\r\nHost: 127.0.0.1:");
    assert_true(link_send_text(ends.link, "early"));
    assert_false(link_is_open(ends.link));
    upgrade(&ends, BYTES("\x81\x02hi"));
    assert_true(link_is_open(ends.link));
    expect_frame(&ends, 0x81, "early");

    /* The message is buffered already, so the link itself must make poll return. */
    struct pollfd waiting = {link_fd(ends.link), link_events(ends.link), 0};
    assert_int_equal(poll(&waiting, 1, PATIENCE_MS), 1);
    expect_message(&ends, "hi");
    assert_int_equal(link_receive(ends.link, &(span){0}, 0), LINK_NONE);
    assert_int_equal(link_events(ends.link), POLLIN);
    close_pair(&ends);
}

static void fragments_are_joined_and_a_ping_between_them_is_answered(void **state)
{
    (void)state;
    static const char frames[] = "\x01\x02on\x89\x03you\x00\x00\x80\x01"
                                 "e";
    pair ends = open_pair("ws://127.0.0.1:", "");
    upgrade(&ends, BYTES(""));
    for (size_t i = 0; i < sizeof frames - 1; i++) {
        assert_int_equal(link_receive(ends.link, &(span){0}, 1), LINK_NONE);
        send_all(ends.server, (span){frames + i, 1});
    }
    expect_message(&ends, "one");
    expect_frame(&ends, 0x8A, "you");
    send_all(ends.server, BYTES("\x88\x09\x03\xe8kicked\x1b"));
    expect_end(&ends, "closed the connection (kicked\xEF\xBF\xBD)");
}

static void a_wrong_frame_ends_the_link(void **state)
{
    (void)state;
    const struct {
        span bytes;
        const char *words;
    } cases[] = {
        {BYTES("\x80\x01x"), "broken"},
        {BYTES("\x83\x01x"), "broken"},
        {BYTES("\xC1\x01x"), "broken"},
        {BYTES("\x01\x01x\x81\x01x"), "broken"},
        {BYTES("\x81\x7F\x00\x00\x00\x01\x00\x00\x00\x00x"), "more than 1 MiB"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        pair ends = open_pair("ws://127.0.0.1:", "");
        upgrade(&ends, cases[i].bytes);
        expect_end(&ends, cases[i].words);
    }
}

/* The frames are the examples of RFC 7692, section 7.2.3. */
static void compressed_messages_share_a_window_and_mix_with_plain_ones(void **state)
{
    (void)state;
    pair ends = open_compressed();
    send_all(ends.server, BYTES("\x41\x03\xf2\x48\xcd\x80\x04\xc9\xc9\x07\x00"
                                "\x81\x02ok\xc1\x05\xf2\x00\x11\x00\x00"));
    expect_message(&ends, "Hello");
    expect_message(&ends, "ok");
    expect_message(&ends, "Hello");
    send_all(ends.server, BYTES("\xc1\x02\xff\xff"));
    expect_end(&ends, "compressed message that is broken");
}

static void a_small_frame_that_inflates_past_the_limit_ends_the_link(void **state)
{
    (void)state;
    enum { ZLIB_HEADER = 2, PLAIN_BYTES = 2 * LINK_MAX_MESSAGE_BYTES };
    Bytef packed[8192], *plain = alloc_zeroed(PLAIN_BYTES, 1);
    uLongf length = sizeof packed;
    assert_int_equal(compress(packed, &length, plain, PLAIN_BYTES), Z_OK);
    free(plain);
    length -= ZLIB_HEADER;
    pair ends = open_compressed();
    send_all(ends.server, (span){(char[]){'\xc1', 126, (char)(length >> 8), (char)length}, 4});
    send_all(ends.server, (span){(char *)packed + ZLIB_HEADER, length});
    expect_end(&ends, "more than 1 MiB");
}

static void a_wrong_handshake_ends_the_link(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        {"HTTP/1.1 404 Not Found\r\n\r\n", "answered HTTP 404 Not Found"},
        {"HTTP/1.1 101 OK\r\nSec-WebSocket-Accept: no\r\n\r\n", "handshake is wrong"},
        {"SSH-2.0-OpenSSH\r\n", "did not answer in HTTP"},
        {"HTTP/1.\r\n\r\n", "instead of opening a WebSocket"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        pair ends = open_pair("ws://127.0.0.1:", "");
        send_all(ends.server, (span){cases[i][0], strlen(cases[i][0])});
        expect_end(&ends, cases[i][1]);
    }
}

static void a_redirect_to_another_host_or_to_plain_http_is_not_followed(void **state)
{
    (void)state;
    link_address other;
    int listener = listen_on(&other, "127.0.0.1:", "");
    for (const char *const *start = WORDS("https://localhost", "http://127.0.0.1"); *start;
         start++) {
        pair ends = open_pair("ws://127.0.0.1:", "");
        dprintf(ends.server, "HTTP/1.1 301 Moved\r\nLocation: %s:%d/ws\r\n\r\n", *start,
                other.port);
        expect_end(&ends, "answered HTTP 301");
    }
    close(listener);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(lines_come_whole_however_they_are_cut),
        cmocka_unit_test(a_refused_connection_says_where_and_why),
        cmocka_unit_test(a_server_that_never_answers_times_out),
        cmocka_unit_test(the_last_words_survive_a_failed_write_and_there_is_no_sigpipe),
        cmocka_unit_test(an_endless_line_is_cut_off),
        cmocka_unit_test(a_server_that_does_not_read_is_given_up),
        cmocka_unit_test(a_websocket_opens_under_the_prefix_and_then_sends_what_was_queued),
        cmocka_unit_test(fragments_are_joined_and_a_ping_between_them_is_answered),
        cmocka_unit_test(a_wrong_frame_ends_the_link),
        cmocka_unit_test(compressed_messages_share_a_window_and_mix_with_plain_ones),
        cmocka_unit_test(a_small_frame_that_inflates_past_the_limit_ends_the_link),
        cmocka_unit_test(a_redirect_to_another_host_or_to_plain_http_is_not_followed),
        cmocka_unit_test(a_wrong_handshake_ends_the_link),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
