/* What the built-in pack holds. */
#include <string.h>

#include <cJSON.h>

#include "common/combat/dice.h"
#include "common/content/default_rules.h"
#include "tests/builtin/builtin.h"
#include "tests/support/scratch.h"

enum { WEAKNESS = 150 };

static bool lists(index_list list, uint32_t entry)
{
    for (int i = 0; i < list.count; i++)
        if (list.entries[i] == entry)
            return true;
    return false;
}

static const creature_def *hero_at(const pack *pack, int place)
{
    return &pack->creatures[pack->heroes.entries[place]];
}

static void it_has_six_heroes_and_a_full_bestiary_and_armoury(void **state)
{
    const pack *pack = *state;
    assert_int_equal(pack->heroes.count, 6);
    assert_true(pack->counts[PACK_CREATURES] - pack->heroes.count >= 40);
    assert_true(pack->counts[PACK_ITEMS] >= 30);
    assert_true(pack->counts[PACK_SPELLS] >= 224 + 3);
    assert_int_equal(pack->counts[PACK_AILMENTS], 8);
    const item_def *morningstar = &pack->items[must_find(pack, PACK_ITEMS, "Morningstar")];
    const attack_part *part = &pack->attacks[morningstar->attacks.first].parts[0];
    assert_int_equal(part->element, ELEMENT_PIERCING);
    assert_int_equal(part->secondary_element, ELEMENT_BLUDGEONING);
}

static void the_merchant_leads_and_earns_every_tier_of_dice(void **state)
{
    const pack *pack = *state;
    assert_string_equal(hero_at(pack, 0)->name, "Merchant");
    assert_int_equal(dice_tier_at(hero_at(pack, 0), 1), 0);
    assert_int_equal(dice_tier_at(hero_at(pack, 0), 28), 3);
    assert_int_equal(pack->dice.rolls_per_turn, 10);
}

static void each_type_overloads_into_a_debuff_of_its_own(void **state)
{
    const pack *pack = *state;
    for (int type = 0; type < ELEMENT_TRUE; type++) {
        assert_int_not_equal(pack->overloads[type], PACK_NONE);
        assert_int_equal(pack->properties[pack->overloads[type]].type, PROPERTY_DEBUFF);
        assert_false(lists((index_list){pack->overloads, (uint16_t)type}, pack->overloads[type]));
    }
    assert_string_equal(pack->properties[pack->overloads[ELEMENT_SLASHING]].name, "Bleed 1");
}

static void the_ailments_are_as_the_rules_describe_them(void **state)
{
    static const ailment_def expected[] = {
        {"Charm", .control = CONTROL_TURNCOAT},
        {"Rage", .control = CONTROL_BERSERK},
        {"Panic", .control = CONTROL_RANDOM, .flee_chance = 10 * MILLI},
        {"Fear", .skip_chance = 75 * MILLI},
        {"Poison", .hp_loss_percent = 15 * MILLI},
        {"Distress", .helpless = true},
        {"Freeze", .turns = 2, .skip_chance = 100 * MILLI, .helpless = true},
        {"Shock", .turns = 2, .skip_chance = 100 * MILLI, .helpless = true},
    };
    const pack *pack = *state;
    for (const ailment_def *wanted = expected; wanted < expected + COUNT_OF(expected); wanted++) {
        const ailment_def *found = &pack->ailments[must_find(pack, PACK_AILMENTS, wanted->name)];
        assert_true(found->control == wanted->control && found->helpless == wanted->helpless);
        assert_int_equal(found->flee_chance, wanted->flee_chance);
        assert_int_equal(found->skip_chance, wanted->skip_chance);
        assert_int_equal(found->hp_loss_percent, wanted->hp_loss_percent);
        assert_true(!wanted->turns || found->turns == wanted->turns);
    }
}

static bool has_boss(const pack *pack, const encounter_def *encounter)
{
    for (int i = 0; i < encounter->enemies.count; i++)
        if (strncmp(pack->creatures[encounter->enemies.entries[i]].description, "Boss", 4) == 0)
            return true;
    return false;
}

static void ten_powerlevels_have_three_encounters_each_and_bosses_at_five_and_ten(void **state)
{
    const pack *pack = *state;
    int counts[POWERLEVELS + 1] = {0};
    for (uint32_t i = 0; i < pack->counts[PACK_ENCOUNTERS]; i++) {
        const encounter_def *encounter = &pack->encounters[i];
        assert_in_range(encounter->powerlevel, 1, POWERLEVELS);
        assert_int_equal(has_boss(pack, encounter), encounter->powerlevel % 5 == 0);
        counts[encounter->powerlevel]++;
    }
    for (int p = 1; p <= POWERLEVELS; p++)
        assert_true(counts[p] >= 3);
}

static bool is_met(const pack *pack, uint32_t creature)
{
    for (uint32_t i = 0; i < pack->counts[PACK_ENCOUNTERS]; i++)
        if (lists(pack->encounters[i].enemies, creature))
            return true;
    /* Summons and later forms are named by a script. */
    for (uint32_t i = 0; i < pack->counts[PACK_SCRIPTS]; i++) {
        const char *named = strstr(pack->scripts[i].text, pack->creatures[creature].name);
        if (named && named[-1] == '"')
            return true;
    }
    return false;
}

static bool gives(const creature_def *creature, uint32_t item)
{
    for (int i = 0; i < creature->loot_count; i++)
        if (creature->loot[i].item == item && creature->loot[i].chance > 0)
            return true;
    return creature->playable && (lists(creature->inventory, item) ||
                                  lists((index_list){creature->equipment, SLOT_COUNT}, item));
}

static void every_foe_is_met_and_every_item_can_be_had(void **state)
{
    const pack *pack = *state;
    for (uint32_t i = 0; i < pack->counts[PACK_CREATURES]; i++)
        assert_int_equal(is_met(pack, i), !pack->creatures[i].playable);
    for (uint32_t item = 0; item < pack->counts[PACK_ITEMS]; item++) {
        bool given = false;
        for (uint32_t i = 0; i < pack->counts[PACK_CREATURES]; i++)
            given |= gives(&pack->creatures[i], item);
        if (!given)
            fail_msg("nobody has or drops %s", pack->items[item].name);
    }
}

static void a_new_hero_has_a_few_spells_and_the_first_foes_are_weak_to_them(void **state)
{
    const pack *pack = *state;
    element_set reached = 0;
    for (int place = 0; place < pack->heroes.count; place++) {
        const creature_def *hero = hero_at(pack, place);
        int choices = 0;
        for (const known_spell *known = hero->spells; known < hero->spells + hero->spell_count;
             known++) {
            const spell_def *spell = &pack->spells[known->spell];
            const effect_def *effect = &pack->effects[spell->effects.first];
            if (known->level > 1 || spell->passive)
                continue;
            choices++;
            if (effect->kind == EFFECT_DAMAGE && place < PARTY_SEATS)
                reached |= (element_set)(1 << effect->element);
        }
        assert_in_range(choices, 3, 5);
    }
    for (uint32_t i = 0; i < pack->counts[PACK_CREATURES]; i++) {
        const creature_def *foe = &pack->creatures[i];
        element_set weak = 0;
        for (int type = 0; type < DEFAULT_ELEMENT_COUNT; type++)
            weak |= (element_set)((foe->resistances[type] >= WEAKNESS) << type);
        assert_true(foe->playable || foe->level > 1 || (weak & reached));
    }
}

static bool is_known(const pack *pack, pack_index spell)
{
    for (uint32_t i = 0; i < pack->counts[PACK_CREATURES]; i++)
        for (int place = 0; place < pack->creatures[i].spell_count; place++)
            if (pack->creatures[i].spells[place].spell == spell)
                return true;
    return false;
}

static void every_series_is_used_by_a_hero_or_a_foe(void **state)
{
    static const char *const one_of_each[] = {
        "Agi",          "Bash",         "Hama",          "Mudo",         "Megido",
        "Dia",          "Dodge Fire",   "Evade Fire",    "Sukukaja",     "Fire Boost",
        "Fire Amp",     "Null Ice",     "Resist Elec",   "Repel Fire",   "Counter",
        "Drain Fire",   "Endure Light", "Rakunda",       "Power Charge", "Dekaja",
        "Marin Karin",  "Charm Boost",  "Null Poison",   "Patra",        "Regenerate 1",
        "Invigorate 1", "Recarm",       "Tetrakarn",     "Re Patra",     "Life Drain",
        "Recarmdra",    "Salvation",    "Auto-Tarukaja", "Coin Toss",    "Fortune",
        "Vault"};
    const pack *pack = *state;
    for (size_t i = 0; i < COUNT_OF(one_of_each); i++)
        if (!is_known(pack, must_find(pack, PACK_SPELLS, one_of_each[i])))
            fail_msg("nobody knows %s", one_of_each[i]);
}

static void assert_has(const cJSON *entry, const char *key)
{
    if (!cJSON_HasObjectItem(entry, key))
        fail_msg("%s lacks %s", cJSON_GetStringValue(cJSON_GetObjectItem(entry, "name")), key);
}

static void every_entry_is_described_and_every_creature_is_complete(void **state)
{
    static const char *const described[] = {"creatures", "items", "properties", "spells",
                                            "ailments"};
    static const char *const keys[] = {"id",        "size",       "creatureType",
                                       "stats",     "baseCrit",   "baseDodge",
                                       "baseBlock", "properties", "sprite"};
    const pack *pack = *state;
    cJSON *catalog = cJSON_ParseWithLength(pack->catalog, pack->catalog_length), *entry;
    for (size_t i = 0; i < COUNT_OF(described); i++) {
        assert_true(cJSON_GetArraySize(cJSON_GetObjectItem(catalog, described[i])) > 0);
        cJSON_ArrayForEach (entry, cJSON_GetObjectItem(catalog, described[i]))
            assert_has(entry, "description");
    }
    cJSON_ArrayForEach (entry, cJSON_GetObjectItem(catalog, "creatures"))
        for (size_t i = 0; i < COUNT_OF(keys); i++)
            assert_has(entry, keys[i]);
    cJSON_Delete(catalog);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_has_six_heroes_and_a_full_bestiary_and_armoury),
        cmocka_unit_test(the_merchant_leads_and_earns_every_tier_of_dice),
        cmocka_unit_test(each_type_overloads_into_a_debuff_of_its_own),
        cmocka_unit_test(the_ailments_are_as_the_rules_describe_them),
        cmocka_unit_test(ten_powerlevels_have_three_encounters_each_and_bosses_at_five_and_ten),
        cmocka_unit_test(every_foe_is_met_and_every_item_can_be_had),
        cmocka_unit_test(a_new_hero_has_a_few_spells_and_the_first_foes_are_weak_to_them),
        cmocka_unit_test(every_series_is_used_by_a_hero_or_a_foe),
        cmocka_unit_test(every_entry_is_described_and_every_creature_is_complete),
    };
    return cmocka_run_group_tests(tests, load_builtin, free_builtin);
}
