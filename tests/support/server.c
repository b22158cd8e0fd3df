#include "tests/support/server.h"

#include <arpa/inet.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "client/link/link.h"
#include "tests/support/check.h"
#include "tests/support/scratch.h"

static bool has_test_mode(const char *const *arguments)
{
    while (*arguments && strcmp(*arguments, "--test-mode") != 0)
        arguments++;
    return *arguments != NULL;
}

test_server server_start(const char *const *arguments)
{
    static int started;
    test_server server = {.log_path = scratch_path("server-%d.log", ++started)};
    child_options options = {.program = ONCEMORE_PROGRAM,
                             .arguments = arguments,
                             .variables = has_test_mode(arguments) ? FIXED_CHANCE : NULL,
                             .log_path = server.log_path};
    char error[LINK_ERROR_BYTES];
    if (!child_server_start(&server.child, &options, error))
        fail_msg("the server did not start: %s", error);
    return server;
}

void server_stop(test_server *server)
{
    int status = child_server_stop(&server->child, SIGTERM);
    if (status)
        fail_msg("the server ended with %d:\n%s", status, read_whole_file(server->log_path).data);
}

void server_kill(test_server *server)
{
    assert_int_equal(child_server_stop(&server->child, SIGKILL), 128 + SIGKILL);
}

int server_get(const test_server *server, const char *path, buffer *body)
{
    int fd = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0);
    struct sockaddr_in address = {.sin_family = AF_INET,
                                  .sin_port = htons((uint16_t)server->child.address.port),
                                  .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
    assert_int_equal(connect(fd, (struct sockaddr *)&address, sizeof address), 0);
    dprintf(fd, "GET %s HTTP/1.1\r\nHost: 127.0.0.1\r\nConnection: close\r\n\r\n", path);
    body->length = 0;
    for (ssize_t got; (got = read(fd, buffer_reserve(body, 65536), 65536)) > 0;)
        body->length += (size_t)got;
    close(fd);
    const char *head_end = strstr(buffer_text(body), "\r\n\r\n");
    assert_non_null(head_end);
    int status = (int)strtol(body->data + strlen("HTTP/1.1 "), NULL, 10);
    buffer_drop_front(body, (size_t)(head_end + 4 - body->data));
    buffer_text(body);
    return status;
}

void server_await_log(const test_server *server, const char *text)
{
    for (int64_t end_ms = link_now_ms() + PATIENCE_MS;; usleep(5000)) {
        buffer log = read_whole_file(server->log_path);
        bool found = strstr(log.data, text) != NULL;
        if (link_now_ms() > end_ms)
            assert_contains(log.data, text);
        buffer_free(&log);
        if (found)
            return;
    }
}
