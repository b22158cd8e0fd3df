/* The choices of the moment, built afresh from the game whenever they are shown. */
#ifndef ONCEMORE_TERMINAL_MENU_H
#define ONCEMORE_TERMINAL_MENU_H

#include "client/terminal/game/game.h"

/* A longer one is paged and searched. */
enum { SHORT_MENU_ENTRIES = 20 };

typedef struct menu_entry {
    buffer label, note, detail; /* styled; the note stands beside the label */
    buffer command;             /* empty for an entry that is only to be read */
    const char *blocked;        /* why it cannot be chosen, or NULL */
    const char *name;           /* of its hero or item, as the pack spells it; only for building */
    bool is_final;              /* its number only moves the cursor there */
    int focus;                  /* the participant that it is about, or -1 */
} menu_entry;

typedef struct menu {
    buffer title;
    const char *empty; /* shown when there are no entries */
    bool has_cards;    /* its details want a page, not a line */
    bool keeps_place;  /* choosing changes an entry, and the cursor stays on it */
    bool is_narrowed;  /* its builder has applied the search */
    menu_entry *entries;
    int count;
    int preferred; /* where the cursor starts; -1 for nowhere */
    int topic;     /* when it changes, this is another menu */
} menu;

void menu_build(menu *menu, const game *game);
void menu_free(menu *menu);

/* `more` is added to the entry's command: a target, for an option. */
void menu_choose(game *game, const menu *menu, int index, const char *more);

#endif
