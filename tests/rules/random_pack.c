#include "tests/rules/random_pack.h"

#include "common/text/buffer.h"
#include "tests/rules/fight.h"

/* A grammar. `<x>` is one of rule x's alternatives, which `|` parts; `(…)` is there half the time,
 * `*…;` up to three times, and `#` counts upwards. `@A3<x>` is four entries, named A0 to A3, with
 * the fields of rule x. What is between backticks stays as it is. Packs may have trailing commas.
 */
static const char *const rules[][2] = {
    {"stat", "'STRENGTH'|'DEXTERITY'|'CONSTITUTION'|'INTELLIGENCE'|'WISDOM'|'LUCK'"},
    {"type", "'SLASHING'|'PIERCING'|'FIRE'|'ICE'|'TRUE'"},
    {"filter", "<type>|<type>|'PHYSICAL'|'MAGICAL'|'HEAL'"},
    {"chance", "0|2.5|10|30|50|75|100|100|-20|<sign>1000"},
    {"percent", "0|1|7.5|15|50|100"},
    {"factor", "0|0.5|0.75|1.25|1.5|2|2|1000"},
    {"sign", "-|"},
    {"small", "0|1|2|3|5|10"},
    {"amount", "0|5|30|100|100|400|400|1000000"},
    {"dice", "'1d4'|'2d6+3'|'3d20'|'1d8-5'|0|25|'1d30+20'|'9d1000+1000000'"},
    {"turns", "1|2|3|3|5|1000"},
    {"times", "1|1|2|3|20"},
    {"score", "0|8|10|12|15|99"},
    {"resist", "0|50|100|150|150|200|-50|10000"},
    {"n", "0|1|2|3"},
    {"ailment", "'A<n>'"},
    {"ailments", "'ALL'|[<ailment>]"},
    {"property", "'P<n>'"},
    {"item", "'C<n>'|'C<n>'|'W<n>'|'Lid'"},
    {"scope", "'SELF'|'ONE_ENEMY'|'ONE_ENEMY'|'ALL_ENEMY'|'ONE_ALLY'|'ALL_ALLY'|'DEAD'|'ALL'"},
    {"pool", "'attribute':'SP',|||"},
    {"size", "'dice':<dice>|'dice':<dice>|'percent':<percent>"},
    {"status",
     "'name':'E#',('turns':<turns>,)('uses':<times>,)('tag':'T<n>',)('elements':[<filter>],)"},
    {"damage", "'damage','element':<type>,<size>,<pool>('hitChance':<chance>,)('times':<times>,)"
               "('stats':[<stat>],)('critMod':<chance>,)('buildUpMod':<factor>,)"},
    {"do", "<damage>|<damage>|<damage>|<damage>|'heal',<size>,<pool>|'drain','dice':<dice>,<pool>|"
           "'inflict','ailment':<ailment>,|'cure',('ailments':<ailments>,)|"
           "'revive','percent':<percent>,|'standUp',|'dispel','tag':'T<n>',|"
           "'property','property':<property>,|"
           "'alterAttack',<status>('multiplier':<factor>,)('critMultiplier':<factor>,)|"
           "'alterDefense',<status>('multiplier':<factor>,)(('repel':<chance>,))(('drain':true,))"
           "(('endure':true,))(('steady':true,))(('ward':<ailments>,))|"
           "'alterHit',<status>('hit':<chance>,)('evade':<chance>,)(('ailments':<ailments>,))|"
           "'regen',<status>('hpPercent':<sign><percent>,)('spPercent':<sign><percent>,)"},
    {"effect",
     "{'do':<do>(('chance':<chance>,))((('on':'CASTER',)))((('ifAilment':<ailment>,)))},"},
    {"aimed", "'target':<scope>,'effects':[<effect>*<effect>;],"},
    {"spell", "<aimed>(('passive':true,))'cost':{('sp':<small>,)(('hpPercent':<percent>,))"
              "(('stamina':<amount>,))}"},
    {"modifiers", "('stats':{<stat>:<sign><score>},)('resistances':{<type>:<resist>},)"
                  "('dodge':<chance>,)('hpRegen':<sign><small>,)(('manaRegen':<sign><amount>,))"
                  "(('maxHp':<sign><amount>,))(('maxHpPercentage':<factor>,))"
                  "(('maxManaPercentage':<factor>,))(('resBuildUp':{<type>:-1},))"
                  "('rewardBonus':<chance>,)"},
    {"attack", "{'name':'K#','damageType':<type>,'magicDamageType':'ICE','weight':<small>,"
               "('physicalDamageDice':<dice>,)('magicDamageDice':<dice>,)('times':<times>,)"
               "('physicalDamageDice2':<dice>,)('staminaCost':<amount>,)"
               "('damageMultiplier':<factor>,)('physicalOnHitProperty':<property>,)},"},
    {"weapon", "'itemType':'WEAPON',<modifiers>('finesse':true,)('twoHanded':true,)"
               "('damageType2':<type>,)'attacks':[*<attack>;],'versatileAttacks':[(<attack>)]"},
    {"consumable", "'itemType':'CONSUMABLE',('rarity':'RARE',)<aimed>|"
                   "'itemType':'CONSUMABLE','healingDice':<dice>,('properties':[<property>])"},
    {"lasting", "<modifiers>('duration':<turns>,)('damageDice':<dice>,'damageType':<type>)"},
    {"control", "'RANDOM'|'BERSERK'|'TURNCOAT'"},
    {"affliction", "('turns':<turns>,)('control':<control>,)(('fleeChance':<chance>,))"
                   "(('skipChance':<chance>,))('hpLossPercent':<percent>,)('helpless':true)"},
    {"hp", "'maxHp':60|'maxHp':300|'maxHp':1000000|'baseHp':100,'hpDice':<score>"},
    {"known", "(('S0',))(('S1',))(('S2',))(('S3',))(('S4',))(('S5',))(('S6',))(('S7',))(('S8',))"
              "({'name':'S9','level':<small>,'weight':<amount>})"},
    {"creature", "<hp>,'level':<score>,'stats':{<stat>:<score>},'resistances':{<type>:<resist>},"
                 "((('currentHp':<amount>,)))('baseMaxMana':<amount>,)('baseCrit':<chance>,)"
                 "('baseBlock':<chance>,)('accuracy':<chance>,)('weapon':'W<n>',)"
                 "('properties':[<property>],)'attacks':[*<attack>;],'spells':[<known>],"
                 "('attackWeight':<small>,)('ai':'tactician',)'growth':[*<stat>,;],"
                 "'inventory':[*<item>,;],('diceLevels':[*0,;0],)'enemyXp':<amount>,"
                 "'loot':[({'item':<item>,'chance':<chance>})]"},
    {"foes", "'powerlevel':1,'weight':<small>,'enemies':[*'F<n>',;*'F<n>',;('F<n>',)'F<n>']"},
    {"pack",
     "{'format':1,'maxRounds':12,'overloads':{<type>:<property>},'dice':{('rollsPerTurn':<small>)},"
     "'ailments':[@A3<affliction>],'properties':[@P3<lasting>],'spells':[@S9<spell>],"
     "'items':[@W3<weapon>@C3<consumable>{'name':'Lid','itemType':'EQUIPMENT',"
     "'equipmentSlot':'OFFHAND',<modifiers>}],'creatures':[@H3<hero>@F3<creature>],"
     "'encounters':[@N3<foes>]}"},
    {"hero", "'playable':true,<creature>"},
};

/* For a pack with rules of its own. These come first, and `<=x>` is the rule x above. */
static const char *const own_rules[][2] = {
    {"stat", "'atk'|'def'|'Fleet Foot'"},
    {"type", "'Blade'|'Blade'|'Spirit'|'ICE'|'TRUE'"},
    {"scope", "<=scope>|<=scope>|'RANDOM_ENEMY'|'ALL_DEAD'|'ANY_ALLY'"},
    {"pool", "<=pool>|<=pool>|'attribute':'STAMINA',"},
    {"control", "<=control>|'CONFUSED'|'CHARMED'|'STUNNED'"},
    {"own",
     "a.atk|a.def|a.fleet_foot|a.hp|a.maxsp|a.level|a.stamina|battle.round|<small>|0.5|1e3 `**` 4|"
     "`roll(-3, 40)`|`a.has(\\'P1\\')`|`a.has(\\'Marked\\')`"},
    {"any", "<own>|<own>|b.def|b.hp|b.dodge|`b.has(\\'A0\\')`"},
    {"op", "+|+|-|`*`|`*`|/|%|`**`|`<`|&&"},
    {"of_a", "'<own>'|'<own> <op> <own>'"},
    {"formula",
     "'<any>'|'<any> <op> <any>'|'<any> ? <any> : <any> <op> 50'|'90 + <any> <op> <any>'"},
    {"few", "0|1|2|'`roll(0, 3)`'|<of_a>"},

    {"size", "<=size>|'formula':<formula>|'formula':<formula>,'variance':<percent>"},
    {"damage", "<=damage>(('hit':<formula>,))(('crit':<formula>,))(('useAttackElements':true,))"
               "(('leech':<percent>,))"},
    {"do", "<=do>|<=do>|<=do>|<=do>|'attackProperties',|'property','property':<property>,"
           "('turns':<turns>,)('sure':true,)|'cure','properties':[<property>],|<rarely>"},
    {"rarely", "'flee',|'standUp',|'standUp',"},
    {"effect", "<=effect>|<=effect>|{'do':<do>'chance':<formula>},"},
    {"delivery", "('hitType':'Way',)(('hitChance':<chance>,))(('repeats':<few>,))"
                 "(('staminaGain':<formula>,))((('usable':<of_a>,)))"},
    {"aimed", "<=aimed><delivery>"},
    {"traits", "(('statFactors':{<stat>:<factor>},))(('resistanceFactors':{<type>:<factor>},))"
               "(('propertyRates':[{'property':<property>,'factor':<factor>}],))"
               "((('immunities':[<property>],)))(('attackElements':[<type>,<type>],))"
               "(('attackProperties':[<property>],))(('flags':['Marked'],))(((('endure':true,))))"},
    {"modifiers", "<=modifiers><traits>"},
    {"attack",
     "<=attack>|{'name':'K#','damageType':<type>,'formula':<formula>,('hit':<formula>)},"},
    {"ending", "'TURN_START'|'TURN_END'|'ROUND_END'"},
    {"lasting", "'ends':<ending>,(('control':<control>,))('breakChance':<percent>,)"
                "(('endsWhenControlled':true,))('endsWhenEliminated':true,)('maxStacks':3,)"
                "(('opposite':<property>,))(((('eliminates':true,))))<timed>"},
    {"timed", "<=lasting>|<modifiers>'duration':1,'maxDuration':4,"
              "('formula':<formula>,'damageType':<type>)"},
    {"hp", "<=hp>|'maxHp':[40,90,300]|'maxHp':'`50 + 9 * a.level`'"},
    {"known",
     "<=known>|{'name':'S<n>','rating':5},{'name':'S<n>','rating':<times>,'when':<of_a>},"},
    {"creature", "<traits>('money':<amount>,)(('xp':[5,9],))<=creature>"},
    {"order", "'fixed'|'round'|'timeline'"},
    {"rules",
     "'elements':[{'name':'Blade','group':'physical'},{'name':'Spirit','group':'magical'},'ICE'],"
     "'stats':[{'name':'atk','default':10,'whole':true},{'name':'def','min':0,'max':50},"
     "'Fleet Foot'],'hitTypes':[{'name':'Way',('hit':<formula>,)(('counter':<formula>,))"
     "(('reflect':<formula>,))(('cover':<formula>,))('damage':<factor>)}],'order':<order>,"
     "('speed':<of_a>,)('hit':<formula>,)('crit':<formula>,)('critMultiplier':<factor>,)"
     "('knockdown':false,)('buildup':false,)('attack':'Blow',)('guard':'Brace',)"
     "(('hpRegen':<of_a>,))(('manaRegen':<of_a>,))('startStamina':<of_a>,)"
     "('staminaOnHurt':'amount',)(('manaCost':<of_a>,))(('aggro':<of_a>,))(('extraActions':<few>,))"
     "'levels':{('max':999,)('xp':'`30 * a.level ** 2`',)(('xpFactor':<of_a>))}"},
    {"pack",
     "{'format':2,'maxRounds':8,'rules':{<rules>},'overloads':{<type>:<property>},"
     "'ailments':[@A3<affliction>],'properties':[@P3<lasting>{'name':'Marked'}],"
     "'spells':[@S9<spell>{'name':'Blow','target':'ONE_ENEMY',<delivery>'effects':[{'do':<damage>},"
     "<effect>]},{'name':'Brace','effects':[<effect>]}],"
     "'items':[@W3<weapon>@C3<consumable>{'name':'Lid','itemType':'EQUIPMENT','wornBy':['H0','H1'],"
     "'equipmentSlot':'OFFHAND',<modifiers>}],'creatures':[@H3<hero>@F3<creature>],"
     "'encounters':[@N3<foes>]}"},
};

typedef struct writer {
    combat_rng *rng;
    buffer text;
    int counter;
    bool has_own_rules;
} writer;

static void expand(writer *out, const char *at, const char *end);

static const char *find_rule(const char *const (*table)[2], size_t count, const char *name)
{
    size_t length = strcspn(name, ">");
    for (size_t rule = 0; rule < count; rule++)
        if (strlen(table[rule][0]) == length && strncmp(table[rule][0], name, length) == 0)
            return table[rule][1];
    return NULL;
}

/* `name` points after a `<`. */
static void expand_rule(writer *out, const char *name)
{
    const char *picked =
        out->has_own_rules ? find_rule(own_rules, COUNT_OF(own_rules), name) : NULL;
    if (!picked)
        picked = find_rule(rules, COUNT_OF(rules), name + (*name == '='));
    uint64_t seen = 1;
    for (const char *bar = strchr(picked, '|'); bar; bar = strchr(bar + 1, '|'))
        if (rng_below(out->rng, ++seen) == 0)
            picked = bar + 1;
    expand(out, picked, picked + strcspn(picked, "|"));
}

static const char *closing_bracket(const char *at)
{
    for (int depth = 0;; at++)
        if ((depth += (*at == '(') - (*at == ')')) == 0)
            return at;
}

static void expand(writer *out, const char *at, const char *end)
{
    for (; at < end; at++) {
        if (*at == '`') {
            size_t length = strcspn(at + 1, "`");
            buffer_add(&out->text, at + 1, length);
            at += length + 1;
        } else if (*at == '<') {
            expand_rule(out, at + 1);
            at = strchr(at, '>');
        } else if (*at == '(' || *at == '*') {
            const char *close = *at == '(' ? closing_bracket(at) : strchr(at, ';');
            for (uint64_t times = rng_below(out->rng, *at == '(' ? 2 : 4); times > 0; times--)
                expand(out, at + 1, close);
            at = close;
        } else if (*at == '@') {
            for (char digit = '0'; digit <= at[2]; digit++) {
                buffer_add_format(&out->text, "{'name':'%c%c',", at[1], digit);
                expand_rule(out, at + 4);
                buffer_add_text(&out->text, "},");
            }
            at = strchr(at, '>');
        } else if (*at == '#') {
            buffer_add_int(&out->text, out->counter++);
        } else {
            buffer_add_char(&out->text, *at);
        }
    }
}

static pack *generate(writer out)
{
    expand_rule(&out, "pack>");
    pack *made = pack_from_text(buffer_text(&out.text));
    buffer_free(&out.text);
    return made;
}

pack *random_pack(combat_rng *rng)
{
    return generate((writer){.rng = rng});
}

pack *random_pack_with_own_rules(combat_rng *rng)
{
    return generate((writer){.rng = rng, .has_own_rules = true});
}
