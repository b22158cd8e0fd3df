#include "protocol/incoming.h"

#include <assert.h>
#include <math.h>
#include <stdio.h>

#include "common/text/utf8.h"
#include "protocol/fields.h"
#include "protocol/limits.h"

/* The id is sent back, so it has to obey the rules for all that the server sends. */
static void read_id(incoming *request, span text)
{
    const cJSON *id = json_get(request->document, "id");
    if (!id || cJSON_IsNull(id))
        return;
    if (cJSON_IsNumber(id) && isfinite(id->valuedouble)) {
        span typed = json_source_of(text, request->document, id);
        assert(typed.length < sizeof request->id.number);
        memcpy(request->id.number, typed.data, typed.length);
        return;
    }
    size_t length = cJSON_IsString(id) ? strlen(id->valuestring) : 0;
    if (cJSON_IsString(id) && length <= REQUEST_ID_MAX_BYTES &&
        utf8_is_printable(id->valuestring, length))
        request->id.text = id;
    else
        field_reject(request, "id",
                     "a number, or up to 16,384 bytes of text without control characters");
}

static const request_kind *find_kind(const char *name)
{
    /* Nearly every request of a busy server is this one. */
    if (strcmp(name, request_kinds[REQUEST_BATTLE_ACT].name) == 0)
        return &request_kinds[REQUEST_BATTLE_ACT];
    for (request_type type = 0; type < REQUEST_TYPE_COUNT; type++)
        if (strcmp(name, request_kinds[type].name) == 0)
            return &request_kinds[type];
    return NULL;
}

error_code incoming_read(span text, int max_depth, incoming *request)
{
    json_problem problem;
    /* An initialiser would zero only the union's first member. */
    memset(request, 0, sizeof *request);
    request->undeclared_seat = NOBODY;
    request->document = json_parse(text, max_depth, &problem);
    if (!request->document) {
        snprintf(request->problem, sizeof request->problem,
                 "The request is not JSON: %s at byte %zu.", problem.what, problem.offset);
        return request->error = ERROR_BAD_JSON;
    }
    if (!cJSON_IsObject(request->document))
        field_reject(request, "type", "given, in a JSON object");
    read_id(request, text);
    const char *type = field_text(request, "type", REQUIRED, (text_rules){0});
    if (request->error)
        return request->error;
    request->kind = find_kind(type);
    if (!request->kind)
        return request->error = ERROR_UNKNOWN_TYPE;
    if (request->kind->read)
        request->kind->read(request);
    if (!request->kind->declares_seat)
        request->undeclared_seat = field_index(request, "seat", OPTIONAL);
    return request->error;
}

void incoming_free_text(incoming *request)
{
    cJSON *whole = request->document;
    if (whole == request->id.text)
        return;
    request->document =
        request->id.text ? cJSON_DetachItemFromObjectCaseSensitive(whole, "id") : NULL;
    cJSON_Delete(whole);
}

void incoming_free(incoming *request)
{
    cJSON_Delete(request->document);
    request->document = NULL;
    request->id.text = NULL;
}
