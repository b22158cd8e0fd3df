/* What entries become. */
#include "common/content/default_rules.h"
#include "tests/content/workshop.h"

static void a_bare_creature_has_the_defaults(void **state)
{
    const pack *pack = load_entries(*state, "creatures", "{'name':'Rat','baseHp':3}");
    const creature_def *rat = pack->creatures;
    assert_string_equal(rat->description, "");
    assert_true(rat->level == 1 && rat->max_hp.value == -1 && rat->current_hp == -1);
    assert_true(rat->max_sp.value == -1 && rat->base_max_sp == 100 && rat->base_max_stamina == 100);
    assert_true(rat->stats[STAT_CHARISMA].value == 10 * MILLI &&
                rat->stats[STAT_LUCK].value == MILLI);
    assert_int_equal(rat->resistances[ELEMENT_TRUE], 100);
    assert_int_equal(rat->equipment[SLOT_OFFHAND], PACK_NONE);
    assert_int_equal(rat->attack_weight, MILLI);
    assert_true(pack->heroes.count == 0 && pack->powerlevel_count == 0);
    assert_true(pack->max_rounds == 200 && pack->overloads[ELEMENT_SLASHING] == PACK_NONE);
    assert_true(pack->dice.rolls_per_turn == -1 && pack->dice.tiers[3].crit_per_stack == 1500);
}

static void a_creature_keeps_its_lists(void **state)
{
    write_json("a/spells/x.json", "[{'name':'Agi'},{'name':'Dia','id':'heal-1'}]");
    write_json("a/items/x.json", "{'name':'Tea','id':5,'healingDice':3}");
    const creature_def *hero =
        load_entries(*state, "creatures",
                     "{'name':'H','maxHp':9,'growth':['luck','wisdom'],'diceLevels':[1,7],"
                     "'spells':['HEAL_1',{'name':'agi','weight':0.5,'level':4}],"
                     "'inventory':[5,'5'],'loot':['Tea',{'item':5,'chance':2.5}],"
                     "'resBuildUp':{'Slash':-1,'FIRE':40}}")
            ->creatures;
    assert_true(hero->growth_count == 2 && hero->growth[1] == STAT_WISDOM);
    assert_true(hero->dice_level_count == 2 && hero->dice_levels[1] == 7);
    assert_int_equal(hero->spell_count, 2);
    assert_true(hero->spells[0].spell == 1 && hero->spells[0].weight == MILLI);
    assert_true(hero->spells[1].level == 4 && hero->spells[1].weight == 500);
    assert_true(hero->inventory.count == 2 && hero->inventory.entries[1] == 0);
    assert_true(hero->loot[0].chance == MILLI_100_PERCENT && hero->loot[1].chance == 2500);
    assert_int_equal(hero->buildup_immunity, 1 << ELEMENT_SLASHING);
    assert_int_equal(hero->opening_buildup[ELEMENT_FIRE], 40);
}

static void an_attack_takes_its_types_from_its_owner(void **state)
{
    write_json("a/creatures/x.json",
               "{'name':'W','maxHp':1,'defaultDamageType':'Strike','attacks':"
               "[{'physicalDamageDice':1,'magicDamageDice':1,'magicDamageType':'Dark'}]}");
    const pack *pack = load_entries(
        *state, "items",
        "{'name':'Star','attacks':[{'physicalDamageDice':1,'physicalDamageDice2':2,"
        "'magicDamageDice':1,'magicDamageType':'ICE'},{'physicalDamageDice':1,'damageType':'TRUE'}"
        "],'damageType':'Pierce','damageType2':'Slash','magicElement':'WIND'}");
    const attack_def *star = &pack->attacks[pack->items[0].attacks.first];
    assert_int_equal(star[0].parts[0].element, ELEMENT_PIERCING);
    assert_int_equal(star[0].parts[0].secondary_element, ELEMENT_SLASHING);
    assert_int_equal(star[0].parts[1].element, ELEMENT_WIND);
    assert_true(star[1].parts[0].element == ELEMENT_TRUE && !star[1].parts[1].amount.dice.given);
    const attack_def *natural = &pack->attacks[pack->creatures[0].attacks.first];
    assert_int_equal(natural->parts[0].element, ELEMENT_BLUDGEONING);
    assert_int_equal(natural->parts[1].element, ELEMENT_DARKNESS);
}

static void an_items_type_and_slot_follow_from_its_keys(void **state)
{
    write_json("a/creatures/x.json", "{'name':'W','maxHp':1,'helmet':'Hood'}");
    const item_def *items =
        load_entries(*state, "items",
                     "[{'name':'Club','itemType':'WEAPON','primaryStat':'WISDOM'},"
                     "{'name':'Lid','equipmentSlot':'OFFHAND','maxHpPercentage':1.5},"
                     "{'name':'Tea','healingDice':3},{'name':'Hood','statModifiers':{'LUCK':-1}}]")
            ->items;
    assert_true(items[0].slot == SLOT_WEAPON && items[0].primary_stat == 1 << STAT_WISDOM);
    assert_true(items[1].type == ITEM_EQUIPMENT && items[1].primary_stat == 0);
    assert_int_equal(items[1].modifiers.max_hp_factor, 1500);
    assert_int_equal(items[1].modifiers.max_sp_factor, MILLI);
    assert_true(items[2].type == ITEM_CONSUMABLE && items[2].target == TARGET_ONE_ALLY);
    assert_true(items[3].slot == SLOT_HELMET && items[3].modifiers.stats[STAT_LUCK] == -MILLI);
}

static void effects_have_their_defaults(void **state)
{
    write_json("a/ailments/x.json", "[{'name':'Fear'},{'name':'Rage'}]");
    const pack *pack = load_entries(
        *state, "spells",
        "{'name':'S','cost':{'hpPercent':7.5},'effects':[{'do':'damage','element':'ICE','dice':4},"
        "{'do':'revive','on':'caster'},{'do':'cure'},{'do':'cure','ailment':'Rage'}]}");
    const effect_def *effects = pack->effects;
    assert_true(pack->spells[0].target == TARGET_SELF && pack->spells[0].hp_percent_cost == 7500);
    assert_true(effects[0].chance.value == MILLI_100_PERCENT && effects[0].if_ailment == PACK_NONE);
    assert_true(!effects[0].has_hit_chance && effects[0].hit_chance == MILLI_100_PERCENT);
    assert_true(effects[0].times == 1 && effects[0].multiplier == MILLI);
    assert_true(effects[1].percent == 50 * MILLI && effects[1].on_caster);
    assert_true(effects[2].ailments.all);
    assert_true(!effects[3].ailments.all && effects[3].ailments.listed.entries[0] == 1);
    assert_int_equal(pack->ailments[0].turns, PACK_PERMANENT);
}

static void statuses_share_names_and_tags_however_they_are_spelled(void **state)
{
    const effect_def *effects =
        load_entries(
            *state, "spells",
            "[{'name':'War Cry','effects':[{'do':'alterAttack','multiplier':2,'tag':'Kaja',"
            "'elements':['physical','Elec','HEAL']}]},"
            "{'name':'B','effects':[{'do':'alterDefense','name':'warcry','ward':'all'},"
            "{'do':'dispel','tag':'KAJA'},{'do':'regen','turns':3,'uses':2}]}]")
            ->effects;
    assert_string_equal(effects[0].status.name, "War Cry");
    assert_true(effects[0].status.multiplier == 2000 && effects[0].status.turns == PACK_PERMANENT);
    assert_int_equal(effects[0].status.elements, 0x7 | 1 << ELEMENT_LIGHTNING | ELEMENTS_HEAL);
    assert_int_equal(effects[0].status.name_id, effects[1].status.name_id);
    assert_int_not_equal(effects[0].status.name_id, effects[3].status.name_id);
    assert_true(effects[1].status.ward.all && effects[1].tag_id == 0);
    assert_true(effects[0].tag_id && effects[0].tag_id == effects[2].tag_id);
    assert_true(effects[3].status.turns == 3 && effects[3].status.uses == 2);
}

static void heroes_and_powerlevels_are_listed_and_names_are_found(void **state)
{
    write_json("a/creatures/x.json",
               "[{'name':'Rat','maxHp':1},{'name':'Old Wölf','maxHp':1,'playable':true}]");
    const pack *pack = load_entries(*state, "encounters",
                                    "[{'name':'A','powerlevel':7,'enemies':['Rat']},"
                                    "{'name':'B','enemies':['Rat','Rat']},"
                                    "{'name':'C','powerlevel':7,'enemies':['Rat']}]");
    assert_true(pack->heroes.count == 1 && pack->heroes.entries[0] == 1);
    assert_int_equal(pack->powerlevel_count, 2);
    assert_true(pack->powerlevels[0] == 1 && pack->powerlevels[1] == 7);
    assert_int_equal(pack_find(pack, PACK_CREATURES, "old_WÖLF"), 1);
    assert_int_equal(pack_find(pack, PACK_SPELLS, "Rat"), PACK_NONE);
    assert_int_equal(pack_find(pack, PACK_CREATURES, ""), PACK_NONE);
}

static void the_catalog_is_canonical_and_keeps_client_keys(void **state)
{
    write_json("a/spells/x.json", "{'name':'Agi','id':'7','target':'one enemy'}");
    const pack *pack = load_entries(
        *state, "creatures",
        "{'Tooltip':['a\\n',null],'deathSprite':'x','spells':[{'name':7},{'name':'AGI','level':'2'}"
        "],'max_hp':'+40','name':'W','size':'very large','resistances':{'dark':50},"
        "'extra':{'Pi':3.14159,'a\\'b':false}}");
    assert_quoted_in(pack->catalog,
                     ",'creatures':[{'name':'W','size':'VERY_LARGE','maxHp':40,'resistances':"
                     "{'DARKNESS':50},'spells':['Agi',{'name':'Agi','level':2}],'deathSprite':'x',"
                     "'extra':{'Pi':3.14159,'a\\'b':false},'tooltip':['a\\u000a']}],'items':[],"
                     "'properties':[],'spells':[{'name':'Agi','id':7,'target':'ONE_ENEMY'}],"
                     "'ailments':[],'encounters':[]}");
    assert_int_equal(strlen(pack->catalog), pack->catalog_length);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        WORKSHOP_TEST(a_bare_creature_has_the_defaults),
        WORKSHOP_TEST(a_creature_keeps_its_lists),
        WORKSHOP_TEST(an_attack_takes_its_types_from_its_owner),
        WORKSHOP_TEST(an_items_type_and_slot_follow_from_its_keys),
        WORKSHOP_TEST(effects_have_their_defaults),
        WORKSHOP_TEST(statuses_share_names_and_tags_however_they_are_spelled),
        WORKSHOP_TEST(heroes_and_powerlevels_are_listed_and_names_are_found),
        WORKSHOP_TEST(the_catalog_is_canonical_and_keeps_client_keys),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
