#include "client/terminal/game/download.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>

#include "client/link/fetch.h"
#include "common/text/alloc.h"

enum { DOWNLOAD_MS = 10000 };

struct download {
    link_address server;
    char *path;
    buffer body;
    int status;
    char problem[LINK_ERROR_BYTES];
    atomic_int holders; /* the game, and the thread while it runs */
};

void download_free(download *download)
{
    if (!download || atomic_fetch_sub(&download->holders, 1) > 1)
        return;
    buffer_free(&download->body);
    free(download->path);
    free(download);
}

static void *fetch(void *context)
{
    download *download = context;
    fetch_request request = {.path = download->path, .timeout_ms = DOWNLOAD_MS};
    download->status = link_fetch(&download->server, &request, &download->body, download->problem);
    if (download->status)
        snprintf(download->problem, sizeof download->problem, "The server does not have it now.");
    download_free(download);
    return NULL;
}

download *download_begin(const link_address *server, const char *path)
{
    download *download = alloc_zeroed(1, sizeof *download);
    download->server = *server;
    download->path = alloc_copy(path, strlen(path));
    download->holders = 2;
    pthread_t thread;
    if (pthread_create(&thread, NULL, fetch, download) == 0) {
        pthread_detach(thread);
    } else {
        snprintf(download->problem, sizeof download->problem,
                 "This computer has no thread to spare.");
        download->holders = 1;
    }
    return download;
}

bool download_is_over(const download *download)
{
    return download->holders == 1;
}

span download_body(const download *download)
{
    return download->status == 200 ? buffer_span(&download->body) : (span){0};
}

const char *download_problem(const download *download)
{
    return download->problem;
}
