/* The signals that end the game, held back until the terminal and the private server are seen to.
 */
#ifndef ONCEMORE_TERMINAL_SIGNALS_H
#define ONCEMORE_TERMINAL_SIGNALS_H

#include <stdbool.h>

void signals_catch(void);
bool signals_want_exit(void);

/* Ends the program by the signal that was caught, if one was. */
void signals_deliver(void);

/* Runs `last_words` if the program crashes. */
void signals_on_crash(void (*last_words)(int));

#endif
