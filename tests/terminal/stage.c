#include "tests/terminal/stage.h"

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

int stage_set_up(void **state)
{
    char error[LINK_ERROR_BYTES];
    stage *stage = *state = alloc_zeroed(1, sizeof *stage);
    stage->folder = scratch_create(error);
    if (!stage->folder)
        return -1;
    signal(SIGPIPE, SIG_IGN);
    setenv("XDG_STATE_HOME", stage->folder, 1);
    setenv("LC_ALL", "C.UTF-8", 1);
    unsetenv("NO_COLOR");
    unsetenv("TMUX");
    return 0;
}

/* Killed outright: a game that the hang-up catches in LeakSanitizer's exit check never ends. */
static void close_windows(stage *stage)
{
    const char *socket = stage_path(stage, "tmux");
    process *panes =
        process_start(stage, WORDS("tmux", "-S", socket, "list-panes", "-a", "-F", "#{pane_pid}"));
    if (process_finish(panes) != 0)
        return;
    char *at = panes->text.data;
    for (long group; (group = strtol(at, &at, 10)) > 1;)
        kill((pid_t)-group, SIGKILL);
    process_finish(process_start(stage, WORDS("tmux", "-S", socket, "kill-server")));
}

int stage_tear_down(void **state)
{
    stage *stage = *state;
    if (stage->has_tmux)
        close_windows(stage);
    for (process *each = stage->processes; each < stage->processes + MAX_PROCESSES; each++) {
        if (each->pid) {
            kill(each->pid, SIGKILL);
            process_finish(each);
        }
        buffer_free(&each->text);
    }
    child_server_stop(&stage->server, SIGKILL);
    scratch_remove(stage->folder);
    free(stage);
    return 0;
}

void stage_serve(stage *stage, const char *const *flags)
{
    char port[16], error[LINK_ERROR_BYTES];
    snprintf(port, sizeof port, "%d", stage->server.address.port);
    const char *database = stage_path(stage, "server.db");
    const char *arguments[16] = {"--data", TEST_PACK, "--db",       database,
                                 "--port", port,      "--test-mode"};
    for (size_t i = 0; flags && flags[i]; i++)
        arguments[7 + i] = flags[i];
    if (!child_server_start(&stage->server,
                            &(child_options){ONCEMORE_PROGRAM, arguments, NULL, NULL}, error))
        fail_msg("%s", error);
    link_address_format(&stage->server.address, stage->address);
}

void stage_restart(stage *stage)
{
    child_server_stop(&stage->server, SIGKILL);
    stage_serve(stage, NULL);
}

const char *stage_path(stage *stage, const char *name)
{
    snprintf(stage->path, sizeof stage->path, "%s/%s", stage->folder, name);
    return stage->path;
}

const char *stage_invite(stage *stage, const char *code)
{
    snprintf(stage->link, sizeof stage->link, "http://%s/r/%.6s", stage->address, code);
    return stage->link;
}

void stage_write(stage *stage, const char *name, const char *text)
{
    write_file(stage_path(stage, name), (span){text, strlen(text)});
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

buffer stage_read(stage *stage, const char *name)
{
    return read_file(stage_path(stage, name));
}

/* Takes the place of the last process that has ended, once all places have been used. */
static process *free_place(stage *stage)
{
    process *ended = NULL;
    for (process *each = stage->processes; each < stage->processes + MAX_PROCESSES; each++) {
        if (!each->text.data)
            return each;
        ended = each->pid ? ended : each;
    }
    if (!ended)
        abort();
    buffer_free(&ended->text);
    return ended;
}

process *process_start(stage *stage, const char *const *words)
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
    process *started = free_place(stage);
    *started = (process){.pid = pid, .input = input[1], .output = output[0]};
    buffer_text(&started->text);
    return started;
}

process *stage_host(stage *stage, const char *script, char code[CODE_BYTES])
{
    process *ada = PLAY(stage, "--name", "Ada", "--hero", "Mage", stage->address);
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
