#include "protocol/words.h"

#include "common/text/utf8.h"

const char *const input_words[] = {"spell", "attack", "item",  "pass",  "ai",     "continue",
                                   "roll",  "share",  "guard", "baton", "allout", "retreat"};
const char *const event_words[] = {"damage",  "miss",     "status",      "overload",   "oncemore",
                                   "getup",   "skip",     "pass",        "eliminated", "fled",
                                   "revived", "dice",     "guard",       "baton",      "allout",
                                   "say",     "summoned", "transformed", "fizzle",     "loot"};
const char *const ai_words[] = {"random", "tactician", "beginner"};
const char *const waste_words[] = {"", "immune", "drains", "repels", "full", "useless"};
const char *const outcome_words[] = {"", "victory", "defeat", "draw"};
const char *const out_words[] = {"", "eliminated", "fled"};
const char *const change_words[] = {"applied", "ended", "cured"};
const char *const advice_words[] = {"keep_stacking", "use_now", "use_next", "evaluate"};

int word_index(const char *const *words, int count, const char *word)
{
    for (int i = 0; i < count; i++)
        if (name_equals(words[i], word))
            return i;
    return -1;
}
