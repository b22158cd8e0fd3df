/* Finds a layer's files, on disk or in the program. */
#include <dirent.h>
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <strings.h>
#include <sys/stat.h>

#include "common/content/file_names.h"
#include "common/content/files.h"
#include "common/text/embedded.h"

extern const embedded_file builtin_pack_files[];

typedef struct walk {
    loader *loader;
    buffer files;
    name_map visited; /* folders by device and inode, so that links cannot loop */
    const char *top;  /* the path of the top folder being walked */
    const char *layer;
    bool is_pack;
} walk;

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

/* A zip made on Windows may unpack to files with names such as creatures\bat.json. */
static int what_top_name_holds(const char *name)
{
    size_t length = strcspn(name, "/\\");
    for (int holds = HOLDS_NOTHING + 1; holds < PACK_KIND_COUNT; holds++)
        if (strlen(top_name_of(holds)) == length && !strncasecmp(name, top_name_of(holds), length))
            return holds;
    return HOLDS_NOTHING;
}

/* An artist's sources and notes may lie beside the pictures. */
static bool is_wanted(const char *path, int holds)
{
    if (holds == HOLDS_ART)
        return ends_with(path, ".png") || ends_with(path, ".webp") || ends_with(path, ".jpg") ||
               ends_with(path, ".jpeg");
    return ends_with(path, holds == PACK_SCRIPTS ? ".lua" : ".json");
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

/* A link must not put a file from elsewhere on the web. */
static bool stays_inside(const char *path, const char *folder)
{
    char *real = realpath(path, NULL), *real_folder = realpath(folder, NULL);
    size_t length = real_folder ? strlen(real_folder) : 0;
    bool inside = real && length && strncmp(real, real_folder, length) == 0 && real[length] == '/';
    free(real);
    free(real_folder);
    return inside;
}

static void list_file(walk *walk, const char *path, int holds, span embedded)
{
    const char *in_layer = path + strlen(walk->layer);
    in_layer = plain_path(&walk->loader->scratch, in_layer + (*in_layer == '/'));
    const char *slash = strchr(in_layer, '/');
    listed_file listed = {path, slash ? slash + 1 : "", holds, embedded};
    buffer_add(&walk->files, &listed, sizeof listed);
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
    bool wanted = is_wanted(path, holds);
    struct stat status;
    if (stat(path, &status) != 0) {
        if (wanted || depth == 1 || (errno != ENOENT && errno != ELOOP))
            report_system_error(loader, path, errno);
    } else if (holds == HOLDS_ART && depth > 1 && !stays_inside(path, walk->top)) {
        skip_with_warning(loader, path, "it is a link that leads outside art/");
    } else if (S_ISDIR(status.st_mode) && holds != HOLDS_SETTINGS) {
        if (is_first_visit(walk, &status))
            visit_folder(walk, path, holds, depth);
        else
            skip_with_warning(loader, path, "it leads to a folder that is read already");
    } else if (wanted && S_ISREG(status.st_mode)) {
        list_file(walk, path, holds, (span){0});
    } else if (wanted) {
        skip_with_warning(loader, path, "it is not a regular file");
    } else if (depth == 1) {
        skip_with_warning(loader, path, "it is not a folder");
    } else if (holds == PACK_SCRIPTS && ends_with(path, ".lua.txt")) {
        skip_with_warning(loader, path, "only names that end in .lua are read");
    } else if (ends_with(path, ".json.txt") || ends_with(path, ".jsonc") ||
               ends_with(path, ".json5")) {
        skip_with_warning(loader, path, "only names that end in .json are read");
    }
}

/* A pack may hold other things, such as a README, but a near miss deserves a word. */
static void warn_if_misplaced(loader *loader, const char *path, const char *name)
{
    suggestion search = suggestion_begin(name, &loader->suggestion_budget);
    for (int holds = HOLDS_NOTHING + 1; holds < PACK_KIND_COUNT; holds++)
        if (holds != HOLDS_ART)
            suggestion_offer(&search, top_name_of(holds));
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
    const char **listed = (const char **)names.data;
    bool can_list = loader->found.errors == errors;
    for (size_t i = 0; i < count && !loader->gave_up; i++) {
        const char *name = listed[i], *path = join_path(loader, folder, name);
        int holds = what_top_name_holds(name);
        walk->is_pack |= holds != HOLDS_NOTHING;
        bool is_flattened = strchr(name, '\\');
        walk->top = is_flattened ? folder : path;
        if (holds == HOLDS_NOTHING)
            warn_if_misplaced(loader, path, name);
        else
            visit(walk, path, holds, 1 + is_flattened);
    }
    buffer_free(&names);
    if (!walk->is_pack && can_list && !loader->gave_up) {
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
        list_file(walk, join_path(walk->loader, walk->layer, file->path),
                  what_top_name_holds(file->path), (span){file->data, file->length});
    }
}

void read_layer(loader *loader, const char *folder)
{
    loader->found.origin.layer++;
    for (int kind = 0; kind < PACK_KIND_COUNT; kind++)
        loader->shelves[kind].in_layer = 0;
    walk walk = {.loader = loader, .layer = folder};
    bool is_builtin = strcmp(folder, "builtin") == 0;
    loader->has_builtin |= is_builtin;
    if (!is_builtin)
        list_disk_files(&walk, folder);
    else if (loader->builtin.data)
        read_bundle(loader, loader->builtin);
    else
        list_builtin_files(&walk);
    read_listed_files(loader, &walk.files);
    name_map_free(&walk.visited);
}
