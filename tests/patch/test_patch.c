/* Applying the patch between two random states to the first gives the second. */
#include <stdio.h>
#include <stdlib.h>

#include "client/link/apply_patch.h"
#include "common/text/alloc.h"
#include "common/text/json_read.h"
#include "common/text/json_write.h"
#include "protocol/memo.h"
#include "protocol/patch/patch.h"
#include "tests/support/check.h"

static uint32_t draw(uint64_t *chance, uint32_t count)
{
    *chance = *chance * 6364136223846793005U + 1442695040888963407U;
    return (uint32_t)(*chance >> 33) % count;
}

/* As a writer does with what turns out too long. It leaves a list open. */
static void write_and_take_back(buffer *out, const char *key, int count)
{
    size_t start = out->length;
    json_list(out, key);
    while (count--) {
        json_object(out, NULL);
        json_end_object(out);
    }
    out->length = start;
}

/* A value follows from its seed, but `mutation` now and then changes, drops or moves a part. */
static void write_value(buffer *out, const char *key, uint64_t seed, uint64_t *mutation, int depth)
{
    static const char *const keys[] = {"a", "ab", "b", "hp", "x/~y", "say \\\":"};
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
        if (key && draw(mutation, 4) == 0) {
            json_key(out, key);
            key = NULL;
        }
        json_open(out, key, kind == 2 ? '[' : '{');
        for (uint32_t i = 0; i < count; i++) {
            uint32_t member = (i + turned) % count;
            if (draw(mutation, 20) == 0)
                write_and_take_back(out, kind == 2 ? NULL : "gone", (int)draw(mutation, 4));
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

typedef struct sender {
    patch_writer writer;
    kept_state *kept;
    buffer state, patch;
    int64_t seq;
} sender;

static buffer *begin_state(sender *sender)
{
    buffer *out = &sender->state;
    patch_start(&sender->writer, out, sender->kept);
    out->length = 0;
    json_object(out, NULL);
    json_word(out, "type", "state");
    json_int(out, "seq", ++sender->seq);
    json_object(out, "state");
    for (int i = 0; i < 40; i++) { /* so that the patch is the shorter */
        char key[16];
        snprintf(key, sizeof key, "same%d", i);
        json_word(out, key, "This is the same in every state, and so is never sent again.");
    }
    return out;
}

/* Gives the operations, or "" for no patch. */
static const char *end_state(sender *sender)
{
    json_end_object(&sender->state);
    json_end_document(&sender->state);
    span patch = patch_finish(&sender->writer, &sender->state, sender->seq, &sender->kept);
    sender->patch.length = 0;
    buffer_add(&sender->patch, patch.data, patch.length);
    return patch.length ? strchr(buffer_text(&sender->patch), '[') : "";
}

static void free_sender(sender *sender)
{
    patch_writer_free(&sender->writer);
    free(sender->kept);
    buffer_free(&sender->state);
    buffer_free(&sender->patch);
}

static void a_patch_turns_one_state_into_the_next(void **state)
{
    (void)state;
    sender sender = {0};
    cJSON *held = NULL;
    for (uint64_t round = 0, mutation = 1; round < 3000; round++) {
        write_value(begin_state(&sender), "value", round / 3, &mutation, 0);
        bool has_patch = *end_state(&sender);
        assert_int_equal(has_patch, round > 0);
        cJSON *sent = parse(kept_state_message(sender.kept));
        cJSON *patch = has_patch ? parse(buffer_span(&sender.patch)) : NULL;
        if (patch &&
            (!link_apply_patch(cJSON_GetObjectItem(held, "state"), json_get(patch, "patch")) ||
             !cJSON_Compare(json_get(held, "state"), json_get(sent, "state"), true)))
            fail_msg("%s\n%s", strstr(buffer_text(&sender.state), "\"value\""), sender.patch.data);
        cJSON_Delete(patch);
        cJSON_Delete(held);
        held = sent;
    }
    cJSON_Delete(held);
    free_sender(&sender);
}

static const char *send_options(sender *sender, int spells, int first_count)
{
    buffer *out = begin_state(sender);
    json_list(out, "options");
    for (int i = -spells; i < 400; i++) {
        json_object(out, NULL);
        json_int(out, i < 0 ? "spell" : "item", i < 0 ? i + spells : i);
        if (i >= 0) {
            json_word(out, "scope", "ally");
            json_word(out, "description",
                      "Long enough that most of an item is the same each time.");
            json_int(out, "count", i ? 1 : first_count);
        }
        json_end_object(out);
    }
    json_end_list(out);
    return end_state(sender);
}

static void only_what_changed_is_named_even_where_a_list_has_shifted(void **state)
{
    (void)state;
    sender sender = {0};
    assert_string_equal(send_options(&sender, 1, 12), "");
    assert_string_equal(send_options(&sender, 1, 12), "[]}");
    assert_string_equal(send_options(&sender, 2, 1),
                        "[{\"op\":\"add\",\"path\":\"/options/1\",\"value\":{\"spell\":1}},"
                        "{\"op\":\"replace\",\"path\":\"/options/2/count\",\"value\":1}]}");
    assert_string_equal(send_options(&sender, 0, 1),
                        "[{\"op\":\"remove\",\"path\":\"/options/0\"},"
                        "{\"op\":\"remove\",\"path\":\"/options/0\"}]}");
    free_sender(&sender);
}

static int items_written;

static void write_item(buffer *out, const void *source)
{
    items_written++;
    json_object(out, NULL);
    json_word(out, "kind", "An item that is long enough to be patched within.");
    json_int(out, "first", 1);
    json_int(out, "second", 2);
    json_int(out, "number", *(const int *)source);
    json_end_object(out);
}

static void write_other_item(buffer *out, const void *source)
{
    json_int(out, NULL, *(const int *)source);
}

static const char *send_items(sender *sender, memo *memo, const char *digits)
{
    items_written = 0;
    buffer *out = begin_state(sender);
    json_list(out, "items");
    for (const char *digit = digits; *digit; digit++) {
        write_and_take_back(out, NULL, 2);
        memo_write(memo, out, write_item, &(int){*digit - '0'}, sizeof(int));
    }
    json_end_list(out);
    return end_state(sender);
}

static void a_text_from_the_memo_is_written_once_and_patched_like_any_other(void **state)
{
    (void)state;
    sender sender = {0};
    memo memo = {0};
    send_items(&sender, &memo, "1231");
    assert_int_equal(items_written, 3);
    assert_string_equal(send_items(&sender, &memo, "1331"),
                        "[{\"op\":\"replace\",\"path\":\"/items/1/number\",\"value\":3}]}");
    assert_int_equal(items_written, 0);
    assert_string_equal(send_items(&sender, NULL, "1331"), "[]}");
    assert_int_equal(items_written, 4);

    buffer out = {0};
    memo_write(&memo, &out, write_other_item, &(int){3}, sizeof(int));
    assert_string_equal(buffer_text(&out), "3,");
    buffer_free(&out);
    memo_clear(&memo);
    free_sender(&sender);
}

static void a_memo_stays_within_its_limit(void **state)
{
    (void)state;
    memo memo = {0};
    buffer out = {0};
    for (int number = 0; number < 30000; number++) {
        out.length = 0;
        memo_write(&memo, &out, write_other_item, &number, sizeof number);
        assert_int_equal(strtol(buffer_text(&out), NULL, 10), number);
        assert_in_range(memo.bytes, 1, MEMO_MAX_BYTES + 256);
    }
    buffer_free(&out);
    memo_clear(&memo);
}

static void every_byte_is_escaped_wherever_it_stands(void **state)
{
    (void)state;
    buffer out = {0};
    for (int byte = 1; byte < 128; byte++) {
        for (size_t at = 0; at < 9; at++) {
            char text[] = "0123456789\xC3\xA9 and so on";
            text[at] = (char)byte;
            out.length = 0;
            json_object(&out, NULL);
            json_string(&out, "text", text);
            json_end_document(&out);
            cJSON *read = parse(buffer_span(&out));
            assert_string_equal(json_get_text(read, "text"), text);
            cJSON_Delete(read);
        }
    }
    buffer_free(&out);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_patch_turns_one_state_into_the_next),
        cmocka_unit_test(only_what_changed_is_named_even_where_a_list_has_shifted),
        cmocka_unit_test(a_text_from_the_memo_is_written_once_and_patched_like_any_other),
        cmocka_unit_test(a_memo_stays_within_its_limit),
        cmocka_unit_test(every_byte_is_escaped_wherever_it_stands),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
