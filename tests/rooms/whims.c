#include "tests/rooms/whims.h"

#include "common/text/alloc.h"

static const char *any_of(guest *guest, const char *path, const char *key)
{
    const cJSON *list = state_at(&guest->seen, path);
    uint32_t count = (uint32_t)cJSON_GetArraySize(list);
    return count
               ? json_get_text(cJSON_GetArrayItem(list, (int)world_roll(guest->world, count)), key)
               : "";
}

static void handle_gear(guest *guest, const pack *pack)
{
    fake_world *world = guest->world;
    int seat = world_roll(world, 2) ? -1 : (int)world_roll(world, 4);
    const char *hero =
        pack->creatures[pack->heroes.entries[world_roll(world, pack->heroes.count)]].name;
    const char *item = any_of(guest, "room.bag", "item");
    uint32_t roll = world_roll(world, 10);
    if (strchr(item, '\''))
        item = "";
    if (roll < 3)
        guest_send(guest, "'type':'hero.unequip','seat':%d,'slot':'%s'", seat,
                   roll ? "weapon" : "armor");
    else if (roll < 6)
        guest_send(guest, "'type':'hero.equip','seat':%d,'item':'%s'", seat, item);
    else if (roll < 8)
        guest_send(guest, "'type':'hero.pick','seat':%d,'hero':'%s'", seat, hero);
    else
        guest_send(guest, "'type':'hero.%s','seat':%d,'item':'%s'", roll == 8 ? "outfit" : "sheet",
                   seat, item);
}

static void govern(guest *guest)
{
    fake_world *world = guest->world;
    uint32_t seat = 1 + world_roll(world, 3), roll = world_roll(world, 12);
    const char *ban = world_roll(world, 4) ? "false" : "true";
    if (roll < 3)
        guest_send(guest, "'type':'room.kick','seat':%u,'ban':%s", seat, ban);
    else if (roll < 4)
        guest_send(guest, "'type':'room.kick','spectator':%u,'ban':%s", seat, ban);
    else if (roll < 7)
        guest_send(guest, "'type':'room.host','seat':%u", world_roll(world, 4));
    else if (roll < 8)
        guest_send(guest, "'type':'room.reseat','seat':%u", seat);
    else if (roll < 10)
        guest_send(guest, "'type':'%s','on':true", roll == 8 ? "hero.auto" : "room.pause");
    else if (roll < 11)
        guest_send(guest, "'type':'%s'", seat == 1 ? "battle.retreat" : "journey.abandon");
    else
        guest_send(guest, "'type':'%s'", guest->seat ? "room.leave" : "room.unban");
}

static void command(guest *guest)
{
    fake_world *world = guest->world;
    int seat = world_roll(world, 2) ? -1 : (int)world_roll(world, 4);
    uint32_t roll = world_roll(world, 10);
    if (roll < 7)
        guest_send(guest, "'type':'room.command','seat':%d,'on':%s", seat, roll ? "true" : "false");
    else if (roll < 9)
        guest_send(guest, "'type':'hero.auto','seat':%d,'paced':%s,'on':%s", seat,
                   roll == 8 ? "true" : "false", world_roll(world, 3) ? "false" : "true");
    else
        guest_send(guest, "'type':'dice.roll','seat':%d", seat);
}

void send_a_whim(guest *guest, const pack *pack)
{
    static const char *const plain[] = {
        "'type':'battle.start','powerlevel':1",
        "'type':'battle.start','powerlevel':2",
        "'type':'battle.act','action':'auto'",
        "'type':'journey.vote','choice':0",
        "'type':'journey.vote','choice':0",
        "'type':'journey.vote','choice':1",
        "'type':'dice.roll'",
        "'type':'state.get'",
        "'type':'room.chat','text':'hi'",
        "'type':'room.history'",
        "'type':'room.addbot'",
        "'type':'room.sit'",
        "'type':'room.unban'",
        "'type':'room.plan','powerlevel':1",
        "'type':'room.public','on':true",
        "'type':'room.public','on':false",
        "'type':'room.pause','on':false",
        "'type':'hero.auto','on':false",
    };
    uint32_t roll = world_roll(guest->world, 100);
    if (roll < 25)
        handle_gear(guest, pack);
    else if (roll < 37)
        govern(guest);
    else if (roll < 42 && pack->counts[PACK_JOURNEYS])
        guest_send(guest, "'type':'journey.start','journey':'%s'", pack->journeys[0].name);
    else if (roll >= 42 && roll < 52)
        command(guest);
    else
        guest_send(guest, "%s", plain[world_roll(guest->world, COUNT_OF(plain))]);
}
