/* A fight under rules of its own, in which nothing is rolled unless a test says so. */
#ifndef ONCEMORE_TESTS_RULES_OWN_RULES_H
#define ONCEMORE_TESTS_RULES_OWN_RULES_H

#include "tests/rules/fight.h"

#define RULES(more)                                                                                \
    "'rules':{'elements':['Blade','Spirit'],'stats':[{'name':'atk','default':10},"                 \
    "{'name':'def','default':10},{'name':'agi','default':10}],'hit':100,'crit':0,"                 \
    "'speed':'a.agi','knockdown':false,'buildup':false" more "}"
#define BLOW(formula, more) "{'do':'damage','element':'Blade','formula':'" formula "'" more "}"
#define STRIKE(formula, more) SPELL("Strike", "ONE_ENEMY", BLOW(formula, more))

#endif
