/* What a name in a formula stands for, as the loader finds it and the core reads it. */
#ifndef ONCEMORE_CONTENT_VARIABLES_H
#define ONCEMORE_CONTENT_VARIABLES_H

#include <stdbool.h>
#include <stdint.h>

/* A row for each plain value of `a` and `b`: its name, and how the participant `who` gives it. */
#define PARTICIPANT_VARIABLES(ROW)                                                                 \
    ROW(level, who->level)                                                                         \
    ROW(hp, who->hp)                                                                               \
    ROW(maxhp, who->values.max_hp)                                                                 \
    ROW(sp, who->sp)                                                                               \
    ROW(maxsp, who->values.max_sp)                                                                 \
    ROW(stamina, who->stamina)                                                                     \
    ROW(maxstamina, who->values.max_stamina)                                                       \
    ROW(crit, who->values.crit / 1e3)                                                              \
    ROW(dodge, who->values.dodge / 1e3)                                                            \
    ROW(block, who->values.block / 1e3)                                                            \
    ROW(magicresist, who->values.magic_resist / 1e3)                                               \
    ROW(accuracy, who->values.accuracy / 1e3)                                                      \
    ROW(magicaccuracy, who->values.magic_accuracy / 1e3)

#define VARIABLE_CONSTANT(name, value) VARIABLE_##name,
typedef enum variable_kind {
    PARTICIPANT_VARIABLES(VARIABLE_CONSTANT) VARIABLE_STAT, /* the index is the stat */
    VARIABLE_HAS,                                           /* the index is a name_id */
    VARIABLE_ROUND,
    VARIABLE_PARTY_LEVEL,
    VARIABLE_AMOUNT,
} variable_kind;

static inline uint32_t variable_of(variable_kind kind, bool of_target, uint32_t index)
{
    return index << 8 | (uint32_t)kind << 1 | of_target;
}

static inline variable_kind variable_kind_of(uint32_t variable)
{
    return (variable_kind)(variable >> 1 & 0x7F);
}

static inline bool variable_is_of_target(uint32_t variable)
{
    return variable & 1;
}

static inline uint32_t variable_index(uint32_t variable)
{
    return variable >> 8;
}

#endif
