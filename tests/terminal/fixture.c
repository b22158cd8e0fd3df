#include "tests/terminal/fixture.h"

#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

#include "client/link/link.h"
#include "client/link/scratch.h"
#include "common/text/alloc.h"
#include "tests/support/scratch.h"

enum { READ_BYTES = 65536, RETRY_MS = 20 };

int fixture_set_up(void **state)
{
    char error[LINK_ERROR_BYTES];
    fixture *fixture = *state = alloc_zeroed(1, sizeof *fixture);
    fixture->folder = scratch_create(error);
    if (!fixture->folder)
        return -1;
    signal(SIGPIPE, SIG_IGN);
    setenv("XDG_STATE_HOME", fixture->folder, 1);
    setenv("LC_ALL", "C.UTF-8", 1);
    unsetenv("NO_COLOR");
    unsetenv("TMUX");
    return 0;
}

/* Killed outright: a game that the hang-up catches in LeakSanitizer's exit check never ends. */
static void close_windows(fixture *fixture)
{
    const char *socket = fixture_path(fixture, "tmux");
    process *panes = process_start(
        fixture, WORDS("tmux", "-S", socket, "list-panes", "-a", "-F", "#{pane_pid}"));
    if (process_finish(panes) != 0)
        return;
    char *at = panes->text.data;
    for (long group; (group = strtol(at, &at, 10)) > 1;)
        kill((pid_t)-group, SIGKILL);
    process_finish(process_start(fixture, WORDS("tmux", "-S", socket, "kill-server")));
}

int fixture_tear_down(void **state)
{
    fixture *fixture = *state;
    if (fixture->has_tmux)
        close_windows(fixture);
    for (process *each = fixture->processes; each < fixture->processes + MAX_PROCESSES; each++) {
        if (each->pid) {
            kill(each->pid, SIGKILL);
            process_finish(each);
        }
        buffer_free(&each->text);
    }
    child_server_stop(&fixture->server, SIGKILL);
    scratch_remove(fixture->folder);
    free(fixture);
    return 0;
}

void fixture_serve(fixture *fixture, const char *const *flags)
{
    char port[16], error[LINK_ERROR_BYTES];
    snprintf(port, sizeof port, "%d", fixture->server.address.port);
    const char *database = fixture_path(fixture, "server.db");
    const char *arguments[16] = {"--data", TEST_PACK, "--db",       database,
                                 "--port", port,      "--test-mode"};
    for (size_t i = 0; flags && flags[i]; i++)
        arguments[7 + i] = flags[i];
    if (!child_server_start(&fixture->server,
                            &(child_options){ONCEMORE_PROGRAM, arguments, FIXED_CHANCE, NULL},
                            error))
        fail_msg("%s", error);
    link_address_format(&fixture->server.address, fixture->address);
}

void fixture_restart(fixture *fixture)
{
    child_server_stop(&fixture->server, SIGKILL);
    fixture_serve(fixture, NULL);
}

const char *fixture_path(fixture *fixture, const char *name)
{
    snprintf(fixture->path, sizeof fixture->path, "%s/%s", fixture->folder, name);
    return fixture->path;
}

const char *fixture_invite(fixture *fixture, const char *code)
{
    snprintf(fixture->link, sizeof fixture->link, "http://%s/r/%.6s", fixture->address, code);
    return fixture->link;
}

void fixture_write(fixture *fixture, const char *name, const char *text)
{
    write_file(fixture_path(fixture, name), (span){text, strlen(text)});
}

static bool read_more(int fd, buffer *text)
{
    ssize_t got = read(fd, buffer_reserve(text, READ_BYTES), READ_BYTES);
    text->length += got > 0 ? (size_t)got : 0;
    buffer_text(text);
    return got > 0;
}

static buffer read_file(const char *path)
{
    buffer text = {0};
    int fd = open(path, O_RDONLY);
    while (fd >= 0 && read_more(fd, &text))
        continue;
    if (fd >= 0)
        close(fd);
    buffer_text(&text);
    return text;
}

buffer fixture_read(fixture *fixture, const char *name)
{
    return read_file(fixture_path(fixture, name));
}

/* Takes the place of the last process that has ended, once all places have been used. */
static process *free_place(fixture *fixture)
{
    process *ended = NULL;
    for (process *each = fixture->processes; each < fixture->processes + MAX_PROCESSES; each++) {
        if (!each->text.data)
            return each;
        ended = each->pid ? ended : each;
    }
    if (!ended)
        abort();
    buffer_free(&ended->text);
    return ended;
}

process *process_start(fixture *fixture, const char *const *words)
{
    int input[2], output[2];
    assert_int_equal(pipe2(input, O_CLOEXEC), 0);
    assert_int_equal(pipe2(output, O_CLOEXEC), 0);
    pid_t pid = fork();
    if (pid == 0) {
        dup2(input[0], STDIN_FILENO);
        dup2(output[1], STDOUT_FILENO);
        dup2(output[1], STDERR_FILENO);
        /* A test run in the background inherits these as ignored. */
        for (const int *number = (const int[]){SIGINT, SIGQUIT, SIGHUP, 0}; *number; number++)
            signal(*number, SIG_DFL);
        execvp(words[0], (char *const *)words);
        dprintf(STDERR_FILENO, "cannot run %s\n", words[0]);
        _exit(127);
    }
    assert_true(pid > 0);
    close(input[0]);
    close(output[1]);
    process *started = free_place(fixture);
    *started = (process){.pid = pid, .input = input[1], .output = output[0]};
    buffer_text(&started->text);
    return started;
}

process *fixture_host(fixture *fixture, const char *script, char code[CODE_BYTES])
{
    process *ada = PLAY(fixture, "--name", "Ada", "--hero", "Mage", fixture->address);
    process_type(ada, script);
    snprintf(code, CODE_BYTES, "%s", process_expect(ada, "/r/"));
    return ada;
}

void process_type(process *process, const char *text)
{
    assert_int_equal(write(process->input, text, strlen(text)), strlen(text));
}

static bool await_output(process *process, const char *wanted)
{
    struct pollfd waiting = {.fd = process->output, .events = POLLIN};
    if (poll(&waiting, 1, PATIENCE_MS) == 0) {
        fputs(process->text.data, stderr);
        fail_msg("still waiting for %s", wanted);
    }
    return read_more(process->output, &process->text);
}

const char *process_expect(process *process, const char *text)
{
    for (;;) {
        const char *match = strstr(process->text.data + process->found, text);
        /* With the rest of its line, so that a caller can read on. */
        if (match && strchr(match, '\n')) {
            process->found = (size_t)(match - process->text.data) + strlen(text);
            return process->text.data + process->found;
        }
        if (!process->pid || !await_output(process, text)) {
            fputs(process->text.data, stderr);
            fail_msg("it ended without printing %s", text);
        }
    }
}

int process_finish(process *process)
{
    close(process->input);
    while (await_output(process, "its end"))
        continue;
    close(process->output);
    int status = 0;
    waitpid(process->pid, &status, 0);
    process->pid = 0;
    return WIFSIGNALED(status) ? 128 + WTERMSIG(status) : WEXITSTATUS(status);
}

int count_in(const char *text, const char *part)
{
    int count = 0;
    for (; (text = strstr(text, part)); text++)
        count++;
    return count;
}

static bool is_alive(pid_t pid)
{
    char path[64];
    snprintf(path, sizeof path, "/proc/%d/stat", (int)pid);
    buffer stat = read_file(path);
    const char *name_end = strrchr(stat.data, ')');
    bool alive = name_end && name_end[2] != 'Z';
    buffer_free(&stat);
    return alive;
}

pid_t child_of(pid_t parent)
{
    char path[64];
    snprintf(path, sizeof path, "/proc/%d/task/%d/children", (int)parent, (int)parent);
    buffer children = read_file(path);
    pid_t child = (pid_t)strtol(children.data, NULL, 10);
    buffer_free(&children);
    assert_true(child > 0);
    return child;
}

void expect_gone(pid_t pid)
{
    int64_t deadline = link_now_ms() + PATIENCE_MS;
    for (; is_alive(pid); poll(NULL, 0, RETRY_MS))
        assert_true(link_now_ms() < deadline);
}
