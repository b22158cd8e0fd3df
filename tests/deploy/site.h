/* The real Caddy on loopback, with a shipped configuration and a certificate for localhost. */
#ifndef ONCEMORE_TESTS_DEPLOY_SITE_H
#define ONCEMORE_TESTS_DEPLOY_SITE_H

#include "tests/support/check.h"
#include "tests/support/player.h"

enum { SITE_NODES = 3 };

typedef struct site {
    char url[32];
    int https_port, http_port;
    test_server nodes[SITE_NODES]; /* the test starts those that it needs */
    pid_t proxy;
    buffer output; /* of the latest command */
} site;

/* Picks the ports. Clients trust Caddy's own authority, and not other.crt. */
site site_prepare(void);

/* With a file of deploy/caddy. Returns once the site answers. */
void site_start_proxy(site *site, const char *configuration);
void site_stop(site *site);

/* Runs a shell command beside the certificates and returns its status. It can use $SITE, $PROGRAM,
 * and `fetch`, which is curl. */
int site_run(site *site, const char *format, ...) __attribute__((format(printf, 2, 3)));

void assert_said(const site *site, const char *part);

player player_at(const char *url);

#endif
