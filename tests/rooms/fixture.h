/* A fake world with three connected guests, and a pack of a hero, a dummy and a gnat. */
#ifndef ONCEMORE_TESTS_ROOMS_FIXTURE_H
#define ONCEMORE_TESTS_ROOMS_FIXTURE_H

#include "tests/rooms/guest.h"
#include "tests/support/check.h"

extern fake_world *world;
extern guest ada, bo, cy;

/* The pack, with this name for its hero. */
pack *load_pack(const char *hero);

int set_up(void **state);
int tear_down(void **state);
#define TEST(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)

/* Crashes, starts again with `world->config`, and connects the guests. */
void reboot(void);

/* Lets time pass and the disk finish its jobs. */
void pass(int64_t ms);

void start_a_battle_of_two(void);
void come_back(guest *guest);

#endif
