/* Parts of the dump as styled text, for both interfaces. Each function adds to `out`. */
#ifndef ONCEMORE_TERMINAL_DESCRIBE_H
#define ONCEMORE_TERMINAL_DESCRIBE_H

#include "client/terminal/dump.h"
#include "client/terminal/text.h"

/* What happens. */
void describe_action(buffer *out, const cJSON *action, const cJSON *target);
void describe_popup(buffer *out, const cJSON *action);
void describe_banner(buffer *out, const cJSON *action);
void describe_encounter(buffer *out, const cJSON *battle);
void describe_opening(buffer *out, const cJSON *battle);
void describe_result(buffer *out, const cJSON *battle);

/* Who is there. `seat` is NULL for a foe. */
const char *element_style(const char *element);
const char *health_style(const cJSON *participant);
void describe_tags(buffer *out, const cJSON *participant, const cJSON *seat, bool in_full);
void describe_matchup(buffer *out, const cJSON *target, const char *element);
void describe_sheet(buffer *out, const cJSON *participant);
void describe_dice(buffer *out, const cJSON *dice);
void describe_hero(buffer *out, const cJSON *hero);
void describe_gear(buffer *out, const cJSON *seat);
void describe_role(buffer *out, const cJSON *room, const cJSON *seat);

/* A list of {item, count}, or of strings, with commas between. */
void describe_list(buffer *out, const cJSON *object, const char *key);

#endif
