#include "server/import/project.h"

#include <dirent.h>
#include <stdlib.h>
#include <strings.h>
#include <sys/stat.h>
#include <uthash.h>

#include "common/content/encoding.h"
#include "common/content/file_names.h"
#include "common/content/files.h"
#include "common/text/alloc.h"

enum { MAX_FOLDER_DEPTH = 6, MAX_JSON_DEPTH = 64 };

const char *const table_names[TABLE_COUNT] = {"Actors", "Classes", "Skills",  "Items", "Weapons",
                                              "Armors", "States",  "Enemies", "Troops"};

typedef struct project_file {
    const char *key, *path;
    UT_hash_handle hh;
} project_file;

static const char *joined(project *project, const char *folder, const char *name)
{
    buffer path = {0};
    buffer_add_format(&path, "%s%s%s", folder, *folder ? "/" : "", name);
    const char *kept = arena_text(&project->arena, buffer_text(&path));
    buffer_free(&path);
    return kept;
}

static bool is_worth_listing(const char *inner)
{
    static const char *const folders[] = {"data",
                                          "js",
                                          "img",
                                          "img/faces",
                                          "img/enemies",
                                          "img/sv_enemies",
                                          "img/sv_actors",
                                          "img/titles1",
                                          "img/battlebacks1",
                                          "img/battlebacks2"};
    for (size_t i = 0; i < COUNT_OF(folders); i++) {
        size_t length = strlen(folders[i]);
        if (strncasecmp(inner, folders[i], length) == 0 &&
            (!inner[length] || (inner[length] == '/' && strchr(folders[i], '/'))))
            return true;
    }
    return false;
}

static project_file *find_by_key(const project *project, const char *key)
{
    project_file *found;
    HASH_FIND_STR(project->files, key, found);
    return found;
}

static void add_file(project *project, const char *inner, const char *path)
{
    const char *key = path_key(&project->arena, inner);
    project_file *file = find_by_key(project, key);
    /* Of two spellings, the same one wins in whatever order they are listed. */
    if (file && strcmp(path, file->path) < 0)
        file->path = path;
    if (file)
        return;
    file = arena_alloc(&project->arena, sizeof *file);
    *file = (project_file){.key = key, .path = path};
    HASH_ADD_KEYPTR(hh, project->files, key, strlen(key), file);
}

/* Links are passed over, since one may lead out of the project. */
static void list_folder(project *project, const char *path, const char *inner, int depth)
{
    DIR *folder = depth < MAX_FOLDER_DEPTH ? opendir(path) : NULL;
    for (struct dirent *entry;
         folder && (entry = readdir(folder)) && project->file_count++ < PROJECT_MAX_FILES;) {
        const char *child = joined(project, path, entry->d_name);
        const char *inner_child = joined(project, inner, entry->d_name);
        struct stat about;
        if (*entry->d_name == '.' || lstat(child, &about) != 0)
            continue;
        if (S_ISREG(about.st_mode))
            add_file(project, inner_child, child);
        else if (S_ISDIR(about.st_mode) && is_worth_listing(inner_child))
            list_folder(project, child, inner_child, depth + 1);
        else if (S_ISDIR(about.st_mode) && !depth && strcasecmp(entry->d_name, "www") == 0)
            list_folder(project, child, "", depth + 1);
    }
    if (folder)
        closedir(folder);
}

const char *project_find(project *project, const char *inner_path)
{
    project_file *file = find_by_key(project, path_key(&project->arena, inner_path));
    return file ? file->path : NULL;
}

static bool read_text(const char *path, buffer *text, buffer *problem)
{
    buffer bytes = {0}, converted = {0};
    int error = read_up_to(path, &bytes, (size_t)PROJECT_MAX_FILE_MIB << 20);
    if (error) {
        buffer_add_format(problem, "cannot read %s: %s", path, strerror(error));
    } else if (bytes.length > (size_t)PROJECT_MAX_FILE_MIB << 20) {
        buffer_add_format(problem, "%s is too large; the limit is %d MiB", path,
                          PROJECT_MAX_FILE_MIB);
    } else {
        span plain = without_byte_order_mark(encoding_to_utf8(buffer_span(&bytes), &converted));
        buffer_add(text, plain.data, plain.length);
    }
    buffer_free(&bytes);
    buffer_free(&converted);
    return !problem->length;
}

static cJSON *read_database(project *project, const char *folder, const char *name, bool is_list,
                            buffer *problem)
{
    buffer inner = {0}, text = {0};
    buffer_add_format(&inner, "data/%s.json", name);
    const char *path = project_find(project, buffer_text(&inner));
    cJSON *json = NULL;
    json_problem damage;
    if (!path)
        buffer_add_format(problem, "%s has no file %s", folder, inner.data);
    else if (read_text(path, &text, problem) &&
             !(json = json_parse((span){buffer_text(&text), text.length}, MAX_JSON_DEPTH, &damage)))
        buffer_add_format(problem, "%s is damaged at byte %zu: %s", path, damage.offset,
                          damage.what);
    else if (json && !(is_list ? cJSON_IsArray(json) : cJSON_IsObject(json)))
        buffer_add_format(problem, "%s is damaged: it holds no %s", path,
                          is_list ? "list" : "object");
    else if (is_list && cJSON_GetArraySize(json) > PROJECT_MAX_ROWS)
        buffer_add_format(problem, "%s has too many rows; the limit is %d", path, PROJECT_MAX_ROWS);
    buffer_free(&inner);
    buffer_free(&text);
    return json;
}

/* The file is a script that gives one variable a list, which is JSON. */
static cJSON *read_plugins(project *project)
{
    const char *path = project_find(project, "js/plugins.js");
    buffer text = {0}, ignored = {0};
    const char *first =
        path && read_text(path, &text, &ignored) ? strchr(buffer_text(&text), '[') : NULL;
    const char *last = first ? strrchr(first, ']') : NULL;
    cJSON *list = last ? json_parse((span){first, (size_t)(last + 1 - first)}, MAX_JSON_DEPTH,
                                    &(json_problem){0})
                       : NULL;
    buffer_free(&text);
    buffer_free(&ignored);
    return list;
}

static const char *other_engine(project *project)
{
    static const char *const signs[][2] = {
        {"data/Actors.rvdata2", "VX Ace"}, {"Game.rgss3a", "VX Ace"},
        {"data/Actors.rvdata", "VX"},      {"Game.rgss2a", "VX"},
        {"data/Actors.rxdata", "XP"},      {"Game.rgssad", "XP"},
        {"RPG_RT.ldb", "2000 or 2003"}};
    for (size_t i = 0; i < COUNT_OF(signs); i++)
        if (project_find(project, signs[i][0]))
            return signs[i][1];
    return NULL;
}

bool project_open(project *project, const char *folder, buffer *problem)
{
    *project = (struct project){0};
    struct stat about;
    if (stat(folder, &about) != 0 || !S_ISDIR(about.st_mode)) {
        buffer_add_format(problem, "%s is not a folder", folder);
        return false;
    }
    list_folder(project, folder, "", 0);
    const char *engine = project_find(project, "data/System.json") ? NULL : other_engine(project);
    if (project->file_count > PROJECT_MAX_FILES)
        buffer_add_format(problem, "%s has too many files; the limit is %d", folder,
                          PROJECT_MAX_FILES);
    else if (engine)
        buffer_add_format(problem,
                          "%s is a project of RPG Maker %s; only MV and MZ can be imported", folder,
                          engine);
    else
        project->system = read_database(project, folder, "System", false, problem);
    for (table kind = 0; kind < TABLE_COUNT && !problem->length; kind++)
        project->tables[kind] = read_database(project, folder, table_names[kind], true, problem);
    project->plugins = problem->length ? NULL : read_plugins(project);
    return !problem->length;
}

void project_free(project *project)
{
    HASH_CLEAR(hh, project->files);
    for (table kind = 0; kind < TABLE_COUNT; kind++)
        cJSON_Delete(project->tables[kind]);
    cJSON_Delete(project->system);
    cJSON_Delete(project->plugins);
    arena_free(&project->arena);
}
