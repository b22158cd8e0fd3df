/* The pack reader. An input is a bundle; one with form feeds is instead cut there into the files of
 * two layers. Whatever loads must load again from its bundle as the very same pack. */
#include <assert.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "client/link/scratch.h"
#include "common/content/language.h"
#include "common/text/alloc.h"
#include "common/text/json_read.h"
#include "common/text/utf8.h"
#include "tests/content/same_pack.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static const char *const folders[] = {
    "a",         "a/creatures", "a/items",  "a/properties", "a/spells",     "a/ailments",
    "b",         "b/creatures", "b/items",  "b/spells",     "a/encounters", "a/journeys",
    "a/scripts", "a/art",       "b/locales"};
static const char *const files[] = {
    "a/pack.json",         "a/creatures/x.json", "a/items/x.json",      "a/spells/x.json",
    "a/properties/x.json", "a/ailments/x.json",  "b/pack.json",         "b/creatures/x.json",
    "b/items/x.json",      "b/spells/x.json",    "a/encounters/x.json", "a/journeys/x.json",
    "a/scripts/x.lua",     "a/art/x.png",        "b/locales/pt.json",   "b/locales/pt-BR.json"};

static char *root;

typedef struct path {
    char text[PATH_MAX];
} path;

static path path_of(const char *name)
{
    path result;
    snprintf(result.text, sizeof result.text, "%s/%s", root, name);
    return result;
}

static void check_diagnostic(void *context, const pack_diagnostic *diagnostic)
{
    *(bool *)context |= diagnostic->is_error;
    assert(utf8_is_printable(diagnostic->text, strlen(diagnostic->text)));
}

static void remove_folders(void)
{
    scratch_remove(root);
}

static void make_folders(void)
{
    char error[LINK_ERROR_BYTES];
    root = scratch_create(error);
    assert(root);
    atexit(remove_folders);
    for (size_t i = 0; i < COUNT_OF(folders); i++)
        mkdir(path_of(folders[i]).text, 0700);
}

static void write_files(const char *at, const char *end)
{
    for (size_t i = 0; i < COUNT_OF(files) && at < end; i++) {
        const char *cut = memchr(at, '\f', (size_t)(end - at));
        FILE *file = fopen(path_of(files[i]).text, "wb");
        assert(file);
        fwrite(at, 1, (size_t)((cut ? cut : end) - at), file);
        fclose(file);
        at = cut ? cut + 1 : end;
    }
}

static void remove_files(void)
{
    for (size_t i = 0; i < COUNT_OF(files); i++)
        unlink(path_of(files[i]).text);
}

static pack *load_as_files(const char *text, size_t size, bool *failed)
{
    if (!root)
        make_folders();
    write_files(text, text + size);
    path base = path_of("a"), mod = path_of("b");
    pack *loaded = pack_load((const char *[]){base.text, mod.text}, 2, check_diagnostic, failed);
    remove_files();
    return loaded;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    const char *text = (const char *)data;
    bool failed = false;
    pack *loaded = size && memchr(text, '\f', size)
                       ? load_as_files(text, size, &failed)
                       : pack_load_bundle(text, size, check_diagnostic, &failed);
    assert(failed == !loaded);
    if (!loaded)
        return 0;
    assert(survives_its_bundle(loaded));
    json_problem problem;
    cJSON *strict = json_parse((span){loaded->catalog, loaded->catalog_length}, 100, &problem);
    assert(strict);
    cJSON_Delete(strict);
    strict = json_parse(language_json(pack_language(loaded, "pt-BR")), 4, &problem);
    assert(strict);
    cJSON_Delete(strict);
    pack_free(loaded);
    return 0;
}
