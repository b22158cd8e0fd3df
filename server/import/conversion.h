/* What the steps of one import share. Start reading at convert() in convert.c. The numbers of
 * traits, effects and scopes are those of the engine's database. */
#ifndef ONCEMORE_IMPORT_CONVERSION_H
#define ONCEMORE_IMPORT_CONVERSION_H

#include "common/content/name_map.h"
#include "common/content/pack.h"
#include "server/import/project.h"

enum { ATTACK_SKILL = 1, GUARD_SKILL = 2, DEATH_STATE = 1, MAX_TYPES = 256, LAST_LEVEL = 99 };

/* The engine's parameters in its own order, then what has no number there. */
typedef enum parameter {
    PARAM_MAX_HP,
    PARAM_MAX_MP,
    PARAM_ATK,
    PARAM_COUNT = 8,
    PARAM_HIT = PARAM_COUNT,
    PARAM_EVA,
    PARAM_CRI,
    PARAM_CEV,
    PARAM_MEV,
    PARAM_MRF,
    PARAM_CNT,
    PARAM_HRG,
    PARAM_MRG,
    PARAM_TRG,
    PARAM_TGR, /* from here to EXR they multiply */
    PARAM_GRD,
    PARAM_REC,
    PARAM_PHA,
    PARAM_MCR,
    PARAM_TCR,
    PARAM_PDR,
    PARAM_MDR,
    PARAM_FDR,
    PARAM_EXR,
    PARAM_STRIKES,
    PARAM_ACTIONS,
    PARAM_ALL
} parameter;

extern const char *const parameter_names[PARAM_ALL];

static inline bool parameter_multiplies(parameter which)
{
    return which >= PARAM_TGR && which <= PARAM_EXR;
}

typedef enum trait_code {
    TRAIT_ELEMENT_RATE = 11,
    TRAIT_DEBUFF_RATE,
    TRAIT_STATE_RATE,
    TRAIT_STATE_RESIST,
    TRAIT_PARAM = 21,
    TRAIT_EX_PARAM,
    TRAIT_SP_PARAM,
    TRAIT_ATTACK_ELEMENT = 31,
    TRAIT_ATTACK_STATE,
    TRAIT_ATTACK_SPEED,
    TRAIT_ATTACK_TIMES,
    TRAIT_ADD_SKILL_TYPE = 41,
    TRAIT_SEAL_SKILL_TYPE,
    TRAIT_ADD_SKILL,
    TRAIT_SEAL_SKILL,
    TRAIT_WEAPON_TYPE = 51,
    TRAIT_ARMOR_TYPE,
    TRAIT_LOCK_SLOT,
    TRAIT_SEAL_SLOT,
    TRAIT_DUAL_WIELD,
    TRAIT_EXTRA_ACTION = 61,
    TRAIT_SPECIAL,
    TRAIT_COLLAPSE,
    TRAIT_PARTY,
} trait_code;

typedef enum effect_code {
    EFFECT_RECOVER_HP = 11,
    EFFECT_RECOVER_MP,
    EFFECT_GAIN_TP,
    EFFECT_ADD_STATE = 21,
    EFFECT_REMOVE_STATE,
    EFFECT_ADD_BUFF = 31,
    EFFECT_ADD_DEBUFF,
    EFFECT_REMOVE_BUFF,
    EFFECT_REMOVE_DEBUFF,
    EFFECT_ESCAPE = 41,
    EFFECT_GROW,
    EFFECT_LEARN,
    EFFECT_COMMON_EVENT,
} effect_code;

enum { SPECIAL_GUARD = 1, SPECIAL_SUBSTITUTE = 2, SLOT_TYPE_WEAPON = 1, SLOT_TYPE_SHIELD = 2 };

/* A row of the database. */
typedef struct row {
    const cJSON *json;
    table kind;
    int id;
    const char *name; /* in the pack; NULL for a row that is dropped */
    bool is_named_elsewhere, is_skipped;
    buffer why; /* it is not exact */

    bool is_harmful, lasts_until_next_turn; /* a state */
    bool reads_own_level;                   /* a skill */
    const char *seal_flag, *grant_flag;     /* a skill's, if something seals or gives it */
    const char *offhand_name;               /* a weapon's twin, for those who wield two */
} row;

/* A hero, and what its actor and its class let it do. */
typedef struct hero_row {
    row *actor, *job;
    bool weapon_types[MAX_TYPES], armor_types[MAX_TYPES], sealed_slots[MAX_TYPES];
    bool skill_types[MAX_TYPES];
    bool wields_two;
} hero_row;

typedef enum pack_file {
    FILE_HEROES,
    FILE_ENEMIES,
    FILE_ITEMS,
    FILE_WEAPONS,
    FILE_ARMORS,
    FILE_STATES,
    FILE_BUFFS,
    FILE_SKILLS,
    FILE_TROOPS,
    FILE_COUNT
} pack_file;

typedef struct picture_copy {
    const char *from, *to;
} picture_copy;

typedef struct conversion {
    project *project;
    arena arena;
    bool is_mz, has_timeline, has_tp;
    row *rows[TABLE_COUNT];
    int row_counts[TABLE_COUNT];
    hero_row *heroes; /* the starting party first */
    int hero_count, starting_count;
    name_map taken[PACK_KIND_COUNT], elements_taken;

    bool has_stat[PARAM_ALL];
    bool element_is_used[MAX_TYPES], element_has_rates[MAX_TYPES];
    const char *elements[MAX_TYPES];   /* NULL for one that has no place */
    const char *buffs[PARAM_COUNT][2]; /* up and down; NULL if nothing names them */
    /* Words for `has`, each NULL unless something carries it. */
    const char *enemy_flag, *guard_flag, *cover_flag;
    const char *type_seal_flags[MAX_TYPES], *weapon_flags[MAX_TYPES];
    buffer granted_skills; /* of row *, for each skill that gear or a state gives */

    cJSON *settings, *terms, *files[FILE_COUNT];
    buffer pictures; /* of picture_copy */
    name_map picture_numbers, picture_names;
    size_t picture_bytes;
    buffer notes; /* of const char *: what is left out that is no row */
} conversion;

/* convert.c */

/* False, with the reason in `problem`. Call conversion_free either way. */
bool convert(conversion *work, project *project, buffer *problem);
void conversion_free(conversion *work);
extern const char *const pack_file_paths[FILE_COUNT];

/* rows.c */

void gather_rows(conversion *work);

/* NULL unless that row goes into the pack. */
row *row_at(const conversion *work, table kind, int64_t id);

// NOLINTBEGIN(bugprone-macro-parentheses): `each` is being declared
#define FOR_EACH_ROW(each, work, kind)                                                             \
    for (row *each = (work)->rows[kind]; each < (work)->rows[kind] + (work)->row_counts[kind];     \
         each++)                                                                                   \
        if (each->name && !each->is_skipped)
// NOLINTEND(bugprone-macro-parentheses)

/* A member that is a list; else NULL, which cJSON_ArrayForEach takes for an empty one. */
const cJSON *list_of(const cJSON *object, const char *key);

/* 0 for anything but a number. */
double number_in(const cJSON *value);
double number_of(const cJSON *object, const char *key);
int whole_of(const cJSON *object, const char *key);
int whole_at(const cJSON *list, int place);

/* From 0 to MAX_TYPES - 1; 0 for a number outside that. */
int type_of(const cJSON *object, const char *key);

/* names.c */

/* Without escape codes and control characters, and cut to fit. */
const char *clean_text(conversion *work, const char *text, size_t most_bytes);
const char *clean_name(conversion *work, const char *text);

/* A name in one of System's lists, or "". */
const char *system_name(conversion *work, const cJSON *list, int place);

bool is_blank_or_separator(const char *name);

/* Numbered, if it is taken. */
const char *claim_name(conversion *work, name_map *taken, const char *name);

const char *formatted(conversion *work, const char *format, ...)
    __attribute__((format(printf, 2, 3)));

/* To the thousandth. */
const char *number_text(conversion *work, double number);

/* As in a.has("Poison"). */
const char *has_text(conversion *work, char side, const char *name);

/* survey.c */

/* Finds which stats, elements, buffs and flags the game needs. */
void survey_project(conversion *work);

/* The parameter that a trait changes, or PARAM_ALL. */
parameter parameter_of_trait(const cJSON *trait);

/* " * a.rec", or "" if that stat is always 1. */
const char *times_stat(conversion *work, char side, parameter which);

/* "True" for 0, and for one that has no place, which it reports. */
const char *element_text(conversion *work, row *user, int id);

/* formulas.c */

/* NULL if nothing of it can be kept. */
const char *translate_formula(conversion *work, row *skill, const char *source);

/* traits.c */

/* Adds the row's traits to an entry, and reports on `blamed`. */
void add_traits(conversion *work, cJSON *entry, const row *source, row *blamed);
void add_flag(cJSON *entry, const char *flag);

/* entries.c */

cJSON *add_entry(conversion *work, pack_file file, const char *name, const char *description);

/* The member, which is made if it is not there. */
cJSON *object_in(cJSON *entry, const char *key);
cJSON *list_in(cJSON *entry, const char *key);
cJSON *add_object_to(cJSON *list);
void add_text_once(cJSON *list, const char *text);

/* A number outside the range is moved into it, and reported. */
double fitted(row *blamed, const char *what, double number, double least, double most);

/* One file for each kind of row. */

void convert_usables(conversion *work);
void convert_gear(conversion *work);
void convert_states(conversion *work);
void convert_heroes(conversion *work);
void convert_enemies(conversion *work);
void convert_troops(conversion *work);
void convert_system(conversion *work);

/* gear.c */

/* For the engine's first five types of equipment. */
extern const equipment_slot slots_by_type[SLOT_COUNT];

bool may_wear(const hero_row *hero, const row *gear);

/* heroes.c */

void gather_heroes(conversion *work);

/* enemies.c */

/* Takes the list of names over. */
cJSON *add_encounter(conversion *work, const char *name, cJSON *enemies);

/* ladder.c */

/* Gives each encounter its powerlevel. */
void rank_encounters(conversion *work, const pack *pack);

/* pictures.c */

/* Its path in the pack, or NULL with a note. `fallback` is another folder, or NULL. */
const char *take_picture(conversion *work, const char *folder, const char *fallback,
                         const char *name);

/* report.c */

void report_approximate(row *blamed, const char *format, ...) __attribute__((format(printf, 2, 3)));
void report_skipped(row *blamed, const char *why);
void report_note(conversion *work, const char *note);
void report_write_page(conversion *work, buffer *out);
void report_write_json(conversion *work, buffer *out);
void report_write_summary(conversion *work, buffer *out, const char *pack_folder);

/* output.c */

/* As a person would lay it out. */
void write_readably(buffer *out, const cJSON *value, int indent);

/* Whether it is new or empty. */
bool check_pack_folder(const char *folder, buffer *problem);
bool write_pack(conversion *work, const char *folder, buffer *problem);

#endif
