#include "client/terminal/game/documents.h"

#include <errno.h>
#include <stdio.h>

#include "client/terminal/text/terms.h"

enum { HOLD_MS = 1000, RETRY_MS = 15000, MAX_NAME_BYTES = 64, PATH_BYTES = MAX_NAME_BYTES + 32 };

/* Text from the server becomes part of a path, and of a file's name. */
static bool is_plain_name(const char *name)
{
    static const char allowed[] =
        "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-_";
    return *name && strlen(name) <= MAX_NAME_BYTES && !name[strspn(name, allowed)];
}

/* Leaves `path` empty if there is nothing to ask for yet. */
static void find_path(const game *game, document_kind kind, char path[PATH_BYTES])
{
    const cJSON *room = json_get(json_get(game->state, "state"), "room");
    const char *language = json_get_text(room ? room : game->hello, "language");
    const char *hash = json_get_text(game->pack, "hash");
    *path = '\0';
    if (!json_get(game->hello, "languages"))
        return;
    if (kind == DOCUMENT_LOCALE && is_plain_name(language))
        snprintf(path, PATH_BYTES, "/locales/%s.json", language);
    else if (kind == DOCUMENT_SITE && !game->session.private)
        snprintf(path, PATH_BYTES, "/site.json");
    else if (kind == DOCUMENT_CATALOG && is_plain_name(hash))
        snprintf(path, PATH_BYTES, "/packs/%s/catalog.json", hash);
    else if (kind == DOCUMENT_CATALOG && !room)
        snprintf(path, PATH_BYTES, "/catalog.json");
}

static void use(game *game, document_kind kind, cJSON *content)
{
    if (kind == DOCUMENT_CATALOG) {
        terms_use_catalog(content);
    } else if (kind == DOCUMENT_LOCALE) {
        terms_use_locale(content);
    } else {
        cJSON_Delete(game->site);
        game->site = content;
    }
}

static void follow(game *game, document_kind kind)
{
    document *document = &game->documents[kind];
    if (document->download && download_is_over(document->download)) {
        span body = download_body(document->download);
        document->has_failed = !body.data;
        if (body.data)
            use(game, kind, text_parse_clean(body));
        download_free(document->download);
        document->download = NULL;
    }
    char path[PATH_BYTES];
    find_path(game, kind, path);
    bool is_new = strcmp(path, text_of(&document->path)) != 0;
    bool retries = document->has_failed && !document->download &&
                   link_now_ms() - document->asked_at_ms > RETRY_MS;
    if (!*path || !(is_new || retries))
        return;
    download_free(document->download);
    document->download = download_begin(&game->session.home, path);
    document->asked_at_ms = link_now_ms();
    document->has_failed = !is_new;
    text_set(&document->path, path);
}

static void write_replay(game *game)
{
    const char *file = text_of(&game->replay.path);
    span body = download_body(game->replay.download);
    if (!body.data) {
        game_notice(game, "The replay was not saved. %s", download_problem(game->replay.download));
        return;
    }
    FILE *out = fopen(file, "wxe");
    bool written = out && fwrite(body.data, 1, body.length, out) == body.length;
    if (out && fclose(out) == 0 && written)
        game_notice(game, PLAIN "Saved. To read it: oncemore replay %s", file);
    else
        game_notice(game, "%s was not written: %s.", file, strerror(errno));
}

void documents_follow(game *game)
{
    for (document_kind kind = 0; kind < DOCUMENT_KIND_COUNT; kind++)
        follow(game, kind);
    if (game->replay.download && download_is_over(game->replay.download)) {
        write_replay(game);
        download_free(game->replay.download);
        game->replay.download = NULL;
    }
}

static bool awaits_since(const game *game, int64_t since_ms)
{
    for (const document *each = game->documents; each < game->documents + DOCUMENT_KIND_COUNT;
         each++)
        if (each->download && !each->has_failed && each->asked_at_ms > since_ms)
            return true;
    return false;
}

bool documents_are_awaited(const game *game)
{
    return game->replay.download || awaits_since(game, INT64_MIN);
}

bool documents_hold_messages(const game *game)
{
    return awaits_since(game, link_now_ms() - HOLD_MS);
}

void documents_save_replay(game *game, const char *id)
{
    char path[PATH_BYTES];
    if (!is_plain_name(id)) {
        game_notice(game, "There is no such finished battle; try history.");
    } else if (game->replay.download) {
        game_notice(game, "A replay is still being saved.");
    } else {
        snprintf(path, sizeof path, "/replays/%s.json", id);
        game->replay.download = download_begin(&game->session.home, path);
        snprintf(path, sizeof path, "oncemore-%s.json", id);
        text_set(&game->replay.path, path);
    }
}

static void forget(document *document)
{
    download_free(document->download);
    buffer_free(&document->path);
    *document = (struct document){0};
}

void documents_forget(game *game)
{
    for (document_kind kind = 0; kind < DOCUMENT_KIND_COUNT; kind++) {
        forget(&game->documents[kind]);
        use(game, kind, NULL);
    }
    forget(&game->replay);
}
