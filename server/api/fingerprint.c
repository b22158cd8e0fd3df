#include "server/api/fingerprint.h"

#include <sodium.h>
#include <stdlib.h>

#include "common/text/alloc.h"
#include "common/text/binary.h"

static int compare_keys(const void *left, const void *right)
{
    return strcmp((*(const cJSON *const *)left)->string, (*(const cJSON *const *)right)->string);
}

static void add_value(buffer *out, const cJSON *value, bool as_written)
{
    size_t count = 0;
    const cJSON **members =
        (const cJSON **)alloc_zeroed((size_t)cJSON_GetArraySize(value) + 1, sizeof(const cJSON *));
    for (const cJSON *member = value->child; member; member = member->next)
        if (as_written || !cJSON_IsObject(value) || !cJSON_IsNull(member))
            members[count++] = member;
    bool is_empty_object = cJSON_IsObject(value) && !count;
    binary_put_int(out, is_empty_object && !as_written ? cJSON_Array : value->type & 0xff);
    binary_put_int(out, (int64_t)count);
    binary_put_text(out, value->string ? value->string : "");
    if (cJSON_IsString(value))
        binary_put_text(out, value->valuestring);
    else if (cJSON_IsNumber(value))
        buffer_add_format(out, "%.17g,", value->valuedouble);
    if (cJSON_IsObject(value))
        qsort((void *)members, count, sizeof(const cJSON *), compare_keys);
    for (size_t i = 0; i < count; i++)
        add_value(out, members[i], as_written);
    free((void *)members);
}

static void hash_body(const cJSON *body, bool as_written, uint8_t hash[MATCH_FINGERPRINT_BYTES])
{
    buffer text = {0};
    add_value(&text, body, as_written);
    crypto_generichash(hash, MATCH_FINGERPRINT_BYTES, (const uint8_t *)text.data, text.length, NULL,
                       0);
    buffer_free(&text);
}

void fingerprint_body(const cJSON *body, uint8_t fingerprint[MATCH_FINGERPRINT_BYTES])
{
    hash_body(body, false, fingerprint);
}

bool body_has_fingerprint(const cJSON *body, const uint8_t fingerprint[MATCH_FINGERPRINT_BYTES])
{
    /* The matches that version 0.2 stored have the hash of their body as it was written. */
    uint8_t plain[MATCH_FINGERPRINT_BYTES], written[MATCH_FINGERPRINT_BYTES];
    hash_body(body, false, plain);
    hash_body(body, true, written);
    return memcmp(plain, fingerprint, sizeof plain) == 0 ||
           memcmp(written, fingerprint, sizeof written) == 0;
}
