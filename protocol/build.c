#include "protocol/build.h"

#include <math.h>
#include <stdio.h>

#include "common/combat/arithmetic.h"
#include "common/content/suggest.h"
#include "common/text/json_write.h"
#include "common/text/utf8.h"

static void reject_stat(const body_object *seat, const pack *pack, const char *typed)
{
    int64_t budget = SUGGESTION_BUDGET;
    suggestion search = suggestion_begin(typed, &budget);
    for (creature_stat stat = 0; stat < pack->rules.stat_count; stat++)
        suggestion_offer(&search, stat_name(pack, stat));
    hint closest = suggestion_end(&search);
    buffer shown = {0};
    utf8_add_printable(&shown, typed, utf8_prefix(typed, 40));
    body_reject(seat, "stats", "has \"%s\", but the pack has no such stat%s", buffer_text(&shown),
                *closest.text ? closest.text : ".");
    buffer_free(&shown);
}

static void read_stats(const body_object *seat, const pack *pack, hero_build *build)
{
    body_object stats = body_open_inner(seat, "stats", -1, body_member(seat, "stats"), NULL);
    const cJSON *given;
    cJSON_ArrayForEach (given, stats.json) {
        if (*seat->problem || !given->string)
            return;
        if (cJSON_IsNull(given))
            continue;
        creature_stat stat = pack_find_stat(pack, given->string);
        if (stat == STAT_NONE) {
            reject_stat(seat, pack, given->string);
        } else if (!cJSON_IsNumber(given) || !(fabs(given->valuedouble) <= PACK_MAX_STAT)) {
            body_reject(&stats, stat_name(pack, stat), "must be a number from -%d to %d.",
                        PACK_MAX_STAT, PACK_MAX_STAT);
        } else {
            build->given_stats |= 1U << stat;
            build->stats[stat] = (milli)floor(given->valuedouble * MILLI + 0.5);
        }
    }
}

static void read_spells(const body_object *seat, const pack *pack, hero_build *build)
{
    build->has_spells = body_member(seat, "spells");
    for (const cJSON *name = body_list(seat, "spells", 0, BUILD_MAX_SPELLS); name;
         name = name->next) {
        char key[24];
        snprintf(key, sizeof key, "spells[%d]", build->spell_count);
        build->spells[build->spell_count++] = body_entry(seat, key, name, pack, PACK_SPELLS);
    }
}

void read_build(const body_object *seat, const pack *pack, hero_build *build)
{
    *build = (hero_build){.has_max_hp = body_member(seat, "maxhp"),
                          .has_max_sp = body_member(seat, "maxsp")};
    if (body_member(seat, "stats"))
        read_stats(seat, pack, build);
    build->max_hp = (int32_t)body_int(seat, "maxhp", 1, COMBAT_MAX_AMOUNT, 0);
    build->max_sp = (int32_t)body_int(seat, "maxsp", 0, COMBAT_MAX_AMOUNT, 0);
    read_spells(seat, pack, build);
}

void write_build(buffer *out, const pack *pack, const hero_build *build)
{
    if (build->given_stats) {
        json_object(out, "stats");
        FOR_EACH_IN (stat, build->given_stats)
            json_milli(out, stat_name(pack, stat), build->stats[stat]);
        json_end_object(out);
    }
    if (build->has_max_hp)
        json_int(out, "maxhp", build->max_hp);
    if (build->has_max_sp)
        json_int(out, "maxsp", build->max_sp);
    if (build->has_spells) {
        json_list(out, "spells");
        for (int at = 0; at < build->spell_count; at++)
            json_string(out, NULL, pack->spells[build->spells[at]].name);
        json_end_list(out);
    }
}
