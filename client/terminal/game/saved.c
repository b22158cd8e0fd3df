#include "client/terminal/game/saved.h"

#include <errno.h>
#include <fcntl.h>
#include <sodium.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#include "client/terminal/text/dump.h"
#include "client/terminal/text/text.h"

enum { FORMAT = 1, MAX_FILE_BYTES = 1 << 20, SECRET_BYTES = 32 };

/* Longer than the private server keeps a campaign. */
enum { EXPIRED_SECONDS = 400 * 24 * 3600 };

/* In the lock file, byte 0 guards changes and a byte for each token marks a seat in use. */
enum { CHANGE_BYTE = 0 };

void saved_open(saved_games *games, const char *folder)
{
    *games = (saved_games){
        .folder = open(folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC), .name = "", .claim = -1};
}

static int open_file(int folder, const char *file, int flags)
{
    return folder < 0 ? -1 : openat(folder, file, flags | O_CLOEXEC | O_NOFOLLOW, 0600);
}

static struct flock one_byte(short type, off_t offset)
{
    return (struct flock){.l_type = type, .l_whence = SEEK_SET, .l_start = offset, .l_len = 1};
}

static off_t token_byte(const char *token)
{
    uint32_t hash = 0;
    for (; *token; token++)
        hash = (uint32_t)(((uint64_t)hash * 131 + (unsigned char)*token) % 1000000007);
    return (off_t)hash + 1;
}

static int take_lock(int folder)
{
    int fd = open_file(folder, "seats.lock", O_RDWR | O_CREAT);
    struct flock lock = one_byte(F_WRLCK, CHANGE_BYTE);
    if (fd >= 0)
        fcntl(fd, F_OFD_SETLKW, &lock);
    return fd;
}

/* A file that cannot be understood is set aside; one that is newer or unreadable is left alone. */
static const char *read_file(int folder, cJSON **file)
{
    *file = NULL;
    int fd = open_file(folder, "seats.json", O_RDONLY);
    if (fd < 0 && errno != ENOENT)
        return "seats.json cannot be read, so seats are not saved.";
    buffer text = {0};
    if (fd >= 0) {
        ssize_t got = read(fd, buffer_reserve(&text, MAX_FILE_BYTES), MAX_FILE_BYTES);
        text.length = got > 0 ? (size_t)got : 0;
        close(fd);
    }
    cJSON *found = text.length ? text_parse_clean(buffer_span(&text)) : NULL;
    buffer_free(&text);
    int64_t format = json_get_int(found, "format", 0);
    if (format == FORMAT && cJSON_IsArray(json_get(found, "seats"))) {
        *file = found;
        return NULL;
    }
    cJSON_Delete(found);
    if (format > FORMAT)
        return "seats.json is from a newer Oncemore, so seats are not saved.";
    *file = cJSON_CreateObject();
    cJSON_AddNumberToObject(*file, "format", FORMAT);
    cJSON_AddArrayToObject(*file, "seats");
    if (fd >= 0 && renameat(folder, "seats.json", folder, "seats.json.damaged") == 0)
        return "seats.json was damaged and is now seats.json.damaged.";
    return NULL;
}

static bool write_file(int folder, const cJSON *file)
{
    int fd = open_file(folder, "seats.json.new", O_WRONLY | O_CREAT | O_TRUNC);
    if (fd < 0)
        return false;
    char *text = cJSON_Print(file);
    bool written = text && fchmod(fd, 0600) == 0 && dprintf(fd, "%s\n", text) > 0 && fsync(fd) == 0;
    free(text);
    return close(fd) == 0 && written &&
           renameat(folder, "seats.json.new", folder, "seats.json") == 0;
}

static void adopt(saved_games *games, cJSON *file, int lock_fd)
{
    cJSON_Delete(games->file);
    games->file = file;
    games->name = json_get_text(file, "name");
    games->count = 0;
    const cJSON *entry;
    cJSON_ArrayForEach (entry, json_get(file, "seats")) {
        const char *token = json_get_text(entry, "token");
        if (games->count == SAVED_MAX_SEATS || !*token)
            continue;
        struct flock probe = one_byte(F_WRLCK, token_byte(token));
        games->seats[games->count++] = (saved_seat){
            .server = json_get_text(entry, "server"),
            .room = json_get_text(entry, "room"),
            .token = token,
            .name = json_get_text(entry, "name"),
            .hero = json_get_text(entry, "hero"),
            .friends = json_get_text(entry, "friends"),
            .last_replay = cJSON_GetStringValue(json_get(entry, "lastreplay")),
            .level = dump_int(entry, "level", 0),
            .refused = json_get_bool(entry, "refused"),
            .spectator = json_get_bool(entry, "spectator"),
            .is_match = json_get_bool(entry, "match"),
            .return_url = json_get_text(entry, "returnurl"),
            .in_use = fcntl(lock_fd, F_OFD_GETLK, &probe) == 0 && probe.l_type != F_UNLCK,
            .time = json_get_int(entry, "time", 0),
        };
    }
}

/* What to change in the file. Each part may be left out. */
typedef struct change {
    const saved_seat *seat;
    const char *player_name, *forgotten, *refused;
    bool needs_secret;
} change;

/* Names are unique in a room, so a new token for the same name means that the old one is void. */
static bool is_superseded(const cJSON *entry, const saved_seat *seat)
{
    return dump_is(entry, "token", seat->token) ||
           (dump_is(entry, "server", seat->server) && dump_is(entry, "room", seat->room) &&
            dump_is(entry, "name", seat->name) &&
            (json_get_bool(entry, "spectator") || !seat->spectator));
}

/* A token that may still open a seat is never dropped to make space. */
static bool make_space(cJSON *seats)
{
    if (cJSON_GetArraySize(seats) < SAVED_MAX_SEATS)
        return true;
    cJSON *entry, *oldest = NULL;
    cJSON_ArrayForEach (entry, seats) {
        if (json_get_bool(entry, "spectator") ||
            json_get_int(entry, "time", 0) < time(NULL) - EXPIRED_SECONDS)
            oldest = entry;
    }
    cJSON_Delete(cJSON_DetachItemViaPointer(seats, oldest));
    return oldest;
}

static void add_seat(cJSON *seats, const saved_seat *seat)
{
    cJSON *entry = cJSON_CreateObject();
    cJSON_AddStringToObject(entry, "server", seat->server);
    cJSON_AddStringToObject(entry, "room", seat->room);
    cJSON_AddStringToObject(entry, "token", seat->token);
    cJSON_AddStringToObject(entry, "name", seat->name);
    cJSON_AddBoolToObject(entry, "spectator", seat->spectator);
    cJSON_AddNumberToObject(entry, "time", (double)time(NULL));
    cJSON_AddStringToObject(entry, "hero", seat->hero);
    cJSON_AddNumberToObject(entry, "level", seat->level);
    cJSON_AddStringToObject(entry, "friends", seat->friends);
    cJSON_AddStringToObject(entry, "lastreplay", seat->last_replay);
    if (seat->is_match) {
        cJSON_AddTrueToObject(entry, "match");
        cJSON_AddStringToObject(entry, "returnurl", seat->return_url);
    }
    cJSON_InsertItemInArray(seats, 0, entry);
}

static void set_member(cJSON *object, const char *key, cJSON *value)
{
    cJSON_DeleteItemFromObjectCaseSensitive(object, key);
    cJSON_AddItemToObject(object, key, value);
}

static void add_secret(cJSON *file)
{
    uint8_t secret[SECRET_BYTES];
    char hex[2 * SECRET_BYTES + 1];
    randombytes_buf(secret, sizeof secret);
    set_member(file, "secret",
               cJSON_CreateString(sodium_bin2hex(hex, sizeof hex, secret, sizeof secret)));
}

static const char *apply(int folder, cJSON *file, const change *change)
{
    cJSON *seats = cJSON_GetObjectItemCaseSensitive(file, "seats");
    for (cJSON *entry = seats->child, *next; entry; entry = next) {
        next = entry->next;
        if (change->refused && dump_is(entry, "token", change->refused))
            set_member(entry, "refused", cJSON_CreateTrue());
        else if ((change->forgotten && dump_is(entry, "token", change->forgotten)) ||
                 (change->seat && is_superseded(entry, change->seat)))
            cJSON_Delete(cJSON_DetachItemViaPointer(seats, entry));
    }
    if (change->seat && !make_space(seats))
        return "There is no space to save this seat: forget an old one, or keep this one's link.";
    if (change->seat)
        add_seat(seats, change->seat);
    if (change->player_name)
        set_member(file, "name", cJSON_CreateString(change->player_name));
    if (change->needs_secret && !*json_get_text(file, "secret"))
        add_secret(file);
    return write_file(folder, file) ? NULL
                                    : "seats.json cannot be written, so this seat is not saved.";
}

/* Reads the file afresh under the lock, so that another client's changes are kept. */
static const char *update(saved_games *games, const change *change)
{
    int lock_fd = take_lock(games->folder);
    if (lock_fd < 0) {
        adopt(games, NULL, -1);
        return "The state folder cannot be written, so seats are not saved.";
    }
    cJSON *file;
    const char *problem = read_file(games->folder, &file);
    const char *failure = file && change ? apply(games->folder, file, change) : NULL;
    adopt(games, file, lock_fd);
    close(lock_fd);
    return failure ? failure : problem;
}

const char *saved_load(saved_games *games)
{
    return update(games, NULL);
}

const char *saved_remember(saved_games *games, const saved_seat *seat, const char *player_name)
{
    saved_release(games);
    int fd = open_file(games->folder, "seats.lock", O_RDWR | O_CREAT);
    struct flock lock = one_byte(F_RDLCK, token_byte(seat->token));
    if (fd >= 0) {
        fcntl(fd, F_OFD_SETLK, &lock);
        games->claim = fd;
    }
    return update(games, &(change){.seat = seat, .player_name = player_name});
}

const char *saved_forget(saved_games *games, const char *token)
{
    return update(games, &(change){.forgotten = token});
}

void saved_mark_refused(saved_games *games, const char *token)
{
    update(games, &(change){.refused = token});
}

const char *saved_secret(saved_games *games)
{
    if (!*json_get_text(games->file, "secret"))
        update(games, &(change){.needs_secret = true});
    return json_get_text(games->file, "secret");
}

const saved_seat *saved_find(const saved_games *games, const char *token)
{
    for (int i = 0; i < games->count; i++)
        if (strcmp(games->seats[i].token, token) == 0)
            return &games->seats[i];
    return NULL;
}

bool saved_is_private(const saved_seat *seat)
{
    return strcmp(seat->server, SAVED_PRIVATE) == 0;
}

void saved_release(saved_games *games)
{
    if (games->claim >= 0)
        close(games->claim);
    games->claim = -1;
}

void saved_free(saved_games *games)
{
    saved_release(games);
    if (games->folder >= 0)
        close(games->folder);
    cJSON_Delete(games->file);
}
