/* Random spawning, destroying and changing of everything physical, also from inside its hooks. */
#include "runtime/physics/manifold.h"
#include "tests/unit/physical.h"

enum { ACTORS = 24 };
static gbx_actor actors[ACTORS];
static int ticks = 1500, events;

static gbx_actor any(void)
{
    return actors[random_bits() % ACTORS];
}

static gbx_vec3 somewhere(void)
{
    return gbx_point_to_fixed(gbx_point_plus(random_point(2), (gbx_point){0, 2.5, 0}));
}

static void meddle(void);

#define Meddler_FIELDS(PROP, STATE) STATE(int32_t inside)
GBX_COMPONENT(Meddler);

static void meddler_enter(Meddler *meddler, __attribute__((unused)) gbx_actor self,
                          __attribute__((unused)) gbx_actor other)
{
    meddler->inside++;
    events++;
}

static void meddler_exit(Meddler *meddler, __attribute__((unused)) gbx_actor self,
                         __attribute__((unused)) gbx_actor other)
{
    assert_true(meddler->inside-- > 0);
    if (random_bits() % 8 == 0) meddle();
}

static void meddler_contact(__attribute__((unused)) Meddler *meddler, gbx_actor self,
                            const gbx_contact *contact)
{
    assert_true(gbx_alive(contact->other) && !gbx_same_actor(contact->other, self));
    events++;
    if (random_bits() % 4 == 0) meddle();
}

GBX_DEFINE(Meddler, .trigger_enter = meddler_enter, .trigger_exit = meddler_exit,
           .contact = meddler_contact);

static gbx_actor spawn(void)
{
    static const uint8_t shapes[] = {GBX_SHAPE_BOX, GBX_SHAPE_SPHERE, GBX_SHAPE_CAPSULE};
    gbx_actor actor;
    if (random_bits() % 8 == 0) {
        actor = gbx_spawn("", GBX_ROOT_3D, GBX_NO_ACTOR);
        gbx_set_position(actor, somewhere());
        gbx_add(actor, gbx_character)->walk = gbx_point_to_fixed(random_point(2));
    } else {
        actor =
            add_body(shapes[random_bits() % 3], somewhere(), vector(0.7, uniform(0.2, 1.5), 0.7));
        if (random_bits() % 4 == 0) gbx_body_push(actor, gbx_point_to_fixed(random_point(300)));
    }
    gbx_add(actor, Meddler);
    return actor;
}

static void tie(gbx_actor actor)
{
    gbx_joint *joint = gbx_add(actor, gbx_joint);
    if (!joint) return;
    joint->type = (uint8_t)(random_bits() % 3);
    joint->other = any();
    joint->anchor = gbx_point_to_fixed(random_point(1));
}

static void meddle(void)
{
    gbx_actor *place = &actors[random_bits() % ACTORS], actor = *place;
    gbx_body *body = gbx_get(actor, gbx_body);
    gbx_collider *collider = gbx_get(actor, gbx_collider);
    if (!gbx_alive(actor)) {
        *place = spawn();
        return;
    }
    switch (random_bits() % (body ? 12 : 5)) {
    case 0:
    case 1: gbx_destroy(actor); break;
    case 2: gbx_set_active(actor, !gbx_is_active(actor)); break;
    case 3: gbx_teleport(actor, somewhere()); break;
    case 4: gbx_blast(somewhere(), GBX_FX(3), GBX_FX(5), GBX_ALL_LAYERS); break;
    case 5: body->mass = random_bits() % 3 ? 1 + gbx_abs(random_of_any_size(24)) : 0; break;
    case 6: collider->trigger = !collider->trigger; break;
    case 7: collider->enabled = !collider->enabled; break;
    case 8: gbx_set_scale(actor, vector(uniform(-2, 2), uniform(0, 2), uniform(0, 2))); break;
    case 9: body->lock_rotation = !body->lock_rotation; break;
    case 10: gbx_body_push_at(actor, gbx_point_to_fixed(random_point(50)), somewhere()); break;
    default: tie(actor);
    }
}

static void check_manifolds(void)
{
    GBX_EACH_RIGID (rigid) {
        assert_true(rigid->state == GBX_RIGID_OFF ? !rigid->first_manifold
                                                  : rigid->proxy->rigid == rigid);
        GBX_EACH_MANIFOLD (rigid, manifold) {
            assert_true(manifold->other->owner && manifold->other->rigid == manifold->b);
            assert_true(!manifold->b || manifold->b->state == rigid->state);
        }
    }
}

TEST(nothing_dangles_or_overflows)
{
    g_autoptr(GArray) pit = triangles_new();
    add_block(pit, (gbx_point){-4, -1, -4}, (gbx_point){8, 1, 8});
    for (uint8_t step_ticks = 1; step_ticks <= 2; step_ticks++) {
        memset(actors, 0, sizeof actors);
        start_world((sandbox){pit, .physics = {GBX_VEC3(0, -9.8, 0), step_ticks, 4, true},
                              .types = (gbx_component_type *const[]){&Meddler_type, NULL}});
        for (int tick = 0; tick < ticks; tick++) {
            /* Now and then all is left to fall asleep. */
            if (tick % 500 < 300) meddle();
            run(1);
            check_manifolds();
        }
    }
    assert_true(events > ticks / 10);
}

int main(int count, char **arguments)
{
    if (count > 1 && g_str_equal(arguments[1], "--long")) ticks = 60000;
    const struct CMUnitTest tests[] = {cmocka_unit_test(nothing_dangles_or_overflows)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
