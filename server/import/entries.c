/* Building the pack's entries. */
#include "server/import/conversion.h"

cJSON *add_object_to(cJSON *list)
{
    cJSON *added = cJSON_CreateObject();
    cJSON_AddItemToArray(list, added);
    return added;
}

cJSON *add_entry(conversion *work, pack_file file, const char *name, const char *description)
{
    cJSON *entry = add_object_to(work->files[file]);
    cJSON_AddStringToObject(entry, "name", name);
    description = clean_text(work, description, PACK_MAX_DESCRIPTION_BYTES);
    if (*description)
        cJSON_AddStringToObject(entry, "description", description);
    return entry;
}

cJSON *object_in(cJSON *entry, const char *key)
{
    cJSON *found = cJSON_GetObjectItemCaseSensitive(entry, key);
    return found ? found : cJSON_AddObjectToObject(entry, key);
}

cJSON *list_in(cJSON *entry, const char *key)
{
    cJSON *found = cJSON_GetObjectItemCaseSensitive(entry, key);
    return found ? found : cJSON_AddArrayToObject(entry, key);
}

void add_text_once(cJSON *list, const char *text)
{
    const cJSON *item;
    cJSON_ArrayForEach (item, list)
        if (cJSON_IsString(item) && strcmp(item->valuestring, text) == 0)
            return;
    cJSON_AddItemToArray(list, cJSON_CreateString(text));
}

double fitted(row *blamed, const char *what, double number, double least, double most)
{
    double within = number < least ? least : number <= most ? number : most;
    if (within != number)
        report_approximate(blamed, "its %s is outside %.10g to %.10g", what, least, most);
    return within;
}
