#include "client/terminal/saved.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#include "client/terminal/text.h"

enum { FORMAT = 1, MAX_FILE_BYTES = 1 << 20 };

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
            .spectator = json_get_bool(entry, "spectator"),
            .in_use = fcntl(lock_fd, F_OFD_GETLK, &probe) == 0 && probe.l_type != F_UNLCK,
            .time = json_get_int(entry, "time", 0),
        };
    }
}

static void remove_token(cJSON *seats, const char *token)
{
    for (cJSON *entry = seats->child, *next; entry; entry = next) {
        next = entry->next;
        if (strcmp(json_get_text(entry, "token"), token) == 0)
            cJSON_Delete(cJSON_DetachItemViaPointer(seats, entry));
    }
}

/* A solo campaign has no other way back in, so seats on servers make room first. */
static void remove_oldest(cJSON *seats)
{
    cJSON *entry, *oldest = NULL;
    cJSON_ArrayForEach (entry, seats) {
        if (strcmp(json_get_text(entry, "server"), SAVED_PRIVATE) != 0)
            oldest = entry;
    }
    cJSON_Delete(cJSON_DetachItemViaPointer(seats, oldest ? oldest : seats->child->prev));
}

static void add_seat(cJSON *seats, const saved_seat *seat)
{
    while (cJSON_GetArraySize(seats) >= SAVED_MAX_SEATS)
        remove_oldest(seats);
    cJSON *entry = cJSON_CreateObject();
    cJSON_AddStringToObject(entry, "server", seat->server);
    cJSON_AddStringToObject(entry, "room", seat->room);
    cJSON_AddStringToObject(entry, "token", seat->token);
    cJSON_AddStringToObject(entry, "name", seat->name);
    cJSON_AddBoolToObject(entry, "spectator", seat->spectator);
    cJSON_AddNumberToObject(entry, "time", (double)time(NULL));
    cJSON_InsertItemInArray(seats, 0, entry);
}

/* Reads the file afresh under the lock, so that another client's changes are kept. */
static const char *update(saved_games *games, const char *token, const saved_seat *seat,
                          const char *player_name)
{
    int lock_fd = take_lock(games->folder);
    if (lock_fd < 0) {
        adopt(games, NULL, -1);
        return "The state folder cannot be written, so seats are not saved.";
    }
    cJSON *file;
    const char *problem = read_file(games->folder, &file);
    if (file && token) {
        cJSON *seats = cJSON_GetObjectItemCaseSensitive(file, "seats");
        remove_token(seats, token);
        if (seat)
            add_seat(seats, seat);
        if (player_name) {
            cJSON_DeleteItemFromObjectCaseSensitive(file, "name");
            cJSON_AddStringToObject(file, "name", player_name);
        }
        if (!write_file(games->folder, file))
            problem = "seats.json cannot be written, so this seat is not saved.";
    }
    adopt(games, file, lock_fd);
    close(lock_fd);
    return problem;
}

const char *saved_load(saved_games *games)
{
    return update(games, NULL, NULL, NULL);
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
    return update(games, seat->token, seat, player_name);
}

const char *saved_forget(saved_games *games, const char *token)
{
    return update(games, token, NULL, NULL);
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
