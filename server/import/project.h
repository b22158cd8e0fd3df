/* An RPG Maker MV or MZ project on disk. Its files are found in a listing of its folders, so no
 * name from its database ever reaches the file system. */
#ifndef ONCEMORE_IMPORT_PROJECT_H
#define ONCEMORE_IMPORT_PROJECT_H

#include "common/content/arena.h"
#include "common/text/json_read.h"

enum { PROJECT_MAX_FILE_MIB = 64, PROJECT_MAX_FILES = 100000, PROJECT_MAX_ROWS = 10000 };

typedef enum table {
    ACTORS,
    CLASSES,
    SKILLS,
    ITEMS,
    WEAPONS,
    ARMORS,
    STATES,
    ENEMIES,
    TROOPS,
    TABLE_COUNT
} table;

extern const char *const table_names[TABLE_COUNT]; /* as their files are called */

typedef struct project {
    arena arena;
    struct project_file *files;
    size_t file_count;
    cJSON *tables[TABLE_COUNT]; /* lists whose places are the ids */
    cJSON *system;
    cJSON *plugins; /* NULL if there is no list that can be read */
} project;

/* False, with the reason in `problem`. Call project_free either way. */
bool project_open(project *project, const char *folder, buffer *problem);
void project_free(project *project);

/* Where a file such as "img/faces/Actor1.png" is, whatever its letter case; or NULL. */
const char *project_find(project *project, const char *inner_path);

#endif
