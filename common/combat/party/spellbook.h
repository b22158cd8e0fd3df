/* The spells of a participant: its creature's, or those of its seat's build. */
#ifndef ONCEMORE_COMBAT_SPELLBOOK_H
#define ONCEMORE_COMBAT_SPELLBOOK_H

#include "common/combat/party/creature.h"

typedef struct spellbook {
    const battle *battle;
    const participant *who;
    const known_spell *listed; /* NULL if `chosen` counts */
    const pack_index *chosen;
    int count;
} spellbook;

static inline spellbook spellbook_of(const battle *battle, const participant *who)
{
    const hero_build *build = creature_build(battle, who);
    const creature_def *def = &battle->pack->creatures[who->creature];
    if (build && build->has_spells)
        return (spellbook){battle, who, NULL, build->spells, build->spell_count};
    return (spellbook){battle, who, def->spells, NULL, def->spell_count};
}

/* `at` is a `spell_index` below the count. */
static inline known_spell spellbook_entry(const spellbook *book, int at)
{
    return book->chosen ? (known_spell){.spell = book->chosen[at], .weight = MILLI}
                        : book->listed[at];
}

/* NULL unless the participant has it just now. */
static inline const spell_def *spellbook_learned(const spellbook *book, int at)
{
    known_spell known = spellbook_entry(book, at);
    bool has_it =
        book->who->level >= known.level && formula_holds(book->battle, book->who, known.when);
    return has_it ? &book->battle->pack->spells[known.spell] : NULL;
}

/* The same, and NULL for a passive one or a place that does not exist. */
static inline const spell_def *spellbook_castable(const spellbook *book, int at)
{
    const spell_def *spell = at >= 0 && at < book->count ? spellbook_learned(book, at) : NULL;
    return spell && !spell->passive ? spell : NULL;
}

/* The place of a spell, one where it is castable if there is such; or -1. */
static inline int spellbook_find(const spellbook *book, pack_index spell)
{
    int found = -1;
    for (int at = 0; at < book->count; at++) {
        if (spellbook_entry(book, at).spell != spell)
            continue;
        if (spellbook_castable(book, at))
            return at;
        found = at;
    }
    return found;
}

enum { SPELLBOOK_PAGE = 32 };

/* Bit n: the spell at `first` + n is castable. */
static inline uint32_t spellbook_castable_from(const spellbook *book, int first)
{
    if (book->who->values.castable_is_known)
        return book->who->values.castable;
    uint32_t castable = 0;
    for (int at = (int)lesser(book->count, first + SPELLBOOK_PAGE); at-- > first;)
        castable = 2 * castable + (spellbook_castable(book, at) != NULL);
    return castable;
}

/* The bots ask all the time, so the answer is kept for a short list that has no conditions. */
static inline void spellbook_remember_castable(const battle *battle, participant *who)
{
    spellbook book = spellbook_of(battle, who);
    uint32_t castable = 0;
    bool is_known = book.count <= SPELLBOOK_PAGE;
    for (int at = is_known ? book.count : 0; at-- > 0;) {
        known_spell known = spellbook_entry(&book, at);
        castable = 2 * castable +
                   (who->level >= known.level && !battle->pack->spells[known.spell].passive);
        is_known &= !known.when;
    }
    who->values.castable = castable;
    who->values.castable_is_known = is_known;
}

static inline const spell_def *spellbook_spell(const spellbook *book, int at)
{
    return &book->battle->pack->spells[spellbook_entry(book, at).spell];
}

/* Over the castable spells, as `spell` at `at`. */
// NOLINTBEGIN(bugprone-macro-parentheses): `at` and `spell` are being declared
#define FOR_EACH_CASTABLE(at, spell, book)                                                         \
    for (int at##_first = 0; at##_first < (book)->count; at##_first += SPELLBOOK_PAGE)             \
        FOR_EACH_IN (at##_bit, spellbook_castable_from(book, at##_first))                          \
            for (int at = at##_first + at##_bit; at >= 0; at = -1)                                 \
                for (const spell_def *spell = spellbook_spell(book, at); spell; spell = NULL)
// NOLINTEND(bugprone-macro-parentheses)

#endif
