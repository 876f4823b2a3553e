/* Stacks and heaps: that they stand, sleep and wake. */
#include "runtime/physics/rigid.h"
#include "tests/unit/mechanics.h"

static int rounds = 1;

static void build_stack(gbx_actor boxes[5], double spacing, double disorder)
{
    for (int i = 0; i < 5; i++) {
        gbx_point off = random_point(disorder);
        boxes[i] = add_body(GBX_SHAPE_BOX, vector(off.x, (0.5 + i) * spacing, off.z), METRE);
        gbx_set_rotation(boxes[i], vector(0, 200 * off.y, 0));
    }
}

TEST(a_stack_of_five_stands_asleep_after_a_minute)
{
    for (int i = 0; i < 4 * rounds; i++) {
        start_on_floor(NULL);
        gbx_actor boxes[5];
        gbx_point start[5];
        build_stack(boxes, i % 2 ? 1.05 : 1, i < 2 ? 0 : 0.1);
        for (int j = 0; j < 5; j++) start[j] = place_of(boxes[j]);
        run(3600);
        for (int j = 0; j < 5; j++) {
            assert_true(gbx_body_is_asleep(boxes[j]));
            assert_near(place_of(boxes[j]).y, 0.5 + j, 0.015);
            assert_near(hypot(place_of(boxes[j]).x - start[j].x, place_of(boxes[j]).z - start[j].z),
                        0, 0.04);
        }
    }
}

TEST(a_stack_that_starts_asleep_stays_as_placed_until_it_is_pushed)
{
    start_on_floor(NULL);
    gbx_actor boxes[5];
    build_stack(boxes, 1.005, 0);
    for (int i = 0; i < 5; i++) body_of(boxes[i])->start_asleep = true;
    const double top = place_of(boxes[4]).y;
    run(5);
    assert_true(gbx_body_is_asleep(boxes[0]) && place_of(boxes[4]).y == top);
    gbx_body_set_velocity(boxes[0], GBX_VEC3(12, 0, 0));
    run(120);
    assert_true(place_of(boxes[4]).y < top - 0.9);
}

TEST(a_stack_that_never_sleeps_stands_too)
{
    start_on_floor(NULL);
    gbx_actor boxes[5];
    build_stack(boxes, 1, 0);
    body_of(boxes[0])->can_sleep = false;
    run(3600);
    assert_false(gbx_body_is_asleep(boxes[4]));
    assert_near(gbx_point_length(gbx_point_minus(place_of(boxes[4]), (gbx_point){0, 4.5, 0})), 0,
                0.03);
}

TEST(contacts_carry_the_weight_and_destroying_wakes_what_it_held_up)
{
    gbx_actor floor = start_on_floor(NULL), boxes[5];
    build_stack(boxes, 1, 0);
    run(300);
    gbx_contact contacts[4];
    assert_int_equal(gbx_body_contacts(boxes[0], contacts, 4), 2);
    assert_int_equal(gbx_body_contacts(floor, contacts, 4), 1);
    assert_true(gbx_same_actor(contacts[0].other, boxes[0]) && contacts[0].normal.y == -GBX_ONE);
    assert_within_2_percent(contacts[0].impulse / 4096.0, 5 * G * step_ticks / 60);

    assert_true(gbx_body_is_asleep(boxes[4]));
    gbx_destroy(boxes[3]);
    run(120);
    assert_near(place_of(boxes[4]).y, 3.5, 0.015);
    run(300);
    assert_true(gbx_body_is_asleep(boxes[0]));
    gbx_get(floor, gbx_collider)->enabled = false;
    run(60);
    assert_true(place_of(boxes[4]).y < 0);
}

TEST(a_light_box_bears_a_heavy_one_at_any_size)
{
    const double cases[][2] = {{1, 10}, {1, 1000}, {0.08, 3}, {12, 30}};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        start_on_floor(NULL);
        double size = cases[i][0];
        gbx_actor light = add_body(GBX_SHAPE_BOX, vector(0, size / 2, 0), vector(size, size, size));
        gbx_actor heavy =
            add_body(GBX_SHAPE_BOX, vector(size / 10, 2 * size, 0), vector(size, size, size));
        body_of(heavy)->mass = fixed(cases[i][1]);
        run(400);
        assert_near(place_of(light).y, size / 2, RESTING);
        assert_near(place_of(heavy).y, 1.5 * size, 2 * RESTING);
        assert_true(gbx_body_is_asleep(heavy));
    }
}

TEST(a_weight_tips_a_plank_that_overhangs)
{
    start_on_floor(NULL);
    add_body(GBX_SHAPE_BOX, GBX_VEC3(0, 0.5, 0), METRE);
    gbx_actor plank = add_body(GBX_SHAPE_BOX, GBX_VEC3(0, 1.1, 0), GBX_VEC3(4, 0.2, 1));
    run(100);
    assert_true(gbx_body_is_asleep(plank));
    gbx_actor weight = add_body(GBX_SHAPE_BOX, GBX_VEC3(1.5, 1.46, 0), GBX_VEC3(0.5, 0.5, 0.5));
    run(300);
    assert_true(place_of(weight).y < 0.8);
}

TEST(waking_lets_a_sleeping_body_take_up_its_new_settings)
{
    start_on_floor(NULL);
    gbx_actor boxes[5], aside = add_body(GBX_SHAPE_BOX, GBX_VEC3(3, 0.5, 0), METRE);
    build_stack(boxes, 1, 0);
    run(300);
    body_of(boxes[4])->gravity_scale = -GBX_ONE;
    run(10);
    assert_true(gbx_body_is_asleep(boxes[4]));
    gbx_body_wake(boxes[4]);
    gbx_body_wake(GBX_NO_ACTOR);
    assert_true(!gbx_body_is_asleep(boxes[0]) && gbx_body_is_asleep(aside));
    run(60);
    assert_near(place_of(boxes[4]).y - 4.5, G / 2, 0.3);
}

static GArray *barrel(void)
{
    GArray *triangles = triangles_new();
    for (int i = 0; i < 8; i++) {
        gbx_point low = {cos(i * G_PI / 4) / 2, -0.5, sin(i * G_PI / 4) / 2},
                  high = {low.x, 0.5, low.z};
        add_triangle(triangles, low, high, high);
    }
    return triangles;
}

TEST(sixty_four_mixed_bodies_come_to_rest_apart)
{
    for (int round = 0; round < rounds; round++) {
        g_autoptr(GArray) hull = barrel();
        start_on_floor((GArray *[]){hull, NULL});
        static const uint8_t shapes[] = {GBX_SHAPE_BOX, GBX_SHAPE_HULL, GBX_SHAPE_BOX,
                                         GBX_SHAPE_SPHERE};
        gbx_actor bodies[64];
        for (int i = 0; i < 64; i++) {
            gbx_point at =
                gbx_point_plus(random_point(0.2),
                               (gbx_point){1.8 * (i & 3), 1 + 1.8 * (i >> 4), 1.8 * (i >> 2 & 3)});
            gbx_point size = gbx_point_plus(random_point(0.3), (gbx_point){0.7, 0.7, 0.7});
            bodies[i] = add_body(shapes[random_bits() % 4], gbx_point_to_fixed(at),
                                 gbx_point_to_fixed(size));
            gbx_get(bodies[i], gbx_collider)->model.id = 1;
            body_of(bodies[i])->rolling_friction = GBX_FX(0.1);
            gbx_set_rotation(bodies[i], gbx_point_to_fixed(random_point(180)));
        }
        run(900);
        assert_int_equal(gbx_physics.counters.contacts_refused, 0);
        for (int i = 0; i < 64; i++) {
            assert_true(gbx_body_is_asleep(bodies[i]));
            assert_true(place_of(bodies[i]).y > 0.15);
            gbx_set_scale(bodies[i], gbx_vec3_scale(gbx_scale(bodies[i]), GBX_FX(0.94)));
            assert_int_equal(gbx_overlap(bodies[i], NULL, 0), 0);
        }
    }
}

int main(int count, char **arguments)
{
    if (count > 1 && g_str_equal(arguments[1], "--long")) rounds = 10;
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_stack_of_five_stands_asleep_after_a_minute),
        cmocka_unit_test(a_stack_that_starts_asleep_stays_as_placed_until_it_is_pushed),
        cmocka_unit_test(a_stack_that_never_sleeps_stands_too),
        cmocka_unit_test(contacts_carry_the_weight_and_destroying_wakes_what_it_held_up),
        cmocka_unit_test(a_light_box_bears_a_heavy_one_at_any_size),
        cmocka_unit_test(a_weight_tips_a_plank_that_overhangs),
        cmocka_unit_test(waking_lets_a_sleeping_body_take_up_its_new_settings),
        cmocka_unit_test(sixty_four_mixed_bodies_come_to_rest_apart),
    };
    return run_in_each_world(tests, G_N_ELEMENTS(tests));
}
