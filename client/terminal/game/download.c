#include "client/terminal/game/download.h"

#include <errno.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>

#include "client/link/fetch.h"
#include "client/terminal/text/text.h"
#include "common/text/alloc.h"

enum { DOWNLOAD_MS = 10000, PATH_BYTES = DOWNLOAD_MAX_ID_BYTES + 32 };

struct download {
    link_address server;
    char path[PATH_BYTES], file[PATH_BYTES];
    buffer report;
    pthread_t thread;
    atomic_bool is_over;
};

static void write_file(download *download, const buffer *text)
{
    FILE *out = fopen(download->file, "wxe");
    bool written = out && fwrite(text->data, 1, text->length, out) == text->length;
    if (out && fclose(out) == 0 && written)
        buffer_add_format(&download->report, PLAIN "Saved. To read it: oncemore replay %s",
                          download->file);
    else
        buffer_add_format(&download->report, "%s was not written: %s.", download->file,
                          strerror(errno));
}

static void *fetch_and_write(void *context)
{
    download *download = context;
    char error[LINK_ERROR_BYTES] = "The server has no such replay now.";
    buffer text = {0};
    fetch_request request = {.path = download->path, .timeout_ms = DOWNLOAD_MS};
    if (link_fetch(&download->server, &request, &text, error) == 200)
        write_file(download, &text);
    else
        buffer_add_text(&download->report, error);
    buffer_free(&text);
    download->is_over = true;
    return NULL;
}

download *download_begin(const link_address *server, const char *id)
{
    download *download = alloc_zeroed(1, sizeof *download);
    download->server = *server;
    snprintf(download->path, sizeof download->path, "/replays/%s.json", id);
    snprintf(download->file, sizeof download->file, "oncemore-%s.json", id);
    if (pthread_create(&download->thread, NULL, fetch_and_write, download) == 0)
        return download;
    free(download);
    return NULL;
}

bool download_is_over(const download *download)
{
    return download->is_over;
}

void download_end(download *download, buffer *report)
{
    pthread_join(download->thread, NULL);
    buffer_free(report);
    *report = download->report;
    free(download);
}
