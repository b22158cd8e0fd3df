/* Whether two packs have the same tables, byte for byte. The fuzzer uses this too. */
#ifndef ONCEMORE_TESTS_SAME_PACK_H
#define ONCEMORE_TESTS_SAME_PACK_H

#include "common/content/loader.h"
#include "common/formula/formula.h"

static inline bool same_bytes(const void *left, const void *right, size_t length)
{
    return !length || memcmp(left, right, length) == 0;
}

static inline bool same_rows(const field_table *table, const void *left, const void *right,
                             size_t size, size_t count);

/* These two also give `right` the same pointers. */
static inline bool same_formula(const formula *left, const formula **right)
{
    bool same =
        left && *right ? strcmp(formula_text(left), formula_text(*right)) == 0 : left == *right;
    *right = left;
    return same;
}

static inline bool same_quantities(const field *field, const quantity *left, quantity *right)
{
    bool same = true;
    for (size_t i = 0; i < (field->shape == SHAPE_MAP ? field->choices->count : 1); i++) {
        same &=
            same_formula(left[i].formula, &right[i].formula) &&
            left[i].level_count == right[i].level_count &&
            same_bytes(left[i].by_level, right[i].by_level, left[i].level_count * sizeof(int32_t));
        right[i].by_level = left[i].by_level;
    }
    return same;
}

/* Compares what a field points to, and then gives `right` the same pointer. */
static inline bool same_behind_pointer(const field *field, const char *left, char *right)
{
    bool is_text = field->type == VALUE_NAME || field->type == VALUE_DESCRIPTION ||
                   field->type == VALUE_SOURCE;
    size_t at = field->offset, count_at = field->count_offset;
    if (field->type == VALUE_FORMULA)
        return same_formula(*(const formula *const *)(left + at), (const formula **)(right + at));
    if (field->sees)
        return same_quantities(field, (const quantity *)(left + at), (quantity *)(right + at));
    if (field->shape == SHAPE_AILMENTS) {
        at += offsetof(ailment_set, listed);
        count_at = at + offsetof(index_list, count);
    } else if (!field->size || (!is_text && field->shape != SHAPE_LIST)) {
        return true;
    }
    const char *ours, *theirs;
    uint16_t count;
    memcpy(&ours, left + at, sizeof ours);
    memcpy(&theirs, right + at, sizeof theirs);
    memcpy(right + at, &ours, sizeof ours);
    if (!ours || !theirs)
        return ours == theirs;
    if (is_text)
        return strcmp(ours, theirs) == 0;
    memcpy(&count, left + count_at, sizeof count);
    return field->table ? same_rows(field->table, ours, theirs, field->size, count)
                        : same_bytes(ours, theirs, count * field->size);
}

static inline bool same_rows(const field_table *table, const void *left, const void *right,
                             size_t size, size_t count)
{
    bool same = true;
    for (size_t row = 0; row < count; row++) {
        const char *ours = (const char *)left + row * size;
        _Alignas(entry_draft) char theirs[sizeof(entry_draft) + sizeof(effect_def)];
        memcpy(theirs, (const char *)right + row * size, size);
        for (size_t i = 0; i < table->count; i++)
            same &= same_behind_pointer(&table->fields[i], ours, theirs);
        /* A bundle does not say where a script was read from. */
        if (table == &script_table)
            memcpy(theirs + offsetof(script_def, file), &((const script_def *)left)[row].file,
                   MEMBER_SIZE(script_def, file));
        same &= same_bytes(ours, theirs, size);
    }
    return same;
}

static inline bool same_settings(const pack *left, const pack *right)
{
    return left->teamwork.enabled == right->teamwork.enabled &&
           (!left->teamwork.enabled ||
            same_bytes(&left->teamwork, &right->teamwork, sizeof left->teamwork)) &&
           same_bytes(left->party_scale, right->party_scale, sizeof left->party_scale) &&
           same_bytes(&left->dice, &right->dice, sizeof left->dice) &&
           same_bytes(left->overloads, right->overloads, sizeof left->overloads);
}

static inline bool same_pack(const pack *left, const pack *right)
{
    bool same =
        strcmp(left->bundle, right->bundle) == 0 && strcmp(left->catalog, right->catalog) == 0 &&
        same_bytes(left->hash, right->hash, sizeof left->hash) && same_settings(left, right) &&
        same_bytes(left->counts, right->counts, sizeof left->counts) &&
        left->attack_count == right->attack_count && left->effect_count == right->effect_count;
    for (int kind = 0; kind < PACK_KIND_COUNT && same; kind++)
        same = same_rows(pack_kinds[kind].table, left->storage->tables[kind],
                         right->storage->tables[kind], pack_kinds[kind].table->size,
                         left->counts[kind]);
    return same &&
           same_rows(&attack_table, left->attacks, right->attacks, sizeof(attack_def),
                     left->attack_count) &&
           same_rows(&effect_table, left->effects, right->effects, sizeof(effect_def),
                     left->effect_count);
}

static inline bool survives_its_bundle(const pack *original)
{
    pack *again = pack_load_bundle(original->bundle, original->bundle_length, NULL, NULL);
    bool same = again && same_pack(original, again);
    pack_free(again);
    return same;
}

#endif
