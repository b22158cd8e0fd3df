/* Every built-in spell is cast or held, and does what its name promises. */
#include <stdio.h>
#include <string.h>

#include "common/content/default_rules.h"
#include "tests/builtin/rig.h"

enum { TRIALS = 3000, TOLERANCE = 3, FEW_TRIALS = 100 };

typedef struct label {
    char text[64];
} label;

static label join(const char *first, const char *second)
{
    label joined;
    snprintf(joined.text, sizeof joined.text, "%s %s", first, second);
    return joined;
}

static bool exists(const rig *rig, const char *spell)
{
    return pack_find(&rig->pack, PACK_SPELLS, spell) != PACK_NONE;
}

/* A battle in which `spell` is in force: held if it is a passive, else just cast. */
static void begin_with(rig *rig, const char *spell)
{
    bool passive = rig_spell(rig, spell)->passive;
    rig_begin(rig, passive ? spell : NULL);
    if (!passive)
        rig_cast(rig, spell);
}

static void assert_deals(rig *rig, const char *spell, const char *probe, int32_t damage)
{
    begin_with(rig, spell);
    rig_cast(rig, probe);
    assert_between(spell, rig->on[DUMMY].damage, damage, damage);
}

static void assert_takes(rig *rig, const char *spell, const char *probe, int32_t damage)
{
    begin_with(rig, spell);
    rig_suffer(rig, probe);
    assert_between(spell, rig->on[TESTER].damage, damage, damage);
}

/* How often the tester's `probe` reaches the dummy, or with `suffered` the other way round. */
static void assert_lands(rig *rig, const char *spell, const char *probe, bool suffered, double rate)
{
    int landed = 0;
    for (int trial = 0; trial < TRIALS; trial++) {
        begin_with(rig, spell);
        (suffered ? rig_suffer : rig_cast)(rig, probe);
        const impact *impact = &rig->on[suffered ? TESTER : DUMMY];
        landed += impact->damage > 0 || *impact->applied;
    }
    assert_between(spell, 100.0 * landed / TRIALS, rate - TOLERANCE, rate + TOLERANCE);
}

static const struct {
    const char *word;
    element element;
} element_words[] = {
    {"Strike", ELEMENT_BLUDGEONING}, {"Pierce", ELEMENT_PIERCING}, {"Slash", ELEMENT_SLASHING},
    {"Fire", ELEMENT_FIRE},          {"Ice", ELEMENT_ICE},         {"Elec", ELEMENT_LIGHTNING},
    {"Wind", ELEMENT_WIND},          {"Light", ELEMENT_LIGHT},     {"Dark", ELEMENT_DARKNESS},
};

static void check_hostile_spell(rig *rig, const spell_def *spell)
{
    const effect_def *first = &rig->pack.effects[spell->effects.first];
    const effect_def *last = first + spell->effects.count - 1;
    bool hurt = false, afflicted = false, spread = false;
    for (int trial = 0; trial < FEW_TRIALS * 2; trial++) {
        begin_with(rig, spell->name);
        hurt |= rig->on[DUMMY].damage >=
                    (first->amount.dice.given ? first->amount.dice.bonus : FULL_HP) &&
                rig->on[DUMMY].element == first->element;
        afflicted |= last->kind == EFFECT_INFLICT &&
                     strcmp(rig->on[DUMMY].applied, rig->pack.ailments[last->ailment].name) == 0;
        spread |= rig->on[BYSTANDER].damage || *rig->on[BYSTANDER].applied;
    }
    if (hurt != (first->kind == EFFECT_DAMAGE) || afflicted != (last->kind == EFFECT_INFLICT) ||
        spread != (spell->target == TARGET_ALL_ENEMY))
        fail_msg("%s: hurt %d, afflicted %d, spread %d", spell->name, hurt, afflicted, spread);
}

static void attacks_hurt_and_ailment_spells_afflict_those_they_aim_at(void **state)
{
    rig *rig = *state;
    for (const spell_def *spell = rig->pack.spells;
         spell < rig->pack.spells + rig->pack.counts[PACK_SPELLS]; spell++) {
        effect_kind kind = rig->pack.effects[spell->effects.first].kind;
        if ((kind == EFFECT_DAMAGE || kind == EFFECT_INFLICT) && spell->target != TARGET_ALL &&
            strncmp(spell->name, "Probe", strlen("Probe")) != 0)
            check_hostile_spell(rig, spell);
    }
}

static void elemental_guards_change_their_element_and_no_other(void **state)
{
    static const struct {
        const char *word;
        int32_t taken, returned;
    } guards[] = {{"Resist", 50, 0}, {"Null", 0, 0}, {"Drain", -100, 0}, {"Repel", 0, 100}};
    rig *rig = *state;
    for (size_t e = 0; e < COUNT_OF(element_words); e++) {
        for (size_t g = 0; g < COUNT_OF(guards); g++) {
            label spell = join(guards[g].word, element_words[e].word);
            if (!exists(rig, spell.text))
                continue;
            assert_takes(rig, spell.text, "Probe water", PROBE_DAMAGE);
            rig_suffer(rig, join("Probe", element_name(&rig->pack, element_words[e].element)).text);
            assert_int_equal(rig->on[TESTER].damage, guards[g].taken);
            assert_int_equal(rig->on[DUMMY].damage, guards[g].returned);
        }
    }
}

static void boosts_amps_dodges_and_evades_follow_their_element(void **state)
{
    rig *rig = *state;
    for (size_t e = 0; e < COUNT_OF(element_words); e++) {
        const char *word = element_words[e].word;
        label probe = join("Probe", element_name(&rig->pack, element_words[e].element));
        if (exists(rig, join(word, "Amp").text)) {
            assert_deals(rig, join(word, "Boost").text, probe.text, 125);
            assert_deals(rig, join(word, "Amp").text, probe.text, 150);
            assert_deals(rig, join(word, "Amp").text, "Probe water", PROBE_DAMAGE);
        }
        if (exists(rig, join("Dodge", word).text)) {
            assert_lands(rig, join("Dodge", word).text, probe.text, true, 85);
            assert_lands(rig, join("Evade", word).text, probe.text, true, 75);
        }
    }
    assert_deals(rig, "Hunter's Eye", "Probe nature", 125);
    assert_deals(rig, "Knife Work", "Probe crit", 300);
}

static void instant_death_can_be_boosted_and_endured_once(void **state)
{
    rig *rig = *state;
    assert_lands(rig, "Hama Boost", "Hamaon", false, 62.5);
    assert_lands(rig, "Mudo Boost", "Mudoon", false, 62.5);
    assert_lands(rig, "Mudo Boost", "Hamaon", false, 50);
    static const char *const pairs[][2] = {{"Endure Light", "Probe deadly light"},
                                           {"Endure Dark", "Probe deadly darkness"}};
    for (size_t i = 0; i < COUNT_OF(pairs); i++) {
        begin_with(rig, pairs[i][0]);
        rig_suffer(rig, pairs[i][1]);
        assert_int_equal(rig->battle.participants[TESTER].hp, 1);
        rig_suffer(rig, pairs[i][1]);
        assert_int_equal(rig->battle.outcome, OUTCOME_DEFEAT);
    }
}

static void buffs_and_debuffs_work_singly_for_all_and_from_the_start(void **state)
{
    static const char *const forms[] = {"", "Ma", "Auto-Ma", "Auto-"};
    rig *rig = *state;
    for (size_t i = 0; i < COUNT_OF(forms); i++) {
        assert_deals(rig, join(forms[i], "tarukaja").text, "Probe fire", 150);
        assert_takes(rig, join(forms[i], "rakukaja").text, "Probe fire", 50);
        assert_int_equal(rig->on[FRIEND].damage, strstr(forms[i], "Ma") ? 50 : 100);
        assert_lands(rig, join(forms[i], "sukukaja").text, "Probe fire", true, 85);
        assert_lands(rig, join(forms[i], "sukukaja").text, "Probe glancing", false, 57.5);
        if (!exists(rig, join(forms[i], "tarunda").text))
            continue;
        assert_takes(rig, join(forms[i], "tarunda").text, "Probe fire", 50);
        assert_deals(rig, join(forms[i], "rakunda").text, "Probe fire", 150);
        assert_int_equal(rig->on[BYSTANDER].damage, strstr(forms[i], "Ma") ? 150 : 100);
        assert_lands(rig, join(forms[i], "sukunda").text, "Probe fire", true, 85);
    }
}

static void a_buff_lasts_three_turns_and_its_forms_do_not_stack(void **state)
{
    rig *rig = *state;
    begin_with(rig, "Auto-Tarukaja");
    rig_cast(rig, "Tarukaja");
    rig_cast(rig, "Matarukaja");
    for (int turn = 1; turn <= 4; turn++) {
        rig_cast(rig, "Probe true");
        assert_int_equal(rig->on[DUMMY].damage, turn <= 3 ? 150 : 100);
    }
}

static void dekaja_strips_only_buffs_and_dekunda_only_debuffs(void **state)
{
    rig *rig = *state;
    begin_with(rig, "Rakunda");
    rig_suffer(rig, "Marakukaja");
    rig_cast(rig, "Dekaja");
    rig_cast(rig, "Probe fire");
    assert_int_equal(rig->on[DUMMY].damage, 150);

    begin_with(rig, "Tarukaja");
    rig_suffer(rig, "Matarunda");
    rig_cast(rig, "Dekunda");
    rig_cast(rig, "Probe fire");
    assert_int_equal(rig->on[DUMMY].damage, 150);
}

static void charges_and_barriers_wait_for_their_kind_and_work_once(void **state)
{
    static const char *const rows[][4] = {
        {"Power Charge", "Tetrakarn", "Probe slashing", "Probe fire"},
        {"Mind Charge", "Makarakarn", "Probe fire", "Probe slashing"}};
    rig *rig = *state;
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        assert_deals(rig, rows[i][0], rows[i][3], PROBE_DAMAGE);
        for (int use = 0; use < 2; use++) {
            rig_cast(rig, rows[i][2]);
            assert_int_equal(rig->on[DUMMY].damage, use ? 100 : 250);
        }
        assert_takes(rig, rows[i][1], rows[i][3], PROBE_DAMAGE);
        for (int use = 0; use < 2; use++) {
            rig_suffer(rig, rows[i][2]);
            assert_int_equal(rig->on[DUMMY].damage, use ? 0 : 100);
        }
    }
}

static void counters_return_a_share_of_physical_blows(void **state)
{
    assert_lands(*state, "Counter", "Probe slashing", true, 85);
    assert_lands(*state, "Counterstrike", "Probe piercing", true, 70);
    assert_lands(*state, "High Counter", "Probe bludgeoning", true, 50);
    assert_lands(*state, "High Counter", "Probe fire", true, 100);
}

static void ailments_can_be_boosted_warded_and_cured(void **state)
{
    static const struct {
        const char *ailment, *spell, *cure;
    } rows[] = {{"Charm", "Marin Karin", "Charmdi"}, {"Rage", "Provoke", "Enradi"},
                {"Poison", "Poisma", "Posumudi"},    {"Panic", "Pulinpa", "Patra"},
                {"Fear", "Evil Touch", "Me Patra"},  {"Distress", "Dirge", "Patra"}};
    rig *rig = *state;
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        label probe = join("Probe", rows[i].ailment);
        assert_lands(rig, join(rows[i].ailment, "Boost").text, rows[i].spell, false, 31.25);
        const char *cures[] = {rows[i].cure, "Amrita", "Salvation"};
        for (size_t c = 0; c < COUNT_OF(cures); c++) {
            rig_begin(rig, c ? "Unshaken Will" : join("Null", rows[i].ailment).text);
            rig_suffer(rig, probe.text);
            assert_string_equal(rig->on[TESTER].applied, "");
            assert_string_equal(rig->on[FRIEND].applied, rows[i].ailment);
            rig_cast_on(rig, cures[c], FRIEND);
            assert_true(rig->on[FRIEND].cured);
        }
    }
    assert_lands(rig, "Charm Boost", "Poisma", false, 25);
    assert_lands(rig, "Ailment Boost", "Poisma", false, 31.25);
    assert_lands(rig, "Stagnant Air", "Poisma", false, 50);
    assert_lands(rig, "Foul Breath", "Poisma", false, 75);
    assert_lands(rig, "Foul Breath", "Poison Mist", true, 75);
    assert_lands(rig, "Poisoner's Craft", "Poisma", false, 75);
}

static void heals_restore_their_share_to_one_or_all(void **state)
{
    static const struct {
        const char *spell, *held;
        int32_t least, most;
        bool all;
    } rows[] = {{"Dia", NULL, 61, 75, false},
                {"Dia", "Divine Grace", 91, 112, false},
                {"Diarama", NULL, 126, 140, false},
                {"Diarahan", NULL, WOUND, WOUND, false},
                {"Media", NULL, 61, 75, true},
                {"Mediarama", NULL, 126, 140, true},
                {"Mediarahan", NULL, WOUND, WOUND, true},
                {"Salvation", NULL, WOUND, WOUND, true}};
    rig *rig = *state;
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        rig_begin(rig, rows[i].held);
        rig_suffer(rig, "Probe wound");
        rig_cast(rig, rows[i].spell);
        assert_between(rows[i].spell, -rig->on[TESTER].damage, rows[i].least, rows[i].most);
        assert_int_equal(rig->on[FRIEND].damage < 0, rows[i].all);
    }
}

static void regeneration_comes_at_the_start_of_each_turn(void **state)
{
    static const struct {
        const char *spell;
        int32_t hp, sp;
    } rows[] = {{"Regenerate 1", 500, 0},    {"Regenerate 2", 1000, 0}, {"Regenerate 3", 1500, 0},
                {"Spring of Life", 3000, 0}, {"Invigorate 1", 0, 50},   {"Invigorate 2", 0, 100},
                {"Invigorate 3", 0, 150}};
    rig *rig = *state;
    participant *tester = &rig->battle.participants[TESTER];
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        begin_with(rig, rows[i].spell);
        tester->hp = tester->sp = 1;
        rig_wait(rig);
        assert_int_equal(tester->hp, 1 + rows[i].hp);
        assert_int_equal(tester->sp, 1 + rows[i].sp);
    }
}

static void the_fallen_return_and_recarmdra_costs_its_caster_everything(void **state)
{
    static const char *const spells[] = {"Recarm", "Samarecarm", "Recarmdra"};
    rig *rig = *state;
    for (size_t i = 0; i < COUNT_OF(spells); i++) {
        rig_begin(rig, NULL);
        rig_suffer(rig, "Probe ruin");
        assert_int_equal(rig->battle.participants[FRIEND].out, OUT_ELIMINATED);
        rig_cast(rig, spells[i]);
        assert_true(rig->on[FRIEND].revived);
        assert_int_equal(rig->battle.participants[FRIEND].hp, i ? FRIEND_HP : FRIEND_HP / 2);
    }
    assert_int_equal(rig->battle.participants[TESTER].out, OUT_ELIMINATED);
}

static void re_patra_saves_a_downed_ally_its_turn(void **state)
{
    rig *rig = *state;
    rig_begin(rig, NULL);
    rig_suffer(rig, "Probe true");
    assert_true(rig->battle.participants[FRIEND].down);
    rig_cast_on(rig, "Re Patra", FRIEND);
    assert_true(rig->battle.waiting);
    assert_int_equal(rig->battle.open, FRIEND);
}

static void drains_move_hp_and_sp_to_the_caster(void **state)
{
    rig *rig = *state;
    const participant *participants = rig->battle.participants;
    rig_begin(rig, NULL);
    rig_suffer(rig, "Probe wound");
    rig_cast(rig, "Life Drain");
    rig_cast(rig, "Spirit Drain");
    assert_int_equal(participants[DUMMY].hp, FULL_HP - 35);
    assert_int_equal(participants[TESTER].hp, FULL_HP - WOUND + 35);
    assert_int_equal(participants[DUMMY].sp, OPENING_SP - 20);
    assert_int_equal(participants[TESTER].sp, OPENING_SP + 20);
}

static void ghastly_wail_fells_only_the_afraid(void **state)
{
    rig *rig = *state;
    do
        begin_with(rig, "Evil Touch");
    while (rig->on[DUMMY].missed);
    rig_cast(rig, "Ghastly Wail");
    assert_int_equal(rig->battle.enemy_set, 1 << BYSTANDER);
    assert_int_equal(rig->battle.party_set, 1 << TESTER | 1 << FRIEND);
}

static void the_merchant_gambles_doubles_crits_and_profits(void **state)
{
    rig *rig = *state;
    int heads = 0;
    for (int trial = 0; trial < TRIALS; trial++) {
        begin_with(rig, "Coin Toss");
        bool won = !rig->on[TESTER].missed;
        rig_cast(rig, "Probe fire");
        assert_int_equal(rig->on[DUMMY].damage, won ? 400 : 100);
        heads += won;
    }
    assert_between("heads", 100.0 * heads / TRIALS, 50 - TOLERANCE, 50 + TOLERANCE);
    assert_deals(rig, "Vault", "Probe crit", 400);
    assert_deals(rig, "Vault", "Probe fire", 100);

    begin_with(rig, "Fortune");
    rig_cast(rig, "Probe deadly light");
    combat_settle(&rig->battle, &rig->party);
    assert_int_equal(rig->battle.rewards.xp, 150);
}

static void cover_marks_both_heroes_and_wary_ends_with_the_first_turn(void **state)
{
    rig *rig = *state;
    rig_begin(rig, NULL);
    rig_cast_on(rig, "Cover", FRIEND);
    assert_string_equal(rig->on[FRIEND].applied, "Covered");
    assert_string_equal(rig->on[TESTER].applied, "Covering");
    /* The tester acts first here, so its turn has started already. */
    begin_with(rig, "Wary");
    assert_int_equal(rig->battle.participants[TESTER].status_count, 0);
}

static void a_warned_blow_strips_buffs_first_and_an_unpaid_debt_falls_on_friends(void **state)
{
    static const char *const blows[] = {"Portcullis", "Last Hour", "Foreclose"};
    rig *rig = *state;
    for (size_t i = 0; i < COUNT_OF(blows); i++) {
        const spell_def *blow = rig_spell(rig, blows[i]);
        int32_t least = rig->pack.effects[blow->effects.first + 1].amount.dice.bonus;
        rig_begin(rig, NULL);
        rig_suffer(rig, "Marakukaja");
        rig_cast(rig, blows[i]);
        assert_between(blows[i], rig->on[DUMMY].damage, least, least + 40);
        assert_int_equal(rig->on[BYSTANDER].damage > 0, blow->target == TARGET_ALL_ENEMY);
    }
    rig_begin(rig, NULL);
    rig->battle.participants[DUMMY].hp = 1;
    rig_cast(rig, "Foreclose");
    assert_true(rig->on[BYSTANDER].damage >= 430);
}

static void no_spell_was_left_out_above(void **state)
{
    const rig *rig = *state;
    uint32_t tried = 0;
    for (uint32_t i = 0; i < rig->pack.counts[PACK_SPELLS]; i++) {
        if (strncmp(rig->pack.spells[i].name, "Probe", strlen("Probe")) == 0)
            continue;
        if (!rig->tried[i])
            print_error("no test tries %s\n", rig->pack.spells[i].name);
        tried += rig->tried[i];
    }
    assert_int_equal(tried, rig->builtin_spells);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(attacks_hurt_and_ailment_spells_afflict_those_they_aim_at),
        cmocka_unit_test(elemental_guards_change_their_element_and_no_other),
        cmocka_unit_test(boosts_amps_dodges_and_evades_follow_their_element),
        cmocka_unit_test(instant_death_can_be_boosted_and_endured_once),
        cmocka_unit_test(buffs_and_debuffs_work_singly_for_all_and_from_the_start),
        cmocka_unit_test(a_buff_lasts_three_turns_and_its_forms_do_not_stack),
        cmocka_unit_test(dekaja_strips_only_buffs_and_dekunda_only_debuffs),
        cmocka_unit_test(charges_and_barriers_wait_for_their_kind_and_work_once),
        cmocka_unit_test(counters_return_a_share_of_physical_blows),
        cmocka_unit_test(ailments_can_be_boosted_warded_and_cured),
        cmocka_unit_test(heals_restore_their_share_to_one_or_all),
        cmocka_unit_test(regeneration_comes_at_the_start_of_each_turn),
        cmocka_unit_test(the_fallen_return_and_recarmdra_costs_its_caster_everything),
        cmocka_unit_test(re_patra_saves_a_downed_ally_its_turn),
        cmocka_unit_test(drains_move_hp_and_sp_to_the_caster),
        cmocka_unit_test(ghastly_wail_fells_only_the_afraid),
        cmocka_unit_test(the_merchant_gambles_doubles_crits_and_profits),
        cmocka_unit_test(cover_marks_both_heroes_and_wary_ends_with_the_first_turn),
        cmocka_unit_test(a_warned_blow_strips_buffs_first_and_an_unpaid_debt_falls_on_friends),
        cmocka_unit_test(no_spell_was_left_out_above),
    };
    return cmocka_run_group_tests(tests, rig_set_up, rig_tear_down);
}
