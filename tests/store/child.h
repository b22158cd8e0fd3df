/* A server in a process of its own, to be killed. */
#ifndef ONCEMORE_TESTS_STORE_CHILD_H
#define ONCEMORE_TESTS_STORE_CHILD_H

#include "tests/store/node.h"

/* Opens the store and plays. Returns once `play`, if any, has; the store stays open until the kill.
 */
pid_t child_start(const char *location, void (*play)(node *server));
void child_kill(pid_t child);

void child_play_and_crash(const char *location, void (*play)(node *server));

#endif
