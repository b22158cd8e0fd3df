#include "server/import/import.h"

#include "common/content/load.h"
#include "server/import/conversion.h"

/* Each is in the folder that is named after its kind. */
const char *const pack_file_paths[FILE_COUNT] = {
    "creatures/heroes.json", "creatures/enemies.json", "items/items.json",
    "items/weapons.json",    "items/armors.json",      "properties/states.json",
    "properties/buffs.json", "spells/skills.json",     "encounters/troops.json"};

static void keep_first_error(void *context, const pack_diagnostic *diagnostic)
{
    buffer *problem = context;
    if (diagnostic->is_error && !problem->length)
        buffer_add_format(problem, "the project does not fit a pack: %s%s%s: %s", diagnostic->entry,
                          *diagnostic->entry ? ": " : "", diagnostic->field, diagnostic->message);
}

/* The pack so far, through the loader that will read it later. */
static pack *load_draft(conversion *work, buffer *problem)
{
    cJSON *bundle = cJSON_Duplicate(work->settings, true), *entry;
    for (pack_file file = 0; file < FILE_COUNT; file++) {
        const char *path = pack_file_paths[file];
        cJSON *list = list_in(bundle, arena_copy(&work->arena, path, strcspn(path, "/")));
        cJSON_ArrayForEach (entry, work->files[file])
            cJSON_AddItemReferenceToArray(list, entry);
    }
    buffer text = {0};
    write_readably(&text, bundle, 0);
    pack *loaded = pack_load_bundle(text.data, text.length, keep_first_error, problem);
    buffer_free(&text);
    cJSON_Delete(bundle);
    return loaded;
}

bool convert(conversion *work, project *project, buffer *problem)
{
    *work = (conversion){.project = project,
                         .is_mz = json_get(project->system, "battleSystem"),
                         .has_timeline = whole_of(project->system, "battleSystem") > 0,
                         .settings = cJSON_CreateObject(),
                         .terms = cJSON_CreateObject()};
    for (pack_file file = 0; file < FILE_COUNT; file++)
        work->files[file] = cJSON_CreateArray();
    gather_rows(work);
    gather_heroes(work);
    if (!work->hero_count) {
        buffer_add_text(problem, "data/Actors.json has no actor with a name and a class");
        return false;
    }
    survey_project(work);
    convert_usables(work);
    convert_states(work);
    convert_gear(work);
    convert_heroes(work);
    convert_enemies(work);
    convert_troops(work);
    convert_system(work);
    pack *draft = load_draft(work, problem);
    if (!draft)
        return false;
    rank_encounters(work, draft);
    pack_free(draft);
    return true;
}

void conversion_free(conversion *work)
{
    for (table kind = 0; kind < TABLE_COUNT; kind++)
        for (int id = 0; id < work->row_counts[kind]; id++)
            buffer_free(&work->rows[kind][id].why);
    for (pack_kind kind = 0; kind < PACK_KIND_COUNT; kind++)
        name_map_free(&work->taken[kind]);
    for (pack_file file = 0; file < FILE_COUNT; file++)
        cJSON_Delete(work->files[file]);
    cJSON_Delete(work->settings);
    cJSON_Delete(work->terms);
    name_map_free(&work->elements_taken);
    name_map_free(&work->picture_numbers);
    name_map_free(&work->picture_names);
    buffer_free(&work->granted_skills);
    buffer_free(&work->pictures);
    buffer_free(&work->notes);
    arena_free(&work->arena);
}

bool import_rpg_maker(const char *project_folder, const char *pack_folder, bool as_json,
                      buffer *said)
{
    if (!check_pack_folder(pack_folder, said))
        return false;
    project project;
    conversion work = {0};
    bool done = project_open(&project, project_folder, said) && convert(&work, &project, said) &&
                write_pack(&work, pack_folder, said);
    if (done && as_json)
        report_write_json(&work, said);
    else if (done)
        report_write_summary(&work, said, pack_folder);
    conversion_free(&work);
    project_free(&project);
    return done;
}
