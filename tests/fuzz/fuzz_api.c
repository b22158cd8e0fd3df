/* Calls to the API of a whole server, which lives on from one input to the next. Each line is a
 * method and a path, then a tab and a body. A `@` in the path stands for the latest room's code. */
#include <arpa/inet.h>
#include <assert.h>
#include <poll.h>
#include <stdlib.h>
#include <unistd.h>

#include "common/text/json_read.h"
#include "server/host/parts.h"
#include "server/log/log.h"
#include "server/net/spans.h"
#include "tests/fuzz/fixture_pack.h"

/* A wait is given up after so many rounds of the loop. */
enum { MAX_LINES = 8, MAX_ROUNDS = 50 };

static char latest_room[STORE_CODE_SIZE] = "ABCDEF";

static host *start_server(void)
{
    static host_options options = {.net = {.host = "127.0.0.1",
                                           .max_request_bytes = 16384,
                                           .max_connections = 100,
                                           .handshake_ms = 60000,
                                           .api_token = "sesame"},
                                   .store.location = "none"};
    options.rooms = rooms_defaults;
    options.rooms.test_mode = true;
    log_configure(LOG_NOTHING, false);
    buffer problem = {0};
    host *started = host_open(&options, fixture_pack_copy(), &problem);
    assert(started);
    return started;
}

static void write_request(buffer *out, span line)
{
    const char *tab = memchr(line.data, '\t', line.length);
    size_t head_length = tab ? (size_t)(tab - line.data) : line.length;
    for (size_t i = 0; i < head_length; i++) {
        if (line.data[i] == '@')
            buffer_add_text(out, latest_room);
        else if (line.data[i] == ' ')
            buffer_add_text(out, " /api/v1/");
        else
            buffer_add_char(out, line.data[i]);
    }
    span_skip(&line, head_length);
    buffer_add_format(out,
                      " HTTP/1.1\r\nAuthorization: Bearer sesame\r\nConnection: close\r\n"
                      "Content-Length: %zu\r\n\r\n",
                      line.length);
    buffer_add(out, line.data, line.length);
}

static void check_answer(buffer *answer)
{
    const char *body = strstr(buffer_text(answer), "\r\n\r\n");
    if (!body || !body[4] || !strstr(answer->data, "application/json"))
        return;
    json_problem problem;
    cJSON *json = json_parse(span_of(body + 4), 16, &problem);
    bool is_error = strtol(answer->data + strlen("HTTP/1.1 "), NULL, 10) >= 400;
    assert(json && is_error == (*json_get_text(json, "message") != '\0'));
    if (strlen(json_get_text(json, "room")) == STORE_CODE_SIZE - 1)
        memcpy(latest_room, json_get_text(json, "room"), STORE_CODE_SIZE);
    cJSON_Delete(json);
}

static void call(host *server, span line)
{
    struct sockaddr_in address = {.sin_family = AF_INET,
                                  .sin_port = htons((uint16_t)host_port(server)),
                                  .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
    int fd = socket(AF_INET, SOCK_STREAM, 0);
    /* Closing then resets, which ends a wait and leaves no port behind. */
    setsockopt(fd, SOL_SOCKET, SO_LINGER, &(struct linger){.l_onoff = 1}, sizeof(struct linger));
    if (connect(fd, (struct sockaddr *)&address, sizeof address) != 0)
        abort();
    buffer text = {0};
    write_request(&text, line);
    send(fd, text.data, text.length, MSG_DONTWAIT | MSG_NOSIGNAL);
    text.length = 0;
    ssize_t got = -1;
    for (int round = 0; got && round < MAX_ROUNDS; round++) {
        if (round && uv_backend_timeout(&server->loop) != 0)
            poll(&(struct pollfd){uv_backend_fd(&server->loop), POLLIN, 0}, 1, 1);
        uv_run(&server->loop, UV_RUN_NOWAIT);
        got = recv(fd, buffer_reserve(&text, 65536), 65536, MSG_DONTWAIT);
        text.length += got > 0 ? (size_t)got : 0;
        if (text.length && text.data[0] == '{')
            break; /* it was taken for a game client */
    }
    if (!got)
        check_answer(&text);
    buffer_free(&text);
    close(fd);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static host *server;
    if (!server)
        server = start_server();
    span rest = {(const char *)data, size}, line;
    for (int lines = 0; lines < MAX_LINES && span_take_part(&rest, '\n', &line); lines++)
        call(server, line);
    return 0;
}
