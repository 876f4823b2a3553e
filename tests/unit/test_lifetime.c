/* Random spawning, destroying and reparenting, also from inside hooks, against a plain list. */
#include <greybox/greybox.h>
#include <string.h>

#include "runtime/world/hooks.h"
#include "runtime/world/lifetime.h"
#include "runtime/world/spawn.h"
#include "tests/unit/unit.h"

enum { CAPACITY = 24, REMEMBERED = 64 };

#define Witness_FIELDS(PROP, STATE) STATE(struct record *record)
GBX_COMPONENT(Witness);

/* Dead ones stay for a while, so that their handles are tried too. */
typedef struct record {
    gbx_actor handle;
    struct record *parent;
    bool alive, doomed, inactive, begun, enabled;
    uint32_t age, ticked_at;
    int32_t x;
} record;

static record records[REMEMBERED];
static uint32_t births, deaths, refusals, tick, last_age_ticked, rounds = 4000;
static bool in_hook, in_tick;

static bool is_doomed(const record *actor)
{
    while (actor && !actor->doomed) actor = actor->parent;
    return actor != NULL;
}

static bool is_active(const record *actor)
{
    while (actor && !actor->inactive) actor = actor->parent;
    return actor == NULL;
}

static int32_t world_x(const record *actor)
{
    int32_t x = 0;
    for (; actor; actor = actor->parent) x += actor->x;
    return x;
}

static bool is_below(const record *actor, const record *top)
{
    while (actor && actor != top) actor = actor->parent;
    return actor != NULL;
}

/* An actor may die only after it was doomed, and after its `end` if it had begun. */
static uint32_t count_living(void)
{
    uint32_t living = 0;
    for (record *actor = records; actor != records + REMEMBERED; actor++) {
        if (actor->alive && !gbx_alive(actor->handle)) {
            assert_true(is_doomed(actor) && !actor->begun && !in_tick);
            actor->alive = false;
            deaths++;
        }
        living += actor->alive;
    }
    return living;
}

static record *any(void)
{
    record *actor = &records[random_bits() % REMEMBERED];
    return actor->handle.generation ? actor : NULL;
}

static gbx_actor handle_of(const record *actor)
{
    return actor ? actor->handle : GBX_NO_ACTOR;
}

/* Only a hook of a destruction can meet an actor that is ending, and only a doomed one. */
static bool may_be_ending(const record *actor)
{
    return in_hook && !in_tick && is_doomed(actor);
}

static void spawn(record *parent)
{
    bool fits = count_living() < CAPACITY, adopted = !parent || parent->alive;
    gbx_actor handle = gbx_spawn("", GBX_ROOT_3D, handle_of(parent));
    if (!gbx_alive(handle)) {
        assert_true(!fits || !adopted || may_be_ending(parent));
        uint32_t counted = gbx_spawns_refused() - refusals;
        if (!may_be_ending(parent)) assert_int_equal(counted, adopted);
        refusals += counted;
        return;
    }
    assert_true(fits && adopted);
    record *actor = &records[random_bits() % REMEMBERED];
    while (actor->alive) actor = &records[random_bits() % REMEMBERED];
    *actor = (record){handle, parent, .alive = true, .age = ++births, .ticked_at = tick};
    gbx_add(handle, Witness)->record = actor;
}

static void reparent(record *actor, record *parent)
{
    bool allowed = actor->alive && (!parent || (parent->alive && !is_below(parent, actor)));
    bool done = gbx_set_parent(actor->handle, handle_of(parent), GBX_KEEP_LOCAL);
    assert_true(done == allowed || (allowed && (may_be_ending(actor) || may_be_ending(parent))));
    if (done) actor->parent = parent;
}

static void meddle(void)
{
    count_living();
    record *actor = any(), *other = random_bits() % 4 ? any() : NULL;
    switch (actor ? random_bits() % 8 : 0) {
    case 0:
    case 1:
    case 2: spawn(other); break;
    case 3:
        gbx_destroy(actor->handle);
        actor->doomed = true;
        break;
    case 4:
        actor->inactive = random_bits() % 3 == 0;
        gbx_set_active(actor->handle, !actor->inactive);
        break;
    case 5:
        actor->x = random_within(1000);
        gbx_set_position(actor->handle, (gbx_vec3){actor->x, 0, 0});
        break;
    default: reparent(actor, other);
    }
}

static record *enter_hook(const Witness *witness, gbx_actor self)
{
    record *actor = witness->record;
    assert_true(!in_hook && actor->alive && gbx_alive(self) && gbx_same_actor(self, actor->handle));
    return actor;
}

static void leave_hook(void)
{
    in_hook = true;
    if (random_bits() % 4 == 0) meddle();
    in_hook = false;
}

static void on_begin(Witness *witness, gbx_actor self)
{
    record *actor = enter_hook(witness, self);
    assert_true(!actor->begun && !in_tick);
    actor->begun = true;
    leave_hook();
}

static void on_enable(Witness *witness, gbx_actor self)
{
    record *actor = enter_hook(witness, self);
    assert_true(actor->begun && !actor->enabled && is_active(actor) && !in_tick);
    actor->enabled = true;
    leave_hook();
}

static void on_tick(Witness *witness, gbx_actor self)
{
    record *actor = enter_hook(witness, self);
    assert_true(actor->begun && is_active(actor) && actor->ticked_at < tick);
    assert_true(actor->age > last_age_ticked);
    last_age_ticked = actor->age;
    actor->ticked_at = tick;
    leave_hook();
}

static void on_disable(Witness *witness, gbx_actor self)
{
    record *actor = enter_hook(witness, self);
    assert_true(actor->enabled && (!is_active(actor) || is_doomed(actor)) && !in_tick);
    actor->enabled = false;
    leave_hook();
}

static void on_end(Witness *witness, gbx_actor self)
{
    record *actor = enter_hook(witness, self);
    assert_true(actor->begun && !actor->enabled && is_doomed(actor) && !in_tick);
    assert_false(gbx_alive(gbx_first_child(self)));
    actor->begun = false;
    leave_hook();
}

GBX_DEFINE(Witness, .begin = on_begin, .enable = on_enable, .tick = on_tick, .disable = on_disable,
           .end = on_end);

static void check_living(const record *actor)
{
    assert_true(actor->begun && !is_doomed(actor));
    assert_true(gbx_same_actor(gbx_parent(actor->handle), handle_of(actor->parent)));
    assert_int_equal(gbx_is_active(actor->handle), is_active(actor));
    assert_int_equal(actor->enabled, is_active(actor));
    assert_int_equal(gbx_world_position(actor->handle).x, world_x(actor));
    int children = 0;
    for (gbx_actor child = gbx_first_child(actor->handle); gbx_alive(child);
         child = gbx_next_sibling(child))
        children++;
    for (const record *other = records; other != records + REMEMBERED; other++)
        children -= other->alive && other->parent == actor;
    assert_int_equal(children, 0);
}

static void settle_and_compare(void)
{
    gbx_settle();
    uint32_t living = count_living(), actors = 0, witnesses = 0;
    GBX_EACH_ACTOR (actor) actors++;
    GBX_EACH (Witness, witness) witnesses += witness->record->alive;
    assert_true(actors == living && witnesses == living && gbx_actor_count() == living);
    for (const record *actor = records; actor != records + REMEMBERED; actor++) {
        if (actor->alive)
            check_living(actor);
        else
            assert_true(!gbx_alive(actor->handle) && !gbx_get(actor->handle, Witness));
    }
}

static void load_empty_scene(void)
{
    static _Alignas(8) uint8_t memory[32768];
    static gbx_component_type *const types[] = {&Witness_type};
    static const struct {
        gbx_scene_header header;
        gbx_scene_pool pool;
    } scene = {{.actor_capacity = CAPACITY, .pools_at = sizeof scene.header},
               {.capacity = CAPACITY}};
    gbx_world_load(&(gbx_arena){memory, memory + sizeof memory}, &scene.header, types, 1);
}

TEST(the_world_agrees_with_the_model)
{
    load_empty_scene();
    for (tick = 1; tick <= rounds; tick++) {
        in_tick = true;
        last_age_ticked = 0;
        gbx_hooks_call(GBX_HOOK_TICK);
        in_tick = false;
        settle_and_compare();
        for (int i = 0; i < 3; i++) meddle();
        settle_and_compare();
        if (tick % 3 == 0) gbx_actors_compose();
    }
    assert_true(deaths > rounds / 10 && refusals > 0);
}

TEST(no_handle_outlives_its_scene)
{
    load_empty_scene();
    gbx_actor handles[100];
    for (int i = 0; i < 100; i++) {
        handles[i] = gbx_spawn("", GBX_ROOT_3D, GBX_NO_ACTOR);
        if (i < 90) gbx_destroy(handles[i]);
        gbx_settle();
    }
    load_empty_scene();
    for (int i = 0; i < 300; i++) {
        gbx_destroy(gbx_spawn("", GBX_ROOT_3D, GBX_NO_ACTOR));
        for (int j = 0; j < 100; j++) assert_false(gbx_alive(handles[j]));
        gbx_settle();
    }
}

static gbx_actor spawn_anywhere(bool stretched)
{
    gbx_actor actor = gbx_spawn("", GBX_ROOT_3D, GBX_NO_ACTOR);
    gbx_fixed size = GBX_FX(1.5) + random_within(GBX_ONE), turn = GBX_FX(180), far = GBX_FX(10);
    gbx_set_position(actor, (gbx_vec3){random_within(far), random_within(far), random_within(far)});
    gbx_set_rotation(actor,
                     (gbx_vec3){random_within(turn), random_within(turn), random_within(turn)});
    gbx_set_scale(actor,
                  (gbx_vec3){random_bits() % 2 ? size : -size, size, stretched ? GBX_ONE : size});
    return actor;
}

TEST(an_actor_can_change_anchors_without_moving)
{
    for (int i = 0; i < 300; i++) {
        load_empty_scene();
        gbx_actor actor = spawn_anywhere(true), anchor = spawn_anywhere(false);
        gbx_vec3 corner = GBX_VEC3(1, 1, 1), before = gbx_to_world(actor, corner);
        assert_true(gbx_attach(actor, anchor, GBX_KEEP_WORLD));
        assert_false(gbx_attach(anchor, actor, GBX_KEEP_WORLD) || gbx_alive(gbx_parent(actor)));
        assert_near(gbx_vec3_distance(gbx_to_world(actor, corner), before), 0, GBX_FX(0.03));
        gbx_move(anchor, GBX_VEC3(0, 2, 0));
        gbx_destroy(anchor);
        gbx_settle();
        before.y += GBX_FX(2);
        assert_near(gbx_vec3_distance(gbx_to_world(actor, corner), before), 0, GBX_FX(0.05));
    }
}

/* A lone actor takes shortcuts. One with something attached does not, and must come out alike. */
TEST(shortcuts_give_the_same_world_matrix)
{
    load_empty_scene();
    gbx_actor twins[] = {gbx_spawn("", GBX_ROOT_3D, GBX_NO_ACTOR),
                         gbx_spawn("", GBX_ROOT_3D, GBX_NO_ACTOR)};
    gbx_spawn("", GBX_ROOT_3D, twins[1]);
    void (*const changes[])(gbx_actor, gbx_vec3) = {gbx_move, gbx_set_position, gbx_rotate,
                                                    gbx_set_rotation, gbx_set_scale};
    for (int i = 0; i < TRIALS; i++) {
        gbx_fixed y = random_within(GBX_FX(200));
        gbx_vec3 choices[] = {{0, y, 0}, {y, y, y}, {random_within(GBX_FX(200)), y, GBX_ONE}};
        gbx_vec3 value = choices[random_bits() % 3];
        uint64_t change = random_bits() % 5;
        changes[change](twins[0], value);
        changes[change](twins[1], value);
        if (random_bits() % 2) gbx_actors_compose();
        if (random_bits() % 2)
            assert_memory_equal(gbx_actor_world(gbx_actor_slot_of(twins[0])),
                                gbx_actor_world(gbx_actor_slot_of(twins[1])),
                                sizeof(gbx_transform));
    }
}

TEST(random_numbers_fill_their_range_evenly_and_repeat_from_a_seed)
{
    int counts[7] = {0};
    gbx_random_seed(0);
    gbx_rng twin = {0};
    for (int i = 0; i < 70000; i++) {
        int32_t value = gbx_random_between(-3, 3);
        assert_int_equal(value, gbx_rng_between(&twin, -3, 3));
        counts[value + 3]++;
    }
    for (int i = 0; i < 7; i++) assert_near(counts[i], 10000, 400);
    for (int i = 0; i < 1000; i++) {
        assert_true(gbx_random_chance(GBX_ONE) && !gbx_random_chance(0));
        assert_near(gbx_vec3_length(gbx_random_direction()), GBX_ONE, 4);
    }
}

int main(int count, char **arguments)
{
    if (count > 1 && strcmp(arguments[1], "--long") == 0) rounds *= 100;
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_world_agrees_with_the_model),
        cmocka_unit_test(no_handle_outlives_its_scene),
        cmocka_unit_test(an_actor_can_change_anchors_without_moving),
        cmocka_unit_test(shortcuts_give_the_same_world_matrix),
        cmocka_unit_test(random_numbers_fill_their_range_evenly_and_repeat_from_a_seed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
