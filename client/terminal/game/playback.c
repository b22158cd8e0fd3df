#include "client/terminal/game/playback.h"

#include <stdlib.h>
#include <utlist.h>

#include "client/terminal/text/describe.h"
#include "common/text/alloc.h"

enum { SHOT_MS = 600, MAX_BEHIND_MS = 6000, FAST_FACTOR = 3, MAX_SCENES = 64, SHAKE_MS = 150 };

/* For each column of a banner, so that a spoken line can be read. */
enum { READING_MS = 20 };

struct scene {
    cJSON *battle;
    const cJSON *next_shot;
    int shots_left;
    bool begun;
    int64_t due_ms; /* when it must be over */
    scene *prev, *next;
};

static void patch(cJSON *object, const char *key, cJSON *value)
{
    if (!cJSON_ReplaceItemInObjectCaseSensitive(object, key, value))
        cJSON_Delete(value);
}

static cJSON *target_of(playback *playback, const cJSON *action)
{
    return (cJSON *)dump_participant(playback->shown, dump_int(action, "target", -1));
}

static const char *attribute_of(const cJSON *action)
{
    const char *attribute = json_get_text(action, "attribute");
    return IS_ONE_OF(attribute, "sp", "stamina") ? attribute : "hp";
}

static void refresh(cJSON *who, int hp)
{
    static const char *const gained[] = {"attackstatus", "defendstatus", "dodgestatus",
                                         "turnstatus", "buildup"};
    patch(who, "hp", cJSON_CreateNumber(hp));
    patch(who, "down", cJSON_CreateFalse());
    patch(who, "out", cJSON_CreateString(""));
    patch(who, "status", cJSON_CreateString(""));
    for (size_t i = 0; i < COUNT_OF(gained); i++)
        patch(who, gained[i], cJSON_CreateArray());
}

static void apply(cJSON *target, const cJSON *action)
{
    bool revived = dump_is(action, "kind", "revived");
    if (revived || dump_is(action, "kind", "damage"))
        patch(target, attribute_of(action), cJSON_CreateNumber(dump_int(action, "left", 0)));
    if (json_get_bool(action, "down") || dump_is(action, "kind", "getup"))
        patch(target, "down", cJSON_CreateBool(json_get_bool(action, "down")));
    if (revived || dump_is(action, "kind", "eliminated") || dump_is(action, "kind", "fled"))
        patch(target, "out", cJSON_CreateString(revived ? "" : json_get_text(action, "kind")));
}

static void copy_member(cJSON *to, const char *key, const cJSON *from, const char *its_key)
{
    patch(to, key, cJSON_Duplicate(json_get(from, its_key), true));
}

/* It enters fresh, whatever the rest of the scene does to it. */
static void summon(playback *playback, const cJSON *battle, const cJSON *action)
{
    int index = dump_int(action, "target", -1);
    if (index != dump_count(playback->shown, "participants"))
        return;
    cJSON *who = cJSON_Duplicate(dump_participant(battle, index), true);
    refresh(who, dump_int(who, "maxhp", 0));
    if (!cJSON_AddItemToArray(cJSON_GetObjectItem(playback->shown, "participants"), who))
        cJSON_Delete(who);
}

static void transform(cJSON *who, const cJSON *later, const cJSON *action)
{
    copy_member(who, "name", later, "name");
    copy_member(who, "resistances", later, "resistances");
    copy_member(who, "creature", action, "creature");
    copy_member(who, "maxhp", action, "maxhp");
    copy_member(who, "hp", action, "left");
}

/* No shot tells of a cost, so the caster's SP falls to where the scene leaves it. */
static void pay(playback *playback, const cJSON *battle, const cJSON *action)
{
    int index = dump_int(action, "caster", -1);
    cJSON *caster = (cJSON *)dump_participant(playback->shown, index);
    const cJSON *later = dump_participant(battle, index);
    if (dump_int(later, "sp", 0) < dump_int(caster, "sp", 0))
        copy_member(caster, "sp", later, "sp");
    cJSON_DeleteItemFromObject(caster, "baton");
}

static const cJSON *first_action(const cJSON *battle, const char *kind, int target)
{
    FOR_EACH_IN (shot, battle, "turns") {
        for (const cJSON *action = shot->child; action; action = action->next)
            if (dump_is(action, "kind", kind) && dump_int(action, "target", -1) == target)
                return action;
    }
    return NULL;
}

/* A battle's first dump already holds its opening shots, so the field is shown as it was before. */
static void show_start(playback *playback, const scene *scene)
{
    cJSON_Delete(playback->shown);
    playback->shown = cJSON_Duplicate(scene->battle, true);
    if (!scene->shots_left)
        return;
    patch(playback->shown, "outcome", cJSON_CreateString(""));
    cJSON *participants = cJSON_GetObjectItem(playback->shown, "participants");
    for (int index = MAX_PARTICIPANTS - 1; index >= 0; index--) {
        cJSON *who = (cJSON *)dump_participant(playback->shown, index);
        const cJSON *blow = first_action(scene->battle, "damage", index);
        int hp = dump_int(blow, "left", 0) + dump_int(blow, "damage", 0);
        int max = dump_int(who, "maxhp", 0);
        if (first_action(scene->battle, "summoned", index))
            cJSON_Delete(cJSON_DetachItemViaPointer(participants, who));
        else if (blow && strcmp(attribute_of(blow), "hp") == 0)
            refresh(who, hp < max ? hp : max);
    }
}

static void log_text(playback *playback, buffer *text)
{
    logbook_update(playback->logbook, 0, buffer_text(text));
    buffer_free(text);
}

static void begin(playback *playback, scene *scene)
{
    scene->begun = true;
    if (playback->shown &&
        dump_is(playback->shown, "seedhash", json_get_text(scene->battle, "seedhash")))
        return;
    show_start(playback, scene);
    if (dump_is(playback->shown, "outcome", "")) {
        playback->battles_begun++;
        buffer text = {0};
        describe_opening(&text, playback->shown);
        log_text(playback, &text);
    }
}

static void finish(playback *playback, scene *scene, int64_t now_ms)
{
    bool ends = dump_is(playback->shown, "outcome", "") && !dump_is(scene->battle, "outcome", "");
    cJSON_Delete(playback->shown);
    playback->shown = scene->battle;
    DL_DELETE(playback->queue, scene);
    free(scene);
    if (ends) {
        cJSON_Delete(playback->ended);
        playback->ended = cJSON_Duplicate(playback->shown, true);
        playback->battles_ended++;
        playback->ended_at_ms = now_ms;
        buffer text = {0};
        describe_result(&text, playback->shown, playback->is_match);
        log_text(playback, &text);
    }
}

static void clear_shot(playback *playback)
{
    for (size_t i = 0; i < MAX_PARTICIPANTS; i++)
        buffer_free(&playback->popups[i]);
    buffer_free(&playback->banner);
    playback->actor = -1;
}

static void play_action(playback *playback, const cJSON *action, int64_t now_ms)
{
    const cJSON *battle = playback->queue->battle;
    int index = dump_int(action, "target", -1);
    if (dump_is(action, "kind", "summoned"))
        summon(playback, battle, action);
    cJSON *target = target_of(playback, action);
    bool is_roll = dump_is(action, "kind", "dice") && dump_int(action, "caster", -1) == index;
    buffer line = {0};
    describe_action(&line, action, target);
    logbook_update(playback->logbook, is_roll && playback->merges_rolls ? index + 1 : 0,
                   buffer_text(&line));
    buffer_free(&line);
    if (!target || is_roll)
        return;
    pay(playback, battle, action);
    apply(target, action);
    if (dump_is(action, "kind", "transformed"))
        transform(target, dump_participant(battle, index), action);
    if (dump_is(action, "kind", "allout"))
        playback->shake_until_ms = now_ms + 2 * SHOT_MS;
    describe_popup(&playback->popups[index], action);
    buffer_text(&playback->popups[index]);
    if (!playback->banner.length)
        describe_banner(&playback->banner, action);
    buffer_text(&playback->banner);
    playback->actor = dump_int(action, "caster", -1) < 0 ? index : dump_int(action, "caster", -1);
    int stacks = dump_int(json_get(action, "report"), "stacks", 0);
    if (stacks > 0)
        playback->shake_until_ms = now_ms + SHAKE_MS + 10 * (stacks < 60 ? stacks : 60);
}

/* Shots shorten as they pile up, so that every scene is over in time. */
static int64_t shot_length_ms(const playback *playback, int64_t now_ms)
{
    int64_t length = SHOT_MS + READING_MS * text_width(text_of(&playback->banner)), shots = 1;
    if (playback->speed == SPEED_FAST)
        length /= FAST_FACTOR;
    const scene *scene;
    DL_FOREACH (playback->queue, scene) {
        shots += scene->shots_left;
        if ((scene->due_ms - now_ms) / shots < length)
            length = (scene->due_ms - now_ms) / shots;
    }
    return playback->speed == SPEED_INSTANT || length < 0 ? 0 : length;
}

static void step(playback *playback, int64_t now_ms)
{
    scene *scene = playback->queue;
    clear_shot(playback);
    if (!scene->begun)
        begin(playback, scene);
    const cJSON *shot = scene->next_shot;
    if (!shot) {
        finish(playback, scene, now_ms);
        return;
    }
    scene->next_shot = shot->next;
    scene->shots_left--;
    playback->shots_played++;
    for (const cJSON *action = shot->child; action; action = action->next)
        play_action(playback, action, now_ms);
    /* A roll is free, so it takes no time either. */
    if (playback->actor >= 0)
        playback->next_ms = now_ms + shot_length_ms(playback, now_ms);
}

void playback_advance(playback *playback, int64_t now_ms)
{
    while (playback->queue && now_ms >= playback->next_ms)
        step(playback, now_ms);
}

void playback_skip(playback *playback, int64_t now_ms)
{
    while (playback->queue)
        step(playback, now_ms);
    playback->next_ms = playback->shake_until_ms = 0;
}

void playback_add(playback *playback, const cJSON *battle, int64_t now_ms)
{
    int count;
    scene *scene;
    DL_COUNT(playback->queue, scene, count);
    if (count >= MAX_SCENES)
        playback_skip(playback, now_ms);
    scene = alloc_zeroed(1, sizeof *scene);
    scene->battle = cJSON_Duplicate(battle, true);
    scene->next_shot = dump_first(scene->battle, "turns");
    scene->shots_left = dump_count(scene->battle, "turns");
    scene->due_ms = now_ms + MAX_BEHIND_MS;
    DL_APPEND(playback->queue, scene);
    playback_advance(playback, now_ms);
}

void playback_clear(playback *playback)
{
    playback_skip(playback, 0);
    clear_shot(playback);
    cJSON_Delete(playback->shown);
    cJSON_Delete(playback->ended);
    playback->shown = playback->ended = NULL;
    playback->shots_played = 0;
}

bool playback_tells_of(const playback *playback, const char *replay)
{
    const scene *scene = playback->queue;
    while (scene && !dump_is(scene->battle, "replay", replay))
        scene = scene->next;
    return scene || dump_is(playback->ended, "replay", replay);
}

bool playback_is_busy(const playback *playback)
{
    return playback->queue;
}
