/* Parts of the dump as styled text, for both interfaces. Each function adds to `out`. */
#ifndef ONCEMORE_TERMINAL_DESCRIBE_H
#define ONCEMORE_TERMINAL_DESCRIBE_H

#include "client/terminal/text/terms.h"
#include "client/terminal/text/text.h"

enum { LABEL_COLUMNS = 12 };

/* What happens. */
void describe_action(buffer *out, const cJSON *action, const cJSON *target);
void describe_popup(buffer *out, const cJSON *action);
void describe_banner(buffer *out, const cJSON *action);
void describe_encounter(buffer *out, const cJSON *battle);
void describe_opening(buffer *out, const cJSON *battle);
void describe_result(buffer *out, const cJSON *battle, bool is_match);
void describe_finished_battle(buffer *out, const cJSON *entry);

/* Who is there. `seat` is NULL for a foe. */
const char *health_style(const cJSON *participant);
void describe_tags(buffer *out, const cJSON *participant, const cJSON *seat, bool in_full);
void describe_sheet(buffer *out, const cJSON *participant);
void describe_vitals(buffer *out, const cJSON *who, bool with_sp);
void describe_dice(buffer *out, const cJSON *dice);
void describe_hero(buffer *out, const cJSON *hero);
void describe_role(buffer *out, const cJSON *room, const cJSON *seat);

/* What a choice would do. A waste is "" unless the option is lost on that target. */
const char *describe_why_blocked(const cJSON *option);
const char *describe_scope(const cJSON *option);
const char *describe_waste(const cJSON *option, int target);
void describe_matchup(buffer *out, const cJSON *battle, const cJSON *option, int target);
void describe_attacks(buffer *out, const cJSON *sheet);
void describe_spells(buffer *out, const cJSON *sheet);
void describe_difference(buffer *out, const cJSON *before, const cJSON *after);

/* A journey. */
const char *describe_stop_kind(const char *kind);
void describe_progress(buffer *out, const cJSON *journey);
void describe_route(buffer *out, const cJSON *journey);
void describe_vote(buffer *out, const cJSON *journey, const cJSON *seat);
void describe_tallies(buffer *out, const cJSON *room, const cJSON *journey);
void describe_ending(buffer *out, const cJSON *journey);

/* Why not. A bye after which the client reconnects gives half a sentence. */
const char *describe_refusal(const cJSON *error);
const char *describe_bye(const cJSON *bye);

/* A list of {item, count}, of {name} or of strings, with commas between. A long one is cut. */
void describe_items(buffer *out, const cJSON *list);
void describe_list(buffer *out, const cJSON *object, const char *key);

#endif
