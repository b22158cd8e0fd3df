#include "tests/content/workshop.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "tests/content/same_pack.h"

int workshop_open(void **state)
{
    static int opened;
    *state = alloc_zeroed(1, sizeof(workshop));
    const char *folder = scratch_path("workshop-%d", opened++);
    return mkdir(folder, 0700) || chdir(folder);
}

int workshop_close(void **state)
{
    workshop *shop = *state;
    pack_free(shop->pack);
    buffer_free(&shop->said);
    free(shop);
    return chdir("/");
}

void write_bytes(const char *path, const void *bytes, size_t length)
{
    for (const char *slash = strchr(path, '/'); slash; slash = strchr(slash + 1, '/')) {
        char *folder = alloc_copy(path, (size_t)(slash - path));
        mkdir(folder, 0700);
        free(folder);
    }
    write_file(path, (span){bytes, length});
}

static char *with_double_quotes(const char *json)
{
    buffer text = {0};
    add_with_quotes(&text, json);
    buffer_text(&text);
    return text.data;
}

void write_json(const char *path, const char *json)
{
    char *text = with_double_quotes(json);
    write_bytes(path, text, strlen(text));
    free(text);
}

static void note(void *context, const pack_diagnostic *diagnostic)
{
    workshop *shop = context;
    ++*(diagnostic->is_error ? &shop->errors : &shop->warnings);
    buffer_add_format(&shop->said, "%s\n", diagnostic->text);
}

static void forget(workshop *shop)
{
    pack_free(shop->pack);
    shop->said.length = shop->errors = shop->warnings = 0;
}

static const pack *keep(workshop *shop, pack *loaded)
{
    shop->pack = loaded;
    assert_int_equal(loaded == NULL, shop->errors > 0);
    assert_true(!loaded || survives_its_bundle(loaded));
    return loaded;
}

const pack *try_load(workshop *shop, const char *layers)
{
    char *list = alloc_copy(layers, strlen(layers)), *rest = list;
    const char *folders[8];
    size_t count = 0;
    while (rest && count < COUNT_OF(folders))
        folders[count++] = strsep(&rest, " ");
    forget(shop);
    pack *loaded = pack_load(folders, count, note, shop);
    free(list);
    return keep(shop, loaded);
}

const pack *try_load_bundle(workshop *shop, const char *json)
{
    char *text = with_double_quotes(json);
    forget(shop);
    pack *loaded = pack_load_bundle(text, strlen(text), note, shop);
    free(text);
    return keep(shop, loaded);
}

const pack *load_clean(workshop *shop, const char *layers)
{
    const pack *loaded = try_load(shop, layers);
    assert_string_equal(buffer_text(&shop->said), "");
    return loaded;
}

static void write_entries(const char *folder, const char *json)
{
    char path[64];
    snprintf(path, sizeof path, "a/%s/x.json", folder);
    write_json(path, json);
}

const pack *load_entries(workshop *shop, const char *folder, const char *json)
{
    write_entries(folder, json);
    return load_clean(shop, "a");
}

void assert_quoted_in(const char *text, const char *part)
{
    char *wanted = with_double_quotes(part);
    bool found = strstr(text, wanted);
    free(wanted);
    if (!found)
        fail_msg("expected %s in: %.2000s", part, text);
}

void assert_said(workshop *shop, const char *part)
{
    assert_quoted_in(buffer_text(&shop->said), part);
}

static void assert_one(workshop *shop, const char *folder, const char *json, const char *part,
                       bool is_error)
{
    write_entries(folder, json);
    try_load(shop, "a");
    assert_said(shop, part);
    if (shop->errors != is_error || shop->warnings != !is_error)
        fail_msg("%s gave: %s", json, buffer_text(&shop->said));
    write_entries(folder, "[]");
}

void assert_refused(workshop *shop, const char *folder, const char *json, const char *part)
{
    assert_one(shop, folder, json, part, true);
}

void assert_warned(workshop *shop, const char *folder, const char *json, const char *part)
{
    assert_one(shop, folder, json, part, false);
}
