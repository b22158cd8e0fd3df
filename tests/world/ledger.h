/* No request makes or destroys an item. */
#ifndef ONCEMORE_TESTS_LEDGER_H
#define ONCEMORE_TESTS_LEDGER_H

#include "server/store/job.h"

/* Asserts of a room's STORE_SAVE that the party owns at least its heroes' starting gear, and that
 * what it owns beyond that has changed only through a battle's action or a journey's stop. */
void ledger_check(const store_job *job);

#endif
