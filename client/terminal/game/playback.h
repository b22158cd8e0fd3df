/* Plays `turns` shot by shot. The battle that it shows trails the server's by a few seconds. */
#ifndef ONCEMORE_TERMINAL_PLAYBACK_H
#define ONCEMORE_TERMINAL_PLAYBACK_H

#include "client/terminal/game/settings.h"
#include "client/terminal/text/dump.h"
#include "client/terminal/text/logbook.h"

typedef struct scene scene;

typedef struct playback {
    logbook *logbook;
    play_speed speed;
    bool merges_rolls, is_match;
    scene *queue;
    cJSON *shown; /* a `battle` of the dump, or NULL */
    cJSON *ended; /* the last that was shown to its end */
    int64_t next_ms, shake_until_ms, ended_at_ms;

    /* The shot on screen. */
    buffer popups[MAX_PARTICIPANTS], banner;
    int actor; /* -1 for none */

    unsigned battles_begun, battles_ended, shots_played;
} playback;

void playback_add(playback *playback, const cJSON *battle, int64_t now_ms);

/* Plays what is due. */
void playback_advance(playback *playback, int64_t now_ms);
void playback_skip(playback *playback, int64_t now_ms);
void playback_clear(playback *playback);

/* Whether the end of the battle with this replay has been shown, or is about to be. */
bool playback_tells_of(const playback *playback, const char *replay);

/* True while a shot is on screen. */
bool playback_is_busy(const playback *playback);

#endif
