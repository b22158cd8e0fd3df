/* Finds a layer's files, on disk or in the program, and reads them in the order of their paths. */
#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <strings.h>
#include <sys/stat.h>
#include <unistd.h>

#include "common/content/loader.h"
#include "common/text/embedded.h"

extern const embedded_file builtin_pack_files[];

enum { MIB = 1024 * 1024 };

/* What a file holds: a pack_kind, or one of these. */
enum { HOLDS_SETTINGS = -1, HOLDS_NOTHING = -2 };

typedef struct listed_file {
    const char *path;
    int holds;
    span embedded; /* without data for a file on disk */
} listed_file;

typedef struct walk {
    loader *loader;
    buffer files;
    name_map visited; /* folders by device and inode, so that links cannot loop */
    bool is_pack;
} walk;

static void enter_file(loader *loader, const char *path)
{
    loader->found.origin.file = path;
    loader->found.origin.file_order++;
}

static void report_system_error(loader *loader, const char *path, int code)
{
    enter_file(loader, path);
    diagnose_error(&loader->found, NULL, "cannot be read: %s", strerror(code));
}

static const char *join_path(loader *loader, const char *folder, const char *name)
{
    size_t length = strlen(folder), size = length + strlen(name) + 2;
    char *path = arena_alloc(&loader->scratch, size);
    snprintf(path, size, "%s%s%s", folder, folder[length - 1] == '/' ? "" : "/", name);
    return path;
}

static bool ends_with(const char *name, const char *ending)
{
    size_t length = strlen(name), ending_length = strlen(ending);
    return length >= ending_length && strcasecmp(name + length - ending_length, ending) == 0;
}

/* Hidden files, and what editors and archivers leave behind. */
static bool is_litter(const char *name)
{
    return name[0] == '.' || name[0] == '~' || ends_with(name, "~") ||
           strcmp(name, "__MACOSX") == 0;
}

static int what_top_name_holds(const char *name)
{
    for (int kind = 0; kind < PACK_KIND_COUNT; kind++)
        if (strcasecmp(name, pack_kinds[kind].folder) == 0)
            return kind;
    return strcasecmp(name, "pack.json") == 0 ? HOLDS_SETTINGS : HOLDS_NOTHING;
}

static int by_text(const void *left, const void *right)
{
    return strcmp(*(const char *const *)left, *(const char *const *)right);
}

/* The names in a folder, sorted, as pointers in `names`. Gives their number. */
static size_t list_folder(loader *loader, const char *path, buffer *names)
{
    DIR *folder = opendir(path);
    if (!folder) {
        report_system_error(loader, path, errno);
        return 0;
    }
    size_t count = 0;
    for (const struct dirent *item; !loader->gave_up && (item = readdir(folder));) {
        if (is_litter(item->d_name))
            continue;
        const char *name = arena_text(&loader->scratch, item->d_name);
        buffer_add(names, &name, sizeof name);
        count++;
        if (++loader->files > PACK_MAX_FILES) {
            enter_file(loader, path);
            diagnose_error(&loader->found, NULL, "there are too many files; the limit is %d",
                           PACK_MAX_FILES);
            loader->gave_up = true;
        }
    }
    closedir(folder);
    if (count)
        qsort(names->data, count, sizeof(const char *), by_text);
    return count;
}

static bool is_first_visit(walk *walk, const struct stat *status)
{
    char key[48];
    snprintf(key, sizeof key, "%jx:%jx", (uintmax_t)status->st_dev, (uintmax_t)status->st_ino);
    return (*name_map_put(&walk->visited, &walk->loader->scratch, key))++ == 0;
}

static void skip_with_warning(loader *loader, const char *path, const char *reason)
{
    enter_file(loader, path);
    diagnose_warning(&loader->found, NULL, "skipped: %s", reason);
}

static void visit(walk *walk, const char *path, int holds, int depth);

static void visit_folder(walk *walk, const char *path, int holds, int depth)
{
    loader *loader = walk->loader;
    if (depth > PACK_MAX_FOLDER_DEPTH) {
        enter_file(loader, path);
        diagnose_error(&loader->found, NULL, "folders are nested too deeply; the limit is %d",
                       PACK_MAX_FOLDER_DEPTH);
        return;
    }
    buffer names = {0};
    size_t count = list_folder(loader, path, &names);
    for (size_t i = 0; i < count && !loader->gave_up; i++)
        visit(walk, join_path(loader, path, ((const char **)names.data)[i]), holds, depth + 1);
    buffer_free(&names);
}

static void visit(walk *walk, const char *path, int holds, int depth)
{
    loader *loader = walk->loader;
    bool is_json = ends_with(path, ".json");
    struct stat status;
    if (stat(path, &status) != 0) {
        if (is_json || depth == 1 || (errno != ENOENT && errno != ELOOP))
            report_system_error(loader, path, errno);
    } else if (S_ISDIR(status.st_mode) && holds != HOLDS_SETTINGS) {
        if (is_first_visit(walk, &status))
            visit_folder(walk, path, holds, depth);
        else
            skip_with_warning(loader, path, "it leads to a folder that is read already");
    } else if (is_json && S_ISREG(status.st_mode)) {
        buffer_add(&walk->files, &(listed_file){.path = path, .holds = holds}, sizeof(listed_file));
    } else if (is_json) {
        skip_with_warning(loader, path, "it is not a regular file");
    } else if (depth == 1) {
        skip_with_warning(loader, path, "it is not a folder");
    } else if (ends_with(path, ".json.txt") || ends_with(path, ".jsonc") ||
               ends_with(path, ".json5")) {
        skip_with_warning(loader, path, "only names that end in .json are read");
    }
}

/* A pack may hold other things, such as a README, but a near miss deserves a word. */
static void warn_if_misplaced(loader *loader, const char *path, const char *name)
{
    suggestion search = suggestion_begin(name, &loader->suggestion_budget);
    suggestion_offer(&search, "pack.json");
    for (int kind = 0; kind < PACK_KIND_COUNT; kind++)
        suggestion_offer(&search, pack_kinds[kind].folder);
    hint closest = suggestion_end(&search);
    bool is_json = ends_with(name, ".json") || ends_with(name, ".json.txt");
    if (!*closest.text && (!is_json || ends_with(name, ".schema.json")))
        return;
    enter_file(loader, path);
    diagnose_warning(&loader->found, NULL,
                     "skipped: only pack.json and folders such as creatures/ are read%s",
                     closest.text);
}

static void list_disk_files(walk *walk, const char *folder)
{
    loader *loader = walk->loader;
    struct stat status;
    int code = stat(folder, &status) == 0 ? 0 : errno;
    enter_file(loader, folder);
    if (code || !S_ISDIR(status.st_mode)) {
        diagnose_error(&loader->found, NULL, "%s",
                       code == ENOENT ? "there is no such folder"
                       : code         ? strerror(code)
                                      : "this is a file; name the folder of its pack");
        return;
    }
    is_first_visit(walk, &status);
    buffer names = {0};
    size_t errors = loader->found.errors, count = list_folder(loader, folder, &names);
    for (size_t i = 0; i < count && !loader->gave_up; i++) {
        const char *name = ((const char **)names.data)[i], *path = join_path(loader, folder, name);
        int holds = what_top_name_holds(name);
        walk->is_pack |= holds != HOLDS_NOTHING;
        if (holds == HOLDS_NOTHING)
            warn_if_misplaced(loader, path, name);
        else
            visit(walk, path, holds, 1);
    }
    buffer_free(&names);
    if (!walk->is_pack && loader->found.errors == errors) {
        enter_file(loader, folder);
        /* A mod may be empty so far, but a first layer with nothing in it is a wrong path. */
        (loader->found.origin.layer > 1 ? diagnose_warning : diagnose_error)(
            &loader->found, NULL,
            "there is no pack in this folder: no pack.json, creatures/, items/, "
            "properties/, spells/, ailments/ or encounters/");
    }
}

static void list_builtin_files(walk *walk)
{
    for (const embedded_file *file = builtin_pack_files; file->path; file++) {
        const char *top = arena_copy(&walk->loader->scratch, file->path, strcspn(file->path, "/"));
        listed_file listed = {join_path(walk->loader, "builtin", file->path),
                              what_top_name_holds(top),
                              {file->data, file->length}};
        if (listed.holds != HOLDS_NOTHING)
            buffer_add(&walk->files, &listed, sizeof listed);
    }
}

/* Stops past the limit, since the size that a file claims need not be true. */
static int read_bytes(int descriptor, buffer *bytes, size_t limit)
{
    enum { CHUNK = 64 * 1024 };
    while (bytes->length <= limit) {
        ssize_t got = read(descriptor, buffer_reserve(bytes, CHUNK), CHUNK);
        if (got > 0)
            bytes->length += (size_t)got;
        else if (got == 0 || errno != EINTR)
            return got ? errno : 0;
    }
    return 0;
}

static bool read_disk_file(loader *loader, const char *path, buffer *bytes)
{
    const size_t limit = (size_t)PACK_MAX_FILE_MIB * MIB;
    bytes->length = 0;
    int descriptor = open(path, O_RDONLY | O_NONBLOCK | O_CLOEXEC | O_NOCTTY);
    int code = descriptor < 0 ? errno : read_bytes(descriptor, bytes, limit);
    if (descriptor >= 0)
        close(descriptor);
    loader->bytes += bytes->length;
    size_t errors = loader->found.errors;
    if (code)
        report_system_error(loader, path, code);
    if (bytes->length > limit)
        diagnose_error(&loader->found, NULL, "the file is too large; the limit is %d MiB",
                       PACK_MAX_FILE_MIB);
    if (loader->bytes > (size_t)PACK_MAX_TOTAL_MIB * MIB) {
        diagnose_error(&loader->found, NULL, "the files are too large in all; the limit is %d MiB",
                       PACK_MAX_TOTAL_MIB);
        loader->gave_up = true;
    }
    return loader->found.errors == errors;
}

static void read_listed_file(loader *loader, const listed_file *file, buffer *room)
{
    enter_file(loader, file->path);
    if (!file->embedded.data && !read_disk_file(loader, file->path, room))
        return;
    span bytes = file->embedded.data ? file->embedded : buffer_span(room);
    if (file->holds != HOLDS_SETTINGS) {
        add_entry_file(loader, (pack_kind)file->holds, bytes);
        return;
    }
    const node *root = parse_whole_file(loader, bytes);
    if (root)
        add_settings(loader, root);
}

/* pack.json goes first, so that a newer format is refused before its files confuse the reader. */
static int by_path(const void *left_item, const void *right_item)
{
    const listed_file *left = left_item, *right = right_item;
    int order = (right->holds == HOLDS_SETTINGS) - (left->holds == HOLDS_SETTINGS);
    return order ? order : strcmp(left->path, right->path);
}

void read_layer(loader *loader, const char *folder)
{
    loader->found.origin.layer++;
    for (int kind = 0; kind < PACK_KIND_COUNT; kind++)
        loader->shelves[kind].in_layer = 0;
    walk walk = {.loader = loader};
    if (strcmp(folder, "builtin") == 0)
        list_builtin_files(&walk);
    else
        list_disk_files(&walk, folder);

    listed_file *files = (listed_file *)walk.files.data;
    size_t count = walk.files.length / sizeof *files;
    if (count)
        qsort(files, count, sizeof *files, by_path);
    buffer room = {0};
    for (size_t i = 0; i < count && !loader->gave_up; i++)
        read_listed_file(loader, &files[i], &room);
    buffer_free(&room);
    buffer_free(&walk.files);
    name_map_free(&walk.visited);
}
