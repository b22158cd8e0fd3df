#include "tests/script/bout.h"

#include "protocol/words.h"

battle bout;

static scripted_pack scripted;
static combat_events events;
static buffer story, shown, source, listed;

static void tell_events(void)
{
    for (const combat_event *event = events.list; event < events.list + events.count; event++) {
        if (event->kind == EVENT_PASS)
            continue;
        buffer_add_format(&shown, "%s\n", event_source_name(bout.pack, event->source));
        if (story.length)
            buffer_add_char(&story, ' ');
        if (event->kind == EVENT_SAY)
            buffer_add_format(&story, "say:%s", event->text);
        else if (event->kind == EVENT_DAMAGE)
            buffer_add_format(&story, "%d%+d", event->target, -event->amount);
        else
            buffer_add_text(&story, event_words[event->kind]);
    }
}

static const char *play_on(void)
{
    story.length = shown.length = 0;
    for (tell_events(); !bout.waiting && !bout.outcome; tell_events())
        assert_int_equal(combat_apply(&bout, &(combat_input){.kind = INPUT_CONTINUE}, &events), 0);
    return buffer_text(&story);
}

const char *bout_start(const pack *pack, const char *hero, int level, const char *foes)
{
    party party;
    party_init(&party, pack);
    assert_int_equal(party_pick(&party, 0, pack_find(pack, PACK_CREATURES, hero)), COMBAT_OK);
    party.heroes[0].level = level;
    battle_setup setup = {.names = {"Ada"}};
    for (const char *rest = foes; *rest; rest += *rest == ',') {
        char name[PACK_MAX_NAME_BYTES] = "";
        size_t length = strcspn(rest, ",");
        memcpy(name, rest, length);
        setup.enemies[setup.enemy_count++] = pack_find(pack, PACK_CREATURES, name);
        rest += length;
    }
    assert_int_equal(combat_start(&bout, &party, &setup, &events), COMBAT_OK);
    return play_on();
}

const char *bout_apply(combat_input input)
{
    input.actor = (int)bout.open;
    combat_result result = combat_apply(&bout, &input, &events);
    if (result == COMBAT_OK)
        return play_on();
    return result == COMBAT_COOLDOWN     ? "cooldown"
           : result == COMBAT_NOT_USABLE ? "not usable"
                                         : "refused";
}

const char *bout_cast(const char *spell, int target)
{
    const creature_def *caster = &bout.pack->creatures[bout.participants[bout.open].creature];
    int at = 0;
    while (at < caster->spell_count &&
           caster->spells[at].spell != pack_find(bout.pack, PACK_SPELLS, spell))
        at++;
    return bout_apply((combat_input){.kind = INPUT_SPELL, .spell_index = at, .target = target});
}

const char *bout_attack(int target)
{
    return bout_apply((combat_input){.kind = INPUT_ATTACK, .target = target});
}

const char *bout_pass(void)
{
    return bout_apply((combat_input){.kind = INPUT_PASS});
}

bool bout_showed(const char *name)
{
    return strstr(buffer_text(&shown), name);
}

const char *bout_start_scripted(const char *foes, const char *const *texts)
{
    scripted_pack_close(&scripted);
    assert_true(scripted_pack_open(&scripted, texts, NULL, NULL));
    return bout_start(&scripted.pack, "Hero", 1, foes);
}

const char *trick(const char *body)
{
    source.length = 0;
    buffer_add_format(&source, "return {activate = function(battle, caster, targets)\n%s\nend}",
                      body);
    BEGIN("Dummy", [SCRIPT_TRICK] = buffer_text(&source));
    return bout_cast("Trick", FOE);
}

static void list_failure(void *context, const pack *pack, const script_failure *failure)
{
    (void)pack;
    buffer_add_format(context, "%s:%d %s x%d: %s\n", failure->file, failure->line, failure->hook,
                      (int)failure->count, failure->message);
}

const char *failures(void)
{
    listed.length = 0;
    script_list_failures(bout.pack, list_failure, &listed);
    return buffer_text(&listed);
}

int bout_end(void **state)
{
    (void)state;
    scripted_pack_close(&scripted);
    buffer_free(&story);
    buffer_free(&shown);
    buffer_free(&source);
    buffer_free(&listed);
    return 0;
}
