/* Players, a spectator and every kind of fault at random, on three packs in turn.
 * ONCEMORE_SIMULATIONS=N runs N seeds, and ONCEMORE_SIMULATION_SEED=S starts at seed S. */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "common/content/load.h"
#include "common/script/script.h"
#include "common/text/alloc.h"
#include "protocol/replay/file.h"
#include "protocol/replay/log.h"
#include "server/log/log.h"
#include "server/rooms/state/snapshot.h"
#include "tests/rooms/whims.h"
#include "tests/support/check.h"
#include "tests/support/scratch.h"

enum { ACTORS = 5, QUICK_SEEDS = 24, MAX_TURNS = 1 << 14 };

typedef struct actor {
    guest guest;
    bool inside; /* on its present connection */
    bool greeted;
    bool entering; /* with the request in hand */
    char address[32];
    char choice[256];    /* the last battle.act, for sending again */
    int64_t choice_turn; /* its turn while it is in hand, else 0 */
} actor;

typedef struct simulation {
    fake_world *world;
    const pack *pack;
    actor actors[ACTORS];
    int regulars; /* the first this many actors join, and bots can have the other seats */
    char code[STORE_CODE_SIZE], founders_token[40];
    cJSON *participants; /* as last broadcast, with its `seq` and time */
    int64_t participants_seq, participants_ms;
    int64_t highest_seq, highest_turn, acknowledged, unanswered;
    bool turn_acknowledged[MAX_TURNS];
    int open_seat[MAX_TURNS], open_player[MAX_TURNS]; /* as last shown, or NOBODY */
    room_state stored;
} simulation;

static uint64_t current_seed;
static int64_t total_acknowledged, total_crashes, total_replays, total_patches, total_stops,
    total_commanded;

static bool chance(simulation *sim, uint32_t percent)
{
    return world_roll(sim->world, 100) < percent;
}

static const room_state *read_stored(simulation *sim)
{
    const disk_record *record = disk_find(&sim->world->disk.rooms, sim->code, sizeof sim->code);
    assert_non_null(record);
    assert_true(snapshot_read(buffer_span(&record->bytes), (pack_pair){{sim->pack, sim->pack}},
                              &sim->stored));
    return &sim->stored;
}

/* A broadcast reuses the text of participants that have not changed, and state.get does not. */
static void check_participants_agree(simulation *sim, const player *seen)
{
    const cJSON *shown = state_at(seen, "battle.participants");
    int64_t now_ms = state_int(seen, "room.now");
    if (sim->participants && seen->seq == sim->participants_seq) {
        assert_true(now_ms != sim->participants_ms ||
                    cJSON_Compare(shown, sim->participants, true));
        return;
    }
    cJSON_Delete(sim->participants);
    sim->participants = cJSON_Duplicate(shown, true);
    sim->participants_seq = seen->seq;
    sim->participants_ms = now_ms;
}

static void check_command(const guest *guest, const room_state *stored)
{
    const cJSON *shown;
    cJSON_ArrayForEach (shown, state_at(&guest->seen, "room.seats")) {
        const seat *kept = &stored->seats[json_get_int(shown, "seat", 0)];
        assert_int_equal(json_get_int(shown, "commander", 0), kept->commander);
        assert_int_equal(json_get_int(shown, "occupant", 0), kept->occupant);
        if (kept->commander == NOBODY)
            continue;
        assert_string_equal(json_get_text(shown, "presence"), "bot");
        assert_int_equal(stored->seats[kept->commander].holder, SEAT_PLAYER);
    }
}

/* A turn waits for a person only if one plays that hero. */
static void note_open_turn(simulation *sim, const guest *guest, const room_state *stored)
{
    int64_t turn = state_turn(stored);
    bool is_open = state_is_fighting(stored) && stored->battle.waiting;
    sim->open_seat[turn] = is_open ? state_open_seat(stored) : NOBODY;
    sim->open_player[turn] = is_open ? state_player_of(stored, state_open_seat(stored)) : NOBODY;
    if (cJSON_IsTrue(state_at(&guest->seen, "battle.waiting")))
        assert_int_not_equal(sim->open_player[turn], NOBODY);
}

/* Whatever anyone is shown is what the disk holds, and never older than what anyone has seen. */
static void check_state(guest *guest)
{
    simulation *sim = guest->owner;
    if (!sim->code[0])
        return;
    const room_state *stored = read_stored(sim);
    assert_true(guest->seen.seq >= sim->highest_seq && guest->seen.seq <= stored->seq_reserve);
    sim->highest_seq = guest->seen.seq;
    assert_int_equal(state_int(&guest->seen, "room.host"), stored->host);
    assert_int_equal(state_int(&guest->seen, "room.owner"), stored->owner);
    assert_int_equal(state_int(&guest->seen, "room.bans"), stored->ban_count);
    assert_int_equal(state_int(&guest->seen, "room.planned"), stored->planned);
    assert_int_equal(json_get_int(state_at(&guest->seen, "journey"), "stop", 0),
                     journey_exists(&stored->journey) ? stored->journey.stop + 1 : 0);
    total_stops += stored->journey.stop > 0;
    assert_int_equal(cJSON_IsTrue(state_at(&guest->seen, "room.paused")), stored->paused);
    assert_int_equal(state_at(&guest->seen, "battle") != NULL, stored->battles > 0);
    check_command(guest, stored);
    if (!stored->battles)
        return;
    int64_t turn = state_int(&guest->seen, "battle.turn");
    assert_int_equal(turn, stored->first_turn + stored->battle.actions);
    assert_in_range(turn, sim->highest_turn, MAX_TURNS - 1);
    sim->highest_turn = turn;
    note_open_turn(sim, guest, stored);
    check_participants_agree(sim, &guest->seen);
    const participant *kept = stored->battle.participants;
    const cJSON *shown;
    cJSON_ArrayForEach (shown, state_at(&guest->seen, "battle.participants")) {
        assert_int_equal(json_get_int(shown, "hp", -1), kept->hp);
        assert_int_equal(json_get_int(json_get(shown, "dice"), "stacks", 0), kept->dice.stacks);
        kept++;
    }
}

static void check_reply(guest *guest)
{
    simulation *sim = guest->owner;
    actor *actor = (struct actor *)guest;
    const char *code = guest_reply_code(guest);
    if (actor->entering) {
        assert_string_not_equal(code, "no_such_room");
        actor->inside = !*code;
        if (strcmp(code, "bad_token") == 0)
            guest->seen.token[0] = '\0';
    }
    if (json_get(guest->seen.message, "room") && (actor->entering || guest->seat < 0))
        guest->seat = (int)json_get_int(guest->seen.message, "seat", -1);
    if (strcmp(code, "not_in_room") == 0)
        actor->inside = false;
    if (actor->choice_turn && !*code) {
        assert_false(sim->turn_acknowledged[actor->choice_turn]);
        assert_true(sim->highest_turn > actor->choice_turn);
        sim->turn_acknowledged[actor->choice_turn] = true;
        sim->acknowledged++;
        assert_int_equal(sim->open_player[actor->choice_turn], guest->seat);
        total_commanded += sim->open_seat[actor->choice_turn] != guest->seat;
    }
    actor->entering = false;
    actor->choice_turn = 0;
}

static void drop(simulation *sim, actor *actor)
{
    sim->unanswered += actor->choice_turn != 0;
    actor->choice_turn = 0;
    actor->inside = actor->entering = actor->greeted = false;
    world_disconnect(actor->guest.peer);
}

static void enter(simulation *sim, actor *actor)
{
    actor->entering = true;
    if (actor->guest.seen.token[0])
        guest_send(&actor->guest, "'type':'room.resume','room':'%s','token':'%s'", sim->code,
                   actor->guest.seen.token);
    else
        guest_send(&actor->guest,
                   "'type':'room.join','room':'%s','name':'Bo','spectate':%s,'key':'%16s'",
                   sim->code, chance(sim, 25) ? "true" : "false", actor->address);
}

static void choose(simulation *sim, actor *actor)
{
    const player *seen = &actor->guest.seen;
    const cJSON *options =
        state_at(seen, chance(sim, 20) ? "battle.teamoptions" : "battle.options");
    if (options && options->child && (!actor->choice[0] || chance(sim, 85))) {
        const cJSON *option = cJSON_GetArrayItem(
            options, (int)world_roll(sim->world, (uint32_t)cJSON_GetArraySize(options)));
        const cJSON *target = json_get(option, "targets")->child;
        snprintf(actor->choice, sizeof actor->choice,
                 "%" PRId64 ",'action':'%s','spellindex':%" PRId64 ",'item':'%s','targetindex':%d",
                 state_int(seen, "battle.turn"), json_get_text(option, "action"),
                 json_get_int(option, "spellindex", -1), json_get_text(option, "item"),
                 target ? target->valueint : -1);
    }
    if (!actor->choice[0])
        return;
    actor->choice_turn = strtoll(actor->choice, NULL, 10);
    guest_send(&actor->guest, "'type':'battle.act','turn':%s", actor->choice);
}

static void greet(simulation *sim, actor *actor)
{
    actor->greeted = true;
    guest_send(&actor->guest, "'type':'hello','news':true,'patches':%s",
               chance(sim, 60) ? "true" : "false");
}

static void do_something(simulation *sim, actor *actor)
{
    guest *guest = &actor->guest;
    if (!guest->peer->session)
        guest_connect(guest);
    else if (guest->peer->bye)
        drop(sim, actor);
    else if (guest->peer->held_back ||
             (actor >= sim->actors + sim->regulars && !guest->seen.token[0]))
        return;
    else if (!actor->greeted)
        greet(sim, actor);
    else if (!actor->inside)
        enter(sim, actor);
    else if (cJSON_IsTrue(state_at(&guest->seen, "battle.waiting")) ? chance(sim, 60)
                                                                    : chance(sim, 10))
        choose(sim, actor);
    else
        send_a_whim(guest, sim->pack);
}

static void boot(simulation *sim)
{
    world_boot(sim->world,
               pack_load_bundle(sim->pack->bundle, sim->pack->bundle_length, NULL, NULL));
}

static void crash(simulation *sim)
{
    /* The last write may have reached the disk with nobody told. */
    store_job *job = sim->world->jobs;
    if (job && job->kind == STORE_SAVE && chance(sim, 50))
        disk_apply(&sim->world->disk, job);
    world_crash(sim->world);
    for (int i = 0; i < ACTORS; i++)
        drop(sim, &sim->actors[i]);
    boot(sim);
    total_crashes++;
}

static void take_step(simulation *sim)
{
    actor *someone = &sim->actors[world_roll(sim->world, ACTORS)];
    uint32_t roll = world_roll(sim->world, 1000);
    if (roll < 560)
        do_something(sim, someone);
    else if (roll < 860)
        world_finish_job(sim->world, STORE_OK);
    else if (roll < 890)
        world_finish_job(sim->world, STORE_FAILED);
    else if (roll < 893)
        world_finish_job(sim->world, STORE_LOST);
    else if (roll < 970)
        world_pass(sim->world, chance(sim, 8) ? 31000 : 400);
    else if (roll < 990)
        drop(sim, someone);
    else if (roll < 994) /* two connections race for one seat */
        memmove(sim->actors[ACTORS - 1].guest.seen.token, someone->guest.seen.token,
                sizeof someone->guest.seen.token);
    else if (roll < 996)
        rooms_abandon_all(sim->world->rooms);
    else
        crash(sim);
}

/* The founder's seat cannot be kicked, so with the faults over it can finish the battle. */
static void finish_battle(simulation *sim)
{
    crash(sim);
    guest *founder = &sim->actors[0].guest;
    guest_connect(founder);
    memcpy(founder->seen.token, sim->founders_token, sizeof sim->founders_token);
    enter(sim, &sim->actors[0]);
    world_finish_jobs(sim->world);
    assert_string_equal(guest_reply_code(founder), "");
    world_pass(sim->world, 31000);
    world_finish_jobs(sim->world);
    ASK(founder, "'type':'room.host','seat':0");
    assert_string_equal(guest_try(founder, "'type':'room.pause','on':false"), "");
    assert_string_equal(guest_try(founder, "'type':'hero.auto','on':true"), "");
    world_pass(sim->world, 31000);
    world_finish_jobs(sim->world);
    assert_string_equal(state_text(&founder->seen, "room.phase"), "lobby");
}

/* Returns how many of its inputs were players' choices. */
static int64_t verify_replay(const simulation *sim, const disk_record *record)
{
    buffer json = {0}, problem = {0};
    assert_true(record->finished);
    assert_true(replay_log_to_json(buffer_span(&record->bytes), sim->pack, record->key, &json));
    cJSON *replay = replay_parse(buffer_span(&json), &problem);
    if (!replay_verify(replay, sim->pack, &problem))
        fail_msg("%s", buffer_text(&problem));
    int64_t choices = 0;
    const cJSON *step;
    cJSON_ArrayForEach (step, json_get(replay, "steps"))
        choices += strstr("spell attack item pass guard baton allout",
                          json_get_text(json_get(step, "input"), "action")) != NULL;
    cJSON_Delete(replay);
    buffer_free(&json);
    total_replays++;
    return choices;
}

static void simulate(const pack *pack, int steps)
{
    simulation *sim = alloc_zeroed(1, sizeof *sim);
    sim->pack = pack;
    sim->world = world_new(current_seed);
    sim->regulars = current_seed % 2 ? ACTORS : 2;
    sim->world->config.test_mode = true;
    sim->world->keeps_ledger = true;
    boot(sim);
    for (int i = 0; i < ACTORS; i++) {
        guest *guest = &sim->actors[i].guest;
        guest_init(guest, sim->world, i);
        snprintf(sim->actors[i].address, sizeof sim->actors[i].address, "192.0.2.%d", i);
        guest->peer->address = sim->actors[i].address;
        guest->on_state = check_state;
        guest->on_reply = check_reply;
        guest->owner = sim;
    }
    guest *founder = &sim->actors[0].guest;
    guest_connect(founder);
    assert_string_equal(guest_try(founder, "'type':'room.create','name':'Ada','public':true"), "");
    sim->actors[0].inside = true;
    ASK(founder, "'type':'room.addbot'");
    ASK(founder, "'type':'room.command','on':true");
    memcpy(sim->code, founder->seen.room, sizeof sim->code);
    memcpy(sim->founders_token, founder->seen.token, sizeof sim->founders_token);

    for (int step = 0; step < steps; step++)
        take_step(sim);
    finish_battle(sim);

    int64_t applied = 0;
    for (size_t i = 0; i < sim->world->disk.replays.count; i++)
        applied += verify_replay(sim, &sim->world->disk.replays.records[i]);
    assert_in_range(applied, sim->acknowledged, sim->acknowledged + sim->unanswered);
    total_acknowledged += sim->acknowledged;

    world_free(sim->world);
    for (int i = 0; i < ACTORS; i++) {
        total_patches += sim->actors[i].guest.patches;
        guest_free(&sim->actors[i].guest);
    }
    cJSON_Delete(sim->participants);
    free(sim);
}

static uint64_t setting(const char *variable, uint64_t fallback)
{
    const char *value = getenv(variable);
    return value ? strtoull(value, NULL, 10) : fallback;
}

/* A layer whose hero brings so much text that dumps must be shortened. */
static const char *write_wordy_layer(void)
{
    enum { TOMES = 32 };
    buffer heroes = {0}, items = {0};
    buffer_add_text(
        &heroes,
        "[{'name':'Knight','playable':true,'maxHp':100,'weapon':'Sword','inventory':['Potion'");
    for (int i = 1; i < TOMES; i++) {
        buffer_add_format(&heroes, ",'Tome %d'", i);
        buffer_add_format(
            &items, "%c{\"name\":\"Tome %d\",\"healingDice\":\"1\",\"description\":\"%01500d\"}",
            i == 1 ? '[' : ',', i, i);
    }
    buffer_add_text(&heroes, "]}]");
    buffer_add_char(&items, ']');
    write_file(scratch_path("wordy/items/tomes.json"), buffer_span(&items));
    const char *folder = scratch_pack("wordy", "{}", buffer_text(&heroes));
    buffer_free(&heroes);
    buffer_free(&items);
    return folder;
}

static void no_acknowledged_action_is_lost_or_applied_twice(void **state)
{
    (void)state;
    const char *const layers[] = {ONCEMORE_SOURCE_DIR "/tests/scenarios/packs/road",
                                  write_wordy_layer()};
    static const int steps[] = {2000, 4000, 600}; /* fewer where the dumps are longer */
    pack *packs[3];                               /* the built-in one, and one or both layers */
    for (size_t i = 0; i < COUNT_OF(packs); i++) {
        packs[i] = pack_load(layers, i, NULL, NULL);
        script_attach(packs[i], NULL, NULL);
    }
    uint64_t first = setting("ONCEMORE_SIMULATION_SEED", 1);
    uint64_t count = setting("ONCEMORE_SIMULATIONS", QUICK_SEEDS);
    for (current_seed = first; current_seed < first + count; current_seed++)
        simulate(packs[current_seed % 3], steps[current_seed % 3]);
    current_seed = 0;
    for (size_t i = 0; i < COUNT_OF(packs); i++)
        pack_free(packs[i]);
    print_message("%" PRId64 " actions acknowledged, %" PRId64 " for commanded heroes, %" PRId64
                  " crashes, %" PRId64 " replays, %" PRId64 " patches\n",
                  total_acknowledged, total_commanded, total_crashes, total_replays, total_patches);
    assert_true(count < QUICK_SEEDS || (total_acknowledged > 100 && total_patches > 100 &&
                                        total_stops > 0 && total_commanded > 10));
}

static int name_the_failing_seed(void **state)
{
    (void)state;
    if (current_seed)
        print_error("To repeat: ONCEMORE_SIMULATION_SEED=%" PRIu64 " ONCEMORE_SIMULATIONS=1\n",
                    current_seed);
    return 0;
}

int main(void)
{
    log_configure(LOG_NOTHING, false);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_teardown(no_acknowledged_action_is_lost_or_applied_twice,
                                  name_the_failing_seed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
