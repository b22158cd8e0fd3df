/* Applying the difference of two random documents to the first gives the second. */
#include "client/link/apply_patch.h"
#include "common/text/alloc.h"
#include "common/text/json_read.h"
#include "common/text/json_write.h"
#include "protocol/patch/difference.h"
#include "tests/support/check.h"

static uint32_t draw(uint64_t *chance, uint32_t count)
{
    *chance = *chance * 6364136223846793005U + 1442695040888963407U;
    return (uint32_t)(*chance >> 33) % count;
}

/* A value follows from its seed, but `mutation` now and then changes, drops or moves a part. */
static void write_value(buffer *out, const char *key, uint64_t seed, uint64_t *mutation, int depth)
{
    static const char *const keys[] = {"a", "ab", "b", "hp", "turns", "z"};
    static const char *const texts[] = {"",   "x",  "\"],",
                                        "\\", "{[", "a long text that is worth sparing"};
    seed += draw(mutation, 12) == 0;
    uint32_t kind = depth ? draw(&seed, depth > 3 ? 2 : 4) : 3, count = draw(&seed, 7);
    if (kind == 0) {
        json_int(out, key, draw(&seed, 2) ? 1 : 12);
    } else if (kind == 1) {
        json_string(out, key, texts[draw(&seed, COUNT_OF(texts))]);
    } else {
        uint32_t turned = draw(mutation, 10) == 0;
        json_end_with(out, json_begin_value(out, key, 1), kind == 2 ? '[' : '{');
        for (uint32_t i = 0; i < count; i++) {
            uint32_t member = (i + turned) % count;
            if (draw(mutation, 12))
                write_value(out, kind == 2 ? NULL : keys[member], (seed + member) * 7919, mutation,
                            depth + 1);
        }
        json_close(out, kind == 2 ? ']' : '}');
    }
}

static cJSON *parse(span text)
{
    json_problem problem;
    cJSON *value = json_parse(text, 16, &problem);
    assert_non_null(value);
    return value;
}

static const char *difference_of(buffer *out, span old, span new)
{
    out->length = 0;
    json_list(out, NULL);
    add_difference(out, &(marked_text){.text = old.data}, old, &(marked_text){.text = new.data},
                   new);
    json_end_list(out);
    out->length--;
    return buffer_text(out);
}

static void a_difference_turns_one_document_into_the_other(void **state)
{
    (void)state;
    buffer texts[2] = {{0}}, operations = {0};
    for (uint64_t seed = 0, mutation = 1; seed < 5000; seed++) {
        for (int i = 0; i < 2; i++) {
            texts[i].length = 0;
            json_object(&texts[i], NULL);
            json_word(&texts[i], "same", "so long that replacing the whole would never be shorter");
            write_value(&texts[i], "value", seed, &mutation, 0);
            json_end_document(&texts[i]);
        }
        difference_of(&operations, buffer_span(&texts[0]), buffer_span(&texts[1]));
        cJSON *old = parse(buffer_span(&texts[0])), *new = parse(buffer_span(&texts[1]));
        cJSON *patch = parse(buffer_span(&operations));
        if (!link_apply_patch(old, patch) || !cJSON_Compare(old, new, true))
            fail_msg("%s\n%s\n%s", buffer_text(&texts[0]), buffer_text(&texts[1]), operations.data);
        cJSON_Delete(old);
        cJSON_Delete(new);
        cJSON_Delete(patch);
    }
    buffer_free(&texts[0]);
    buffer_free(&texts[1]);
    buffer_free(&operations);
}

static void only_what_changed_is_named(void **state)
{
    (void)state;
#define FOES(hp) "{\"foes\":[{\"hp\":1},{\"hp\":" hp ",\"name\":\"The Rat in the Cellar\"}]}"
    static const char old[] = FOES("12"), new[] = FOES("1");
    buffer operations = {0};
    span before = {old, strlen(old)}, after = {new, strlen(new)};
    assert_string_equal(difference_of(&operations, before, after),
                        "[{\"op\":\"replace\",\"path\":\"/foes/1/hp\",\"value\":1}]");
    assert_string_equal(difference_of(&operations, before, before), "[]");
    buffer_free(&operations);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_difference_turns_one_document_into_the_other),
        cmocka_unit_test(only_what_changed_is_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
