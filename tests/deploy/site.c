#include "tests/deploy/site.h"

#include <netinet/in.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include "tests/support/scratch.h"

/* HAProxy inherits the socket, so there is no race for a free port and no wait for its start. */
static int listen_on_loopback(int *port)
{
    struct sockaddr_in address = {.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
    int fd = socket(AF_INET, SOCK_STREAM, 0);
    assert_int_equal(bind(fd, (struct sockaddr *)&address, sizeof address), 0);
    assert_int_equal(listen(fd, 64), 0);
    getsockname(fd, (struct sockaddr *)&address, &(socklen_t){sizeof address});
    *port = ntohs(address.sin_port);
    return fd;
}

/* -1 on a machine without IPv6. */
static int listen_on_ipv6_loopback(int *port)
{
    struct sockaddr_in6 address = {.sin6_family = AF_INET6, .sin6_addr = IN6ADDR_LOOPBACK_INIT};
    int fd = socket(AF_INET6, SOCK_STREAM, 0);
    if (bind(fd, (struct sockaddr *)&address, sizeof address) != 0 || listen(fd, 64) != 0) {
        close(fd);
        return -1;
    }
    getsockname(fd, (struct sockaddr *)&address, &(socklen_t){sizeof address});
    *port = ntohs(address.sin6_port);
    return fd;
}

site site_prepare(void)
{
    site made = {0};
    made.https_socket = listen_on_loopback(&made.https_port);
    made.http_socket = listen_on_loopback(&made.http_port);
    made.ipv6_socket = listen_on_ipv6_loopback(&made.ipv6_port);
    snprintf(made.url, sizeof made.url, "https://localhost:%d", made.https_port);
    /* Once, since a process reads SSL_CERT_FILE only once. */
    int status = site_run(&made, "test -f site.pem && exit; for name in own other; do "
                                 "openssl req -x509 -newkey ec -nodes -days 2 -subj /CN=$name "
                                 "-pkeyopt ec_paramgen_curve:P-256 -keyout $name.key "
                                 "-addext subjectAltName=DNS:localhost -out $name.crt; done && "
                                 "cat own.crt own.key >site.pem");
    assert_int_equal(status, 0);
    setenv("SSL_CERT_FILE", scratch_path("own.crt"), true);
    return made;
}

void site_start_proxy(site *site, const char *configuration)
{
    /* Only root could become the haproxy user. */
    assert_int_equal(site_run(site, "grep -vE '^ +(user|group) ' '%s/deploy/haproxy/%s' >proxy.cfg",
                              ONCEMORE_SOURCE_DIR, configuration),
                     0);
    buffer command = {0};
    buffer_add_format(&command,
                      "cd %s && export PATH=$PATH:/usr/sbin CERTIFICATE=site.pem "
                      "HTTPS_ADDRESS=fd@%d HTTP_ADDRESS=fd@%d NODE=127.0.0.1:%d",
                      scratch_path("."), site->https_socket, site->http_socket,
                      site->nodes[0].child.address.port);
    if (site->ipv6_port)
        buffer_add_format(&command, " HTTPS_ADDRESS=fd@%d,fd@%d", site->https_socket,
                          site->ipv6_socket);
    buffer_add_format(&command, " CERTBOT=127.0.0.1:%d", site->nodes[0].child.address.port);
    for (int i = 0; i < SITE_NODES; i++)
        buffer_add_format(&command, " NODE_%c=127.0.0.1:%d", 'A' + i,
                          site->nodes[i].child.address.port);
    buffer_add_text(&command, " && exec haproxy -db -f proxy.cfg >&2");
    site->proxy = fork();
    if (!site->proxy) {
        prctl(PR_SET_PDEATHSIG, SIGKILL);
        execl("/bin/sh", "sh", "-c", buffer_text(&command), (char *)NULL);
        _exit(1);
    }
    buffer_free(&command);
    close(site->https_socket);
    close(site->http_socket);
    close(site->ipv6_socket);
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
                       "curl -sS -4 -m 60 --noproxy '*' --cacert own.crt \"$@\"; }; %s",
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
