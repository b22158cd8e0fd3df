/* The importer. An input is System.json and then each table's file, with form feeds between. */
#include <assert.h>

#include "server/import/conversion.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static cJSON *next_file(const char **at, const char *end)
{
    const char *cut = memchr(*at, '\f', (size_t)(end - *at));
    span text = {*at, (size_t)((cut ? cut : end) - *at)};
    *at = cut ? cut + 1 : end;
    cJSON *json = json_parse(text, 64, &(json_problem){0});
    return json ? json : cJSON_CreateArray();
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    const char *at = size ? (const char *)data : "", *end = at + size;
    project project = {.system = next_file(&at, end)};
    bool is_readable = cJSON_IsObject(project.system);
    for (table kind = 0; kind < TABLE_COUNT; kind++) {
        project.tables[kind] = next_file(&at, end);
        is_readable &= cJSON_IsArray(project.tables[kind]);
    }
    conversion work = {0};
    buffer said = {0};
    if (is_readable && convert(&work, &project, &said)) {
        report_write_json(&work, &said);
        cJSON *report = json_parse(buffer_span(&said), 4, &(json_problem){0});
        assert(report);
        cJSON_Delete(report);
        report_write_page(&work, &said);
    }
    /* Whatever a project holds, it is changed to fit a pack and never refused by the loader. */
    assert(!strstr(buffer_text(&said), "the project does not fit a pack"));
    buffer_free(&said);
    conversion_free(&work);
    project_free(&project);
    return 0;
}
