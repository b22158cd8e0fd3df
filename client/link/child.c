#include "client/link/child.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include "client/link/link.h"
#include "common/text/alloc.h"
#include "common/text/utf8.h"

enum { START_TIMEOUT_MS = 60000, STOP_TIMEOUT_MS = 30000, STOP_POLL_MS = 2, EXEC_FAILED = 127 };

static size_t count_words(const char *const *words)
{
    size_t count = 0;
    while (words && words[count])
        count++;
    return count;
}

static const char **make_arguments(const char *program, const char *const *extra)
{
    const char *const fixed[] = {program, "serve", "--port", "0"};
    size_t count = count_words(extra);
    const char **words = alloc_zeroed(COUNT_OF(fixed) + count + 1, sizeof *words);
    memcpy(words, fixed, sizeof fixed);
    for (size_t i = 0; i < count; i++)
        words[COUNT_OF(fixed) + i] = extra[i];
    return words;
}

/* The extra variables come first, where getenv finds them before inherited ones. */
static const char **make_variables(const char *const *extra)
{
    size_t count = count_words(extra), inherited = count_words((const char *const *)environ);
    const char **words = alloc_zeroed(count + inherited + 1, sizeof *words);
    for (size_t i = 0; i < count; i++)
        words[i] = extra[i];
    for (size_t i = 0; i < inherited; i++)
        if (strncmp(environ[i], "ONCEMORE_", strlen("ONCEMORE_")) != 0)
            words[count++] = environ[i];
    return words;
}

static int open_log(const char *path)
{
    if (path)
        return open(path, O_RDWR | O_APPEND | O_CREAT | O_CLOEXEC, 0600);
    FILE *file = tmpfile();
    if (!file)
        return open("/dev/null", O_RDWR | O_CLOEXEC);
    int log = fcntl(fileno(file), F_DUPFD_CLOEXEC, 0);
    fclose(file);
    return log;
}

static _Noreturn void become_server(const char **arguments, const char **variables, int output,
                                    int log, pid_t parent)
{
    sigset_t none;
    sigemptyset(&none);
    sigprocmask(SIG_SETMASK, &none, NULL);
    setpgid(0, 0);
    /* SIGKILL also ends a frozen server, and the store has everything that was acknowledged. */
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    if (getppid() != parent)
        _exit(EXEC_FAILED);
    dup2(output, STDOUT_FILENO);
    dup2(log, STDERR_FILENO);
    int nothing = open("/dev/null", O_RDONLY | O_CLOEXEC);
    if (nothing >= 0)
        dup2(nothing, STDIN_FILENO);
    execvpe(arguments[0], (char *const *)arguments, (char *const *)variables);
    dprintf(STDERR_FILENO, "cannot run %s: %s\n", arguments[0], strerror(errno));
    _exit(EXEC_FAILED);
}

static bool spawn(child_server *server, const child_options *options)
{
    char self[PATH_MAX] = "";
    if (readlink("/proc/self/exe", self, sizeof self - 1) < 0 || access(self, X_OK) != 0)
        snprintf(self, sizeof self, "/proc/self/exe");
    int ends[2];
    server->log = open_log(options->log_path);
    if (server->log < 0 || pipe2(ends, O_CLOEXEC) != 0)
        return false;
    const char **arguments =
        make_arguments(options->program ? options->program : self, options->arguments);
    const char **variables = make_variables(options->variables);
    pid_t parent = getpid(), child = fork();
    if (child == 0)
        become_server(arguments, variables, ends[1], server->log, parent);
    free(arguments);
    free(variables);
    close(ends[1]);
    server->output = ends[0];
    server->pid = child > 0 ? child : 0;
    return child > 0;
}

static bool read_address(child_server *server)
{
    static const char start[] = "listening on ";
    char line[LINK_ADDRESS_BYTES] = "";
    int64_t deadline_ms = link_now_ms() + START_TIMEOUT_MS;
    for (size_t length = 0; !strchr(line, '\n');) {
        struct pollfd waiting = {.fd = server->output, .events = POLLIN};
        if (link_now_ms() > deadline_ms)
            return false;
        if (poll(&waiting, 1, 1000) <= 0)
            continue;
        ssize_t count = read(server->output, line + length, sizeof line - 1 - length);
        if (count <= 0)
            return false;
        length += (size_t)count;
    }
    line[strcspn(line, "\n")] = '\0';
    link_address *address = &server->address;
    if (strncmp(line, start, strlen(start)) != 0 ||
        link_address_parse(address, line + strlen(start)))
        return false;
    if (!strcmp(address->host, "0.0.0.0"))
        snprintf(address->host, sizeof address->host, "127.0.0.1");
    else if (!strcmp(address->host, "::"))
        snprintf(address->host, sizeof address->host, "::1");
    return true;
}

static void add_last_logged_line(buffer *out, int log)
{
    char tail[LINK_ERROR_BYTES];
    off_t from = lseek(log, 0, SEEK_END) - (off_t)sizeof tail + 1;
    ssize_t length = pread(log, tail, sizeof tail - 1, from > 0 ? from : 0);
    while (length > 0 && tail[length - 1] == '\n')
        length--;
    tail[length > 0 ? length : 0] = '\0';
    const char *line = strrchr(tail, '\n');
    line = line ? line + 1 : tail;
    if (!strncmp(line, "oncemore: ", strlen("oncemore: ")))
        line += strlen("oncemore: ");
    line = *line ? line : "it never said where it listens";
    utf8_add_printable(out, line, strlen(line));
}

static void close_files(child_server *server)
{
    if (server->output >= 0)
        close(server->output);
    if (server->log >= 0)
        close(server->log);
    server->output = server->log = -1;
}

bool child_server_start(child_server *server, const child_options *options,
                        char error[LINK_ERROR_BYTES])
{
    *server = (child_server){.output = -1, .log = -1};
    buffer reason = {0};
    if (!spawn(server, options))
        buffer_add_text(&reason, strerror(errno));
    else if (!read_address(server))
        add_last_logged_line(&reason, server->log);
    else
        return true;
    snprintf(error, LINK_ERROR_BYTES, "the server did not start: %s", buffer_text(&reason));
    buffer_free(&reason);
    child_server_stop(server, SIGKILL);
    close_files(server);
    return false;
}

int child_server_stop(child_server *server, int signal_number)
{
    if (server->pid <= 0)
        return 0;
    /* A frozen server must run to stop cleanly. Waking it comes first: a SIGCONT that arrives while
     * it exits cancels the stop that LeakSanitizer waits for, and it hangs. */
    if (signal_number != SIGKILL)
        kill(server->pid, SIGCONT);
    kill(server->pid, signal_number);
    int64_t deadline_ms = link_now_ms() + STOP_TIMEOUT_MS;
    int status = 0;
    while (waitpid(server->pid, &status, WNOHANG) == 0) {
        if (link_now_ms() > deadline_ms)
            kill(server->pid, SIGKILL);
        poll(NULL, 0, STOP_POLL_MS);
    }
    server->pid = 0;
    close_files(server);
    return WIFSIGNALED(status) ? 128 + WTERMSIG(status) : WEXITSTATUS(status);
}
