#include "protocol/request.h"

#include <assert.h>
#include <math.h>
#include <stdio.h>

#include "common/text/utf8.h"
#include "protocol/request_fields.h"

/* The id is sent back, so it has to obey the rules for all that the server sends. */
static void read_id(request *request, span text)
{
    const cJSON *id = old_find(request, "id", OPTIONAL);
    if (!id)
        return;
    if (cJSON_IsNumber(id) && isfinite(id->valuedouble)) {
        span typed = json_source_of(text, request->document, id);
        assert(typed.length < sizeof request->id_number);
        memcpy(request->id_number, typed.data, typed.length);
        return;
    }
    size_t length = cJSON_IsString(id) ? strlen(id->valuestring) : 0;
    if (cJSON_IsString(id) && length <= REQUEST_ID_MAX_BYTES &&
        utf8_is_printable(id->valuestring, length))
        request->id = id;
    else
        old_reject(request, "id",
                   "a number, or up to 16,384 bytes of text without control characters");
}

error_code request_parse(span text, int max_depth, request *request)
{
    json_problem problem;
    *request = (struct request){.document = json_parse(text, max_depth, &problem), .seat = NOBODY};
    if (!request->document) {
        snprintf(request->problem, sizeof request->problem,
                 "The request is not JSON: %s at byte %zu.", problem.what, problem.offset);
        return request->error = ERROR_BAD_JSON;
    }
    if (!cJSON_IsObject(request->document))
        old_reject(request, "type", "given, in a JSON object");
    read_id(request, text);
    request->type = old_text(request, "type", REQUIRED);
    return request->error;
}

void request_free_text(request *request)
{
    cJSON *whole = request->document;
    if (whole == request->id)
        return;
    request->document = request->id ? cJSON_DetachItemFromObjectCaseSensitive(whole, "id") : NULL;
    cJSON_Delete(whole);
}

void request_free(request *request)
{
    cJSON_Delete(request->document);
    request->document = NULL;
    request->id = NULL;
}
