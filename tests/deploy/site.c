#include "tests/deploy/site.h"

#include <netinet/in.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include "tests/support/scratch.h"

#define AUTHORITY "caddy/pki/authorities/local/root.crt"

static int free_port(void)
{
    struct sockaddr_in address = {.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
    int fd = socket(AF_INET, SOCK_STREAM, 0);
    assert_int_equal(bind(fd, (struct sockaddr *)&address, sizeof address), 0);
    getsockname(fd, (struct sockaddr *)&address, &(socklen_t){sizeof address});
    close(fd);
    return ntohs(address.sin_port);
}

site site_prepare(void)
{
    site made = {.https_port = free_port(), .http_port = free_port()};
    snprintf(made.url, sizeof made.url, "https://localhost:%d", made.https_port);
    assert_int_equal(site_run(&made,
                              "openssl req -x509 -newkey ec -nodes -subj /CN=other -out other.crt "
                              "-pkeyopt ec_paramgen_curve:P-256 -keyout other.key"),
                     0);
    /* A process reads this only once, and Caddy keeps its authority from one start to the next. */
    setenv("SSL_CERT_FILE", scratch_path(AUTHORITY), true);
    return made;
}

void site_start_proxy(site *site, const char *configuration)
{
    buffer command = {0};
    buffer_add_format(&command, "cd '%s' && sed -e s/play.example.com/localhost/",
                      scratch_path("."));
    for (int i = 0; i < SITE_NODES; i++)
        buffer_add_format(&command, " -e s/10.0.0.%d:7411/127.0.0.1:%d/g", i + 1,
                          site->nodes[i].child.address.port);
    buffer_add_format(
        &command,
        " '%s/deploy/caddy/%s' >sites && export ONCEMORE_SITE=localhost ONCEMORE_PORT=%d && "
        "exec '%s/tests/deploy/caddy' %d %d sites",
        ONCEMORE_SOURCE_DIR, configuration, site->nodes[0].child.address.port, ONCEMORE_SOURCE_DIR,
        site->https_port, site->http_port);
    site->proxy = fork();
    if (!site->proxy) {
        prctl(PR_SET_PDEATHSIG, SIGKILL);
        execl("/bin/sh", "sh", "-c", buffer_text(&command), (char *)NULL);
        _exit(1);
    }
    buffer_free(&command);
    for (int64_t give_up_ms = link_now_ms() + PATIENCE_MS; site_run(site, "fetch -f $SITE/healthz");
         usleep(100000))
        assert_true(link_now_ms() < give_up_ms);
}

void site_stop(site *site)
{
    if (site->proxy > 0) {
        kill(site->proxy, SIGKILL);
        waitpid(site->proxy, NULL, 0);
    }
    for (int i = 0; i < SITE_NODES; i++)
        if (site->nodes[i].child.pid)
            server_stop(&site->nodes[i]);
    buffer_free(&site->output);
}

int site_run(site *site, const char *format, ...)
{
    char command[1024];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(command, sizeof command, format, arguments);
    va_end(arguments);
    return run_command(&site->output,
                       "cd '%s'; export XDG_STATE_HOME=\"$PWD\"; SITE=%s; PROGRAM='%s'; fetch() { "
                       "curl -sS --http1.1 -4 -m 60 --noproxy '*' --cacert " AUTHORITY
                       " \"$@\"; }; %s",
                       scratch_path("."), site->url, ONCEMORE_PROGRAM, command);
}

void assert_said(const site *site, const char *part)
{
    if (!memmem(site->output.data, site->output.length, part, strlen(part)))
        fail_msg("\"%s\" is not in:\n%.2000s", part, site->output.data);
}

player player_at(const char *url)
{
    link_address address;
    assert_null(link_address_parse(&address, url));
    return player_connect_to(&address);
}
