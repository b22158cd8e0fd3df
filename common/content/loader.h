/* What the steps of one load share. Files become trees (folder.c, entries.c); once every name is
 * known, each entry is read into its struct and written to the bundle in one pass (record.c). */
#ifndef ONCEMORE_CONTENT_LOADER_H
#define ONCEMORE_CONTENT_LOADER_H

#include "common/content/bounds.h"
#include "common/content/fields.h"
#include "common/content/name_map.h"
#include "common/content/suggest.h"

enum { MIB = 1024 * 1024 };

typedef struct party_scale_setting {
    bool enabled;
    fight_scale sizes[PACK_SMALL_PARTIES];
} party_scale_setting;

/* The choices that a pack's rules give. */
typedef struct word_list {
    choices choices;
    const char *names[MAX_CHOICES], *folded[MAX_CHOICES];
} word_list;

/* What a pack owns. */
typedef struct pack_storage {
    pack pack;
    arena arena;
    name_map names[PACK_KIND_COUNT]; /* to an index + 1 */
    name_map tags;
    name_map held_names; /* of statuses, properties, ailments and flags, to a name_id */
    word_list words[WORDS_COUNT];
    party_scale_setting party_scale;
    const char *tables[PACK_KIND_COUNT];
    buffer attacks, effects, bundle, catalog;
    buffer art; /* the pictures, by path */
    struct language *languages;
} pack_storage;

/* An object from a file, or a pack.json. */
typedef struct entry {
    const node *source;
    origin origin;
    const char *name; /* NULL if it has none that is usable */
    const char *id;
    pack_index index; /* PACK_NONE for one that has no place */
    uint32_t same_id; /* the entry before it with this id, + 1 */
    bool is_live;     /* false once replaced */
} entry;

typedef struct shelf {
    buffer entries;      /* every entry, in the order read */
    buffer live;         /* for each index, the number of its entry as a uint32_t */
    name_map ids;        /* to the last entry with the id, + 1 */
    name_map unreadable; /* the names and ids in files with a syntax error */
    size_t in_layer;     /* entries so far in the layer being read */
} shelf;

typedef struct loader {
    pack_storage *storage;
    arena scratch;
    diagnostics found;
    int64_t suggestion_budget;

    tree_limits limits;
    size_t files, bytes;
    bool gave_up; /* past a limit, or on a newer format: what else was found would mislead */
    buffer converted;

    shelf shelves[PACK_KIND_COUNT];
    buffer settings; /* an entry for each pack.json */
    buffer locales;  /* the files, in the order read */
    int32_t format;  /* the highest that a layer states; it only goes into the bundle */
    bool has_builtin;
    const node *given_rules; /* merged; NULL if no layer has any */
    buffer rules_json;
    buffer mentions; /* what formulas ask `has` about */
    name_map defined_names;

    buffer *out;        /* where the canonical JSON goes */
    buffer text, key;   /* room to clean a text and to fold a key */
    entry_draft *draft; /* the entry being read; NULL for settings, which keep earlier values */
    pack_kind kind;
    bool is_replaced; /* it is read for its mistakes alone */
    item_def *items;
    attack_types *weapon_types; /* for each item */

    span builtin;     /* see load_layers */
    span stored;      /* the bundle being read, if it is one */
    bool is_finished; /* the pack is, and one effect is read against it */
    size_t art_bytes;
} loader;

/* load.c */

/* As pack_load. With a `builtin` bundle, that stands for the built-in pack. */
pack *load_layers(const char *const *folders, size_t count, span builtin, pack_report *report,
                  void *context);
void read_bundle(loader *loader, span text);
void free_loader(loader *loader);

/* folder.c */

void read_layer(loader *loader, const char *folder);

/* scripts.c */

/* `path` is under scripts/. */
void add_script_file(loader *loader, const char *path, span bytes);

/* art.c */

/* `path` is under art/. */
void add_picture(loader *loader, const char *path, span bytes);

/* Call after the last layer: its pictures replace earlier ones of the same path. */
void index_art(pack_storage *storage);

/* The path as clients get it, "art/…"; NULL if it leads elsewhere. Warns if it will not show. With
 * `implies_art`, the path may leave art/ out. */
const char *check_picture(loader *loader, const node *value, bool implies_art);

/* looks.c */

void read_color(loader *loader, const node *value, const char **slot);
void read_language(loader *loader, const node *value, const char **slot);
void read_picture_path(loader *loader, const node *value, const char **slot);

/* Call after the last pack.json. */
void settle_looks(pack_looks *looks);

/* Writes the keys that were given, for the bundle and the catalog. */
void write_looks(buffer *out, const pack_looks *looks);

/* Call after read_locales. */
void publish_looks(pack_storage *storage);

/* locales.c */

/* `path` is under locales/. */
void add_locale_file(loader *loader, const char *path, span bytes);

/* Call before the first layer. */
void add_program_locales(loader *loader);

/* Call once the catalog is written, or the load has failed. */
void read_locales(loader *loader);
void free_languages(pack_storage *storage);

/* entries.c */

/* NULL for a file with a syntax error, or without a value. */
node *parse_whole_file(loader *loader, span bytes);
void add_entry_file(loader *loader, pack_kind kind, span bytes);
void add_entries(loader *loader, pack_kind kind, const node *one_or_list);
void add_settings(loader *loader, const node *object);
void check_ids(loader *loader, pack_kind kind);

/* Points diagnostics and references at this entry. */
void enter_entry(loader *loader, const entry *entry);

static inline entry *entry_at(const buffer *entries, size_t number)
{
    return (entry *)entries->data + number;
}

static inline size_t entry_count(const buffer *entries)
{
    return entries->length / sizeof(entry);
}

static inline entry *live_entry(const shelf *shelf, size_t index)
{
    return entry_at(&shelf->entries, ((const uint32_t *)shelf->live.data)[index]);
}

/* references.c */

const char *entry_name(const loader *loader, pack_kind kind, size_t index);

/* The text under which an entry's name is known: a script's compares as its file's does. */
const char *name_key(arena *arena, pack_kind kind, const char *name);

/* The text under which an id is known, or NULL if the value cannot be one. */
const char *id_key(loader *loader, const node *value);

/* Reports a reference that leads nowhere, and then gives PACK_NONE. */
pack_index resolve_reference(loader *loader, pack_kind kind, const node *value);

/* record.c */

void read_record(loader *loader, const field_table *table, const node *source, void *target);

/* The member that gave this field, or NULL. */
const node *record_given(const record *record, const char *key);

/* These point at the field, or at the object when the field is absent. */
void record_error(loader *loader, const record *record, const char *key, const char *message);
void record_warning(loader *loader, const record *record, const char *key, const char *message);

/* collections.c */

/* Reads a field of any shape into the struct at `target`. */
void read_field(loader *loader, const field *field, const node *value, char *target);
void apply_default(const field *field, char *target);

/* values.c */

/* Reads one value of the field's type into `slot`, and writes it to `loader->out`. */
void read_value(loader *loader, const field *field, const node *value, void *slot);

void store_number(void *slot, size_t size, int64_t number);

/* Whether `folded`, from name_fold, is the ASCII word `known`. */
bool is_word(const char *folded, const char *known);
const char *fold_key(loader *loader, const char *key);

/* The pack's own in place of those that stand for them. */
const choices *choices_in(const loader *loader, const choices *from);

/* -1 if there is none. */
int find_choice(loader *loader, const choices *from, const char *text);
hint suggest_choice(loader *loader, const choices *from, const char *text);

/* Without the spaces around it. Valid until the next call. */
const char *trim_name(loader *loader, const char *text);

/* client_keys.c */

/* `members` holds pointers to the nodes whose keys the table lacks. Those for clients are written,
 * and the others get a warning. */
void read_other_keys(loader *loader, const field_table *table, buffer *members);

/* formulas.c */

/* Never NULL, also after an error. */
const formula *read_formula(loader *loader, formula_sight sees, const node *value);
const formula *compile_default(loader *loader, const char *text);

/* False for a plain number, which is left to read_value. */
bool read_quantity(loader *loader, const field *field, const node *value, quantity *slot);

bool is_formula_word(loader *loader, const char *name);

/* Gives the name_id of something that `has` can find. */
uint32_t define_name(loader *loader, const char *name);

/* Call once every entry is read. */
void check_mentions(loader *loader);

/* default_rules.c: each of the last three fills in what the pack left out. */

extern const choice_alias default_element_aliases[];
attack_def default_attack(const pack_rules *rules);
void default_settings(pack_rules *rules);
void default_elements(pack_rules *rules);
void default_stats(pack_rules *rules);
void default_formulas(loader *loader, pack_rules *rules);

/* catalog_rules.c */

void write_catalog_rules(buffer *out, const pack *pack);

/* fields_*.c */

/* Before and after the entries. */
void read_rules(loader *loader);
void finish_rules(loader *loader);

void finish_traits(const record *record, traits *traits);
void finish_delivery(const record *record, target_scope target, delivery *delivery);

/* Reports dice that stand beside a formula. */
void finish_amount(loader *loader, const record *record, const char *formula_key,
                   const amount_def *amount);

/* `false` if it is off. */
void write_teamwork(buffer *out, const pack *pack);

element_set buildup_immunity(const entry_draft *draft);
void check_status_names(loader *loader, const record *owner, index_range effects);
void settle_unplaced_items(loader *loader);

/* Layers every pack.json, and starts the bundle with the result. */
void read_settings(loader *loader);

#endif
