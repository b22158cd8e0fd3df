/* What happens in a room apart from the shots, as lines of the log. */
#ifndef ONCEMORE_TERMINAL_CHRONICLE_H
#define ONCEMORE_TERMINAL_CHRONICLE_H

#include "client/terminal/game/game.h"

/* Who came, went or took over since the last dump of the room. */
void chronicle_changes(game *game, const cJSON *after);

/* How a vote was settled. Call before the new state replaces the old. */
void chronicle_vote(game *game, const cJSON *journey);

void chronicle_announcement(game *game, const cJSON *notice);

/* What a server under --watch found when it loaded the pack. */
void chronicle_pack_report(game *game, const cJSON *report);

/* A line that has been shown is skipped. */
void chronicle_chat(game *game, const cJSON *chat);
void chronicle_news(game *game, const cJSON *news);

/* What the player has missed, from a reply to room.history. */
void chronicle_history(game *game, const cJSON *history);

/* Each stop of a journey and its ending, once. */
void chronicle_journey(game *game);

#endif
