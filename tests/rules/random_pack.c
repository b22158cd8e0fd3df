#include "tests/rules/random_pack.h"

#include "common/text/buffer.h"
#include "tests/rules/fight.h"

/* A grammar. `<x>` is one of rule x's alternatives, which `|` parts; `(…)` is there half the time,
 * `*…;` up to three times, and `#` counts upwards. `@A3<x>` is four entries, named A0 to A3, with
 * the fields of rule x. Packs may have trailing commas. */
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

typedef struct writer {
    combat_rng *rng;
    buffer text;
    int counter;
} writer;

static void expand(writer *out, const char *at, const char *end);

/* `name` points after a `<`. */
static void expand_rule(writer *out, const char *name)
{
    size_t length = strcspn(name, ">"), rule = 0;
    while (strlen(rules[rule][0]) != length || strncmp(rules[rule][0], name, length) != 0)
        rule++;
    const char *picked = rules[rule][1];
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
        if (*at == '<') {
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

pack *random_pack(combat_rng *rng)
{
    writer out = {.rng = rng};
    expand_rule(&out, "pack>");
    pack *made = pack_from_text(buffer_text(&out.text));
    buffer_free(&out.text);
    return made;
}
