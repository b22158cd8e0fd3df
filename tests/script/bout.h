/* One battle at a time, told as a line of words. */
#ifndef ONCEMORE_TESTS_BOUT_H
#define ONCEMORE_TESTS_BOUT_H

#include "tests/script/scripted_pack.h"
#include "tests/support/check.h"

enum { HERO, FOE }; /* the first two participants */

extern battle bout;

/* Each of these plays until the hero must choose, and gives what happened, such as
 * "say:Hello 1-5 fizzle 0+9": participant 1 lost 5 HP, and later participant 0 regained 9. */

/* `foes` are names with commas between them. */
const char *bout_start(const pack *pack, const char *hero, int level, const char *foes);
const char *bout_apply(combat_input input);
const char *bout_cast(const char *spell, int target);
const char *bout_attack(int target);
const char *bout_pass(void);

/* Whether a spell or an attack of this name was part of what last happened. */
bool bout_showed(const char *name);

/* BEGIN("Dummy", [SCRIPT_FOE] = "return {}") starts a Hero in the scripted pack. */
#define BEGIN(foes, ...) bout_start_scripted(foes, (const char *const[SCRIPT_COUNT]){__VA_ARGS__})
const char *bout_start_scripted(const char *foes, const char *const *texts);

/* Starts a Hero against a Dummy, and casts a Trick whose `activate` has this body, from line 2. */
const char *trick(const char *body);

/* "FILE:LINE HOOK xCOUNT: MESSAGE", a line for each. */
const char *failures(void);

int bout_end(void **state);

#endif
