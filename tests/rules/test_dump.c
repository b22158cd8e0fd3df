/* What a client is told of the rules: sheets, options and blurbs. */
#include "protocol/dump_parts.h"
#include "protocol/sheet.h"
#include "protocol/turns.h"
#include "tests/rules/fight.h"

#define SWORD "{'name':'Sword','itemType':'WEAPON','maxHp':50," SLASH("1d4+10", ",'times':2") "}"
#define LATER "{'name':'Later','level':2,'target':'SELF','effects':[{'do':'standUp'}]}"
#define VIGOR PASSIVE("Vigor", "'do':'property','property':'Stout'")

static buffer out;

/* `expected` has ' in place of ". */
static void assert_written(const char *expected)
{
    for (size_t at = 0; at < out.length; at++)
        if (out.data[at] == '"')
            out.data[at] = '\'';
    if (!strstr(buffer_text(&out), expected))
        fail_msg("%s is not in %s", expected, out.data);
}

static combat_result sheet_with(pack_index item)
{
    out.length = 0;
    return dump_sheet(&out, &(sheet_view){.party = &fight.party, .item = item, .name = "Ada"},
                      &fight.events);
}

static void write_the_turns(void)
{
    out.length = 0;
    write_turns(&out, &fight.battle, NULL, (event_list){fight.events.list, fight.events.count},
                SIZE_MAX, NULL);
}

TEST(a_sheet_shows_the_hero_as_a_battle_would_start)
{
    PREPARE(.heroes = {"'stats':{'STRENGTH':12}," KNOWS(VIGOR "," LATER)},
            .properties = "{'name':'Stout','maxHp':7}",
            .items = SWORD ",{'name':'Potion','itemType':'CONSUMABLE','healingDice':30}");
    assert_int_equal(sheet_with(PACK_NONE), COMBAT_OK);
    assert_written("'maxhp':1007");
    assert_written("'attacks':[{'name':'Attack','element':'bludgeoning'");
    assert_written(
        "'spells':[{'name':'Vigor','description':'','cost':'','level':0,'passive':true}]");
    assert_int_equal(sheet_with(item_named("Sword")), COMBAT_OK);
    assert_written("'maxhp':1057");
    assert_written("'element':'slashing','low':36,'high':42}]");
    assert_int_equal(fight.party.heroes[0].equipment[SLOT_WEAPON], PACK_NONE);
    assert_int_equal(sheet_with(item_named("Potion")), COMBAT_NO_SUCH_ITEM);
    assert_int_equal(out.length, 0);
}

TEST(a_sheet_lists_a_weapons_secondary_damage)
{
    PREPARE(.items = "{'name':'Star','itemType':'WEAPON','attacks':[{'name':'Swing','times':2,"
                     "'damageType':'BLUDGEONING','physicalDamageDice':5,'damageType2':'PIERCING',"
                     "'physicalDamageDice2':'1d4'}]}");
    assert_int_equal(sheet_with(item_named("Star")), COMBAT_OK);
    assert_written("'high':10},{'name':'Swing','element':'piercing','low':2,'high':8}]");
}

TEST(an_option_names_whom_it_would_knock_down_and_why_it_is_wasted)
{
    FIGHT(.heroes = {KNOWS(MARAGI)}, .foes = {WEAK_TO_FIRE, "'resistances':{'FIRE':0}"});
    out.length = 0;
    write_all_options(&out, &fight.battle, NULL, &full_detail);
    assert_written("'targets':[],'blocked':'','readyin':0,'knockdowns':[1],'wasted':[2],'wastedwhy'"
                   ":['immune']");
}

TEST(a_baton_shows_its_bonus)
{
    FIGHT(.heroes = {KNOWS(AGI), ""}, .foes = {WEAK_TO_FIRE},
          .settings = "'format':2,'teamwork':{'batonBonus':12.5}");
    cast("Agi", "Foe");
    act((combat_input){.kind = INPUT_BATON}, "You");
    write_the_turns();
    assert_written("'blurb':'Hero passes the baton to You: +12.5 %!','bonus':12.5");
    write_participant(&out, &fight.battle, NULL, index_of("You"), 0, &full_detail);
    assert_written("'baton':12.5");
}

TEST(a_crit_says_how_many_dice_it_spent)
{
    FIGHT(.heroes = {"'diceLevels':[0]," KNOWS(AGI)});
    who("Hero")->dice.stacks = 12;
    ROLLS(LUCKY);
    cast("Agi", "Foe");
    write_the_turns();
    assert_written("A critical hit, for 12 of the Dice!");
}

TEST(a_blurb_has_the_name_from_before_a_transformation)
{
    FIGHT(.heroes = {KNOWS(AGI)}, .foes = {"", ""});
    cast("Agi", "Foe");
    fight.events.list[0].target_form = (uint16_t)(who("Other")->creature + 1);
    write_the_turns();
    assert_written("hits Other for 40.");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_sheet_shows_the_hero_as_a_battle_would_start),
        cmocka_unit_test(a_sheet_lists_a_weapons_secondary_damage),
        cmocka_unit_test(an_option_names_whom_it_would_knock_down_and_why_it_is_wasted),
        cmocka_unit_test(a_baton_shows_its_bonus),
        cmocka_unit_test(a_crit_says_how_many_dice_it_spent),
        cmocka_unit_test(a_blurb_has_the_name_from_before_a_transformation),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
