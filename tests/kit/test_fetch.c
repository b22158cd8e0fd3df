#include "tests/kit/support.h"

#include <sys/socket.h>
#include <sys/wait.h>

#include "client/link/fetch.h"

/* Asks a server that gives `answer` only if the request is as it should be. */
static void expect_answer(const char *answer, int status, const char *words)
{
    link_address address;
    int listener = listen_on(&address, "http://127.0.0.1:", "/game");
    pid_t server = fork();
    if (server == 0) {
        char request[1024] = "";
        int fd = accept(listener, NULL, NULL);
        if (read(fd, request, sizeof request - 1) > 0 && strstr(request, "PUT /game/x HTTP/1.1") &&
            strstr(request, "Bearer key\r\n") && strstr(request, "Length: 2\r\n\r\n{}"))
            dprintf(fd, "%s", answer);
        _exit(0);
    }
    close(listener);
    buffer body = {0};
    char error[LINK_ERROR_BYTES];
    fetch_request request = {"PUT", "/x", "key", BYTES("{}"), PATIENCE_MS};
    assert_int_equal(link_fetch(&address, &request, &body, error), status);
    assert_contains(status ? body.data : error, words);
    buffer_free(&body);
    waitpid(server, NULL, 0);
}

static void a_body_is_read_however_its_end_is_marked(void **state)
{
    (void)state;
    expect_answer("HTTP/1.1 201 Created\r\nContent-Length: 4\r\n\r\nmade", 201, "made");
    expect_answer("HTTP/1.1 200 OK\r\nTransfer-Encoding: chunked\r\n\r\n"
                  "2\r\non\r\n1\r\ne\r\n0\r\n\r\n",
                  200, "one");
    expect_answer("HTTP/1.0 404 Not Found\r\n\r\nnone", 404, "none");
}

static void half_an_answer_is_no_answer(void **state)
{
    (void)state;
    expect_answer("HTTP/1.1 200 OK\r\nContent-Length: 9\r\n\r\nhalf", 0, "closed the connection");
    expect_answer("", 0, "closed the connection");
    expect_answer("SSH-2.0\r\n", 0, "did not answer in HTTP");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_body_is_read_however_its_end_is_marked),
        cmocka_unit_test(half_an_answer_is_no_answer),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
