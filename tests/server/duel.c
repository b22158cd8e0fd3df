#include "tests/server/duel.h"

#include <stdio.h>

const char *duel_pack(const char *name, const char *dice, int dummy_hp)
{
    char creatures[512];
    snprintf(creatures, sizeof creatures,
             "[{'name':'Hero','playable':true,'maxHp':1000,'accuracy':500,'attacks':"
             "[{'name':'Blow','damageType':'SLASHING','physicalDamageDice':'%s'}]},"
             "{'name':'Dummy','maxHp':%d,'attackWeight':0}]",
             dice, dummy_hp);
    return scratch_pack(name, "{'name':'duel','maxRounds':10000}", creatures);
}

player duel_start(const test_server *server)
{
    player me = player_connect(server);
    player_ask(&me, "'type':'room.create','name':'Ada','seed':'duel','clock':'manual'");
    player_ask(&me, "'type':'battle.start','enemies':['Dummy']");
    return me;
}

void duel_resume(player *me, const test_server *server)
{
    player_close(me);
    me->link = player_connect(server).link;
    player_ask(me, "'type':'room.resume','room':'%s','token':'%s'", me->room, me->token);
}

int64_t dummy_hp(const player *me)
{
    return state_int(me, "battle.participants.1.hp");
}
