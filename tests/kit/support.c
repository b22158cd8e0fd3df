#include "tests/kit/support.h"

#include <arpa/inet.h>
#include <openssl/evp.h>
#include <openssl/sha.h>
#include <poll.h>
#include <sys/prctl.h>
#include <sys/wait.h>

cJSON *json_from(const char *text)
{
    buffer json = {0};
    add_with_quotes(&json, text);
    cJSON *value = cJSON_Parse(buffer_text(&json));
    buffer_free(&json);
    assert_non_null(value);
    return value;
}

int listen_on(link_address *address, const char *before, const char *after)
{
    struct sockaddr_in local = {.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
    socklen_t size = sizeof local;
    int listener = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0);
    assert_int_equal(bind(listener, (struct sockaddr *)&local, size), 0);
    assert_int_equal(listen(listener, 8), 0);
    assert_int_equal(getsockname(listener, (struct sockaddr *)&local, &size), 0);
    char text[LINK_ADDRESS_BYTES];
    snprintf(text, sizeof text, "%s%d%s", before, ntohs(local.sin_port), after);
    assert_null(link_address_parse(address, text));
    return listener;
}

void send_all(int fd, span bytes)
{
    assert_int_equal(send(fd, bytes.data, bytes.length, MSG_NOSIGNAL), bytes.length);
}

void add_upgrade(buffer *out, const char *request)
{
    static const char name[] = "Sec-WebSocket-Key: ";
    const char *key = strstr(request, name);
    char proof[80];
    uint8_t digest[SHA_DIGEST_LENGTH], accept[32];
    snprintf(proof, sizeof proof, "%.24s258EAFA5-E914-47DA-95CA-C5AB0DC85B11",
             key ? key + strlen(name) : "");
    SHA1((const uint8_t *)proof, strlen(proof), digest);
    EVP_EncodeBlock(accept, digest, sizeof digest);
    buffer_add_format(out, "HTTP/1.1 101 Switching Protocols\r\nsec-websocket-accept: %s\r\n\r\n",
                      accept);
}

program_run program_start(const char *const *arguments)
{
    const char *words[32] = {ONCEMORE_PROGRAM};
    for (size_t i = 0; arguments[i]; i++)
        words[i + 1] = arguments[i];
    program_run run = {.out_file = tmpfile(), .err_file = tmpfile()};
    assert_true(run.out_file && run.err_file);
    run.pid = fork();
    if (run.pid == 0) {
        prctl(PR_SET_PDEATHSIG, SIGKILL);
        dup2(fileno(run.out_file), STDOUT_FILENO);
        dup2(fileno(run.err_file), STDERR_FILENO);
        execv(words[0], (char *const *)words);
        _exit(127);
    }
    return run;
}

static const char *read_on(FILE *file, buffer *text)
{
    ssize_t count;
    while ((count =
                pread(fileno(file), buffer_reserve(text, BUFSIZ), BUFSIZ, (off_t)text->length)) > 0)
        text->length += (size_t)count;
    return buffer_text(text);
}

void program_await_error_output(program_run *run, const char *part)
{
    int64_t deadline_ms = link_now_ms() + PATIENCE_MS;
    while (!strstr(read_on(run->err_file, &run->err), part) && link_now_ms() < deadline_ms)
        poll(NULL, 0, 10);
    assert_contains(run->err.data, part);
}

void program_finish(program_run *run)
{
    int status;
    assert_int_equal(waitpid(run->pid, &status, 0), run->pid);
    run->status = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
    read_on(run->out_file, &run->out);
    read_on(run->err_file, &run->err);
    fclose(run->out_file);
    fclose(run->err_file);
}

program_run program_run_to_end(const char *const *arguments)
{
    program_run run = program_start(arguments);
    program_finish(&run);
    return run;
}

void program_free(program_run *run)
{
    buffer_free(&run->out);
    buffer_free(&run->err);
}
