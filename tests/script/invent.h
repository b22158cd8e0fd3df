/* Scripts made up from any bytes: valid Lua whose calls mostly make sense, and now and then do not.
 * The seeded property test and the bridge's fuzzer share it. */
#ifndef ONCEMORE_TESTS_INVENT_H
#define ONCEMORE_TESTS_INVENT_H

#include "common/text/buffer.h"

typedef struct invention_rule {
    char letter;
    const char *choices; /* with | between them; $ and a letter stands for that rule */
} invention_rule;

/* When the bytes have run out the first choice is taken, so that one must not lead back. */
static const invention_rule invention_rules[] = {
    {'F', "local function any(list, n) return list[n % math.max(#list, 1) + 1] end\n"
          "return {activate = $H, onstart = $H, onturn = $H, ondamaged = $H, oneliminated = $H,\n"
          "choose = function(battle, self, other) $S return $M, $P end,\n"
          "usable = function(battle, self, other) $Q return $B end,\n"
          "retarget = function(battle, self, other) $Q return $P end}"},
    {'H',
     "nil|function(battle, self, other)\n$S\nend|function(battle, self, other)\n$S\n$S\n$S\nend"},
    {'Q', "|||||||$S"},
    {'S', "battle:say($O)|battle:damage($P, {element = $E, dice = $N})|"
          "battle:damage($P, {element = $E, percent = 50, [$K] = $N})|battle:heal($P, {dice = $N})|"
          "battle:drain($P, {dice = $N, attribute = $T})|battle:inflict($P, {ailment = $A})|"
          "battle:cure($P, {ailments = {$A}})|battle:revive($P)|battle:dispel($P, {tag = 'ward'})|"
          "battle:property($P, {property = 'Charm'})|battle:cast($M, $P)|battle:cast($M)|"
          "battle:attack($P)|battle:summon($C)|battle:transform($P, $C)|battle:loot('Bomb')|"
          "if battle:chance(20) then battle:flee($P) end|self.memory[$K] = $N|"
          "if $B then $S else $S end|for _ = 1, 3 do $S end|pcall(function() $S end)|"
          "battle[$V](battle, $O, $O)|battle[$V](battle, $P, {[$K] = $O, [$K] = $O})"},
    {'P', "self|self|any(battle:enemies(self), $I)|any(battle:enemies(self), $I)|"
          "any(battle:allies(self), $I)|(type(other) == 'table' and other[1] or other or self)"},
    {'I', "0|1|2|battle.round"},
    {'N', "1|5|20|400|0|-3|self.hp|self.maxhp - self.hp|self.memory[$K] + 1|battle:roll('3d6')|$O"},
    {'B', "true|battle.round % 2 == 0|self.hp * 2 < self.maxhp|self:has('Charm')|self.down"},
    {'E', "'TRUE'|'ICE'|'FIRE'|'SLASHING'"},
    {'K', "'times'|'chance'|'hitChance'|'multiplier'|'critMod'|'dice'|'on'|'stats'|'ifAilment'"},
    {'T', "'HP'|'SP'"},
    {'A', "'Sleep'|'Rage'"},
    {'M', "'Spark'|'Spark'|'Wall'|'Trick'|'attack'"},
    {'C', "'Imp'|'Imp'|'Dummy'|'Giant'|'Hero'"},
    {'V', "'damage'|'heal'|'drain'|'inflict'|'cure'|'revive'|'dispel'|'property'|'cast'|'attack'|"
          "'summon'|'transform'|'loot'|'flee'|'say'|'roll'|'chance'|'allies'|'enemies'"},
    {'O',
     "self.name|nil|true|-1|0.5|0 / 0|math.huge|math.mininteger|1000000|''|'\\0\\255'|'CASTER'|"
     "('x'):rep(9000)|{}|{$O, $O}|type|battle|self.memory|self.stats|$P|$C|$A|$E"},
};

/* Adds what the rule `letter` gives, 'F' for a whole file, and uses up some of `bytes`. */
static inline void invent(buffer *out, char letter, span *bytes)
{
    const invention_rule *rule = invention_rules;
    while (rule->letter != letter)
        rule++;
    unsigned count = 1, chosen = 0;
    for (const char *at = rule->choices; *at; at++)
        count += *at == '|';
    if (bytes->length) {
        chosen = (unsigned char)*bytes->data++ % count;
        bytes->length--;
    }
    const char *at = rule->choices;
    for (; chosen; at++)
        chosen -= *at == '|';
    for (; *at && *at != '|'; at++) {
        if (*at == '$')
            invent(out, *++at, bytes);
        else
            buffer_add_char(out, *at);
    }
}

#endif
