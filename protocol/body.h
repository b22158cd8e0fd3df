/* Reading the body of an API call. Unlike a request, it may hold no key that is unknown. */
#ifndef ONCEMORE_PROTOCOL_BODY_H
#define ONCEMORE_PROTOCOL_BODY_H

#include "common/content/pack.h"
#include "common/text/json_read.h"

enum { BODY_MAX_BYTES = 64 * 1024, BODY_MAX_DEPTH = 8, BODY_PROBLEM_SIZE = 320 };

/* An object of a body. Only the first problem is kept, so a reader checks once, at its end. */
typedef struct body_object {
    const cJSON *json;
    char path[48]; /* "" or, say, "seats[1]." */
    char *problem; /* BODY_PROBLEM_SIZE bytes; "" until something is wrong */
} body_object;

/* `keys` ends with NULL; with none, any key may appear. */
body_object body_open(const cJSON *json, const char *const *keys, char *problem);

/* `json` is the member `key` of `parent`, or with an `index` from 0 up, an item of that list. With
 * NULL for `keys` it may have any. */
body_object body_open_inner(const body_object *parent, const char *key, int index,
                            const cJSON *json, const char *const *keys);

/* The problem is the field's name and then these words. */
void body_reject(const body_object *object, const char *key, const char *format, ...)
    __attribute__((format(printf, 3, 4)));

/* A member that is null counts as left out. */
const cJSON *body_member(const body_object *object, const char *key);
void body_require(const body_object *object, const char *key);

int64_t body_int(const body_object *object, const char *key, int64_t min, int64_t max,
                 int64_t fallback);
bool body_flag(const body_object *object, const char *key);

/* Printable text; NULL if it is left out, empty or wrong. */
const char *body_text(const body_object *object, const char *key, size_t max_characters);

/* A list's first item, or NULL. */
const cJSON *body_list(const body_object *object, const char *key, int min, int max);

/* The creature or item that `name` names; else PACK_NONE, and a problem that suggests one. */
pack_index body_entry(const body_object *object, const char *key, const cJSON *name,
                      const pack *pack, pack_kind kind);

#endif
