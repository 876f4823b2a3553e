#include "tests/unit/mechanics.h"

static gbx_joint *tie(gbx_actor body, uint8_t type, gbx_vec3 anchor)
{
    gbx_joint *joint = gbx_add(body, gbx_joint);
    joint->type = type;
    joint->anchor = anchor;
    return joint;
}

TEST(a_pendulum_on_a_ball_joint_or_a_rope_keeps_its_period)
{
    for (int rope = 0; rope < 2; rope++) {
        start_on_floor(NULL);
        gbx_actor bob = add_body(GBX_SHAPE_SPHERE, GBX_VEC3(0, 3, 0), METRE);
        body_of(bob)->spin_drag = 0;
        tie(bob, rope ? GBX_JOINT_ROPE : GBX_JOINT_BALL, vector(0, rope ? 0 : 2, 0))->other_anchor =
            GBX_VEC3(0, 5, 0);
        gbx_body_set_velocity(bob, GBX_VEC3(0.8, 0, 0));
        int ticks = 0;
        for (int swings = 0; swings < 6; ticks++) {
            bool was_right = place_of(bob).x >= 0;
            run(1);
            swings += was_right != (place_of(bob).x >= 0);
            assert_near(hypot(place_of(bob).x, place_of(bob).y - 5), 2, 0.01);
            assert_true(ticks < 1000);
        }
        assert_within_2_percent(ticks / 180.0, 2 * G_PI * sqrt((rope ? 2 : 2 + 0.1 / 2) / G));
    }
}

TEST(a_rope_goes_slack_and_lets_go)
{
    start_on_floor(NULL);
    gbx_actor hook = gbx_spawn("", GBX_ROOT_3D, GBX_NO_ACTOR);
    gbx_actor load = add_body(GBX_SHAPE_BOX, GBX_VEC3(0, 9, 0), METRE);
    gbx_set_position(hook, GBX_VEC3(0, 10, 0));
    gbx_joint *rope = tie(load, GBX_JOINT_ROPE, GBX_VEC3(0, 0.5, 0));
    rope->other = hook;
    rope->length = GBX_FX(4);
    run(30);
    assert_within_2_percent(9 - place_of(load).y, G / 8);
    run(200);
    assert_near(place_of(load).y, 5.5, 0.01);
    assert_true(gbx_body_is_asleep(load));
    for (int tick = 0; tick < 64; tick++) gbx_move(hook, GBX_VEC3(0, 1.0 / 64, 0)), run(1);
    run(200);
    gbx_vec3 on_load, on_hook;
    assert_true(gbx_joint_ends(load, &on_load, &on_hook));
    assert_near(metres(on_load).y, 7, 0.01);
    gbx_destroy(hook);
    run(200);
    assert_near(place_of(load).y, 0.5, RESTING);
}

TEST(a_door_turns_only_about_its_hinge_and_a_chain_holds)
{
    start_on_floor(NULL);
    gbx_actor door = add_body(GBX_SHAPE_BOX, GBX_VEC3(0.5, 1.2, 0), GBX_VEC3(1, 2, 0.1));
    gbx_actor links[4];
    tie(door, GBX_JOINT_HINGE, GBX_VEC3(-0.5, 0, 0));
    for (int i = 0; i < 4; i++) {
        links[i] = add_body(GBX_SHAPE_BOX, vector(10.5 + i, 6, 0), GBX_VEC3(1, 0.3, 0.3));
        gbx_joint *joint =
            tie(links[i], i % 2 ? GBX_JOINT_HINGE : GBX_JOINT_BALL, GBX_VEC3(-0.5, 0, 0));
        joint->axis = GBX_VEC3(0, 0, 1);
        if (i) joint->other = links[i - 1];
    }
    run(10);
    gbx_body_push_at(door, GBX_VEC3(0, 0, 1), GBX_VEC3(1, 2, 0));
    double widest = 0, lowest = 6;
    for (int tick = 0; tick < 300; tick++) {
        run(1);
        gbx_vec3 a, b;
        assert_near(gbx_point_length(gbx_point_minus(metres(gbx_up(door)), (gbx_point){0, 1, 0})),
                    0, 0.02);
        assert_near(hypot(place_of(door).x, place_of(door).z), 0.5, 0.015);
        assert_near(place_of(door).y, 1.2, 0.01);
        for (int i = 0; i < 4; i++)
            assert_true(gbx_joint_ends(links[i], &a, &b) &&
                        gbx_vec3_distance(a, b) < step_ticks * GBX_FX(0.1));
        widest = MAX(widest, place_of(door).z);
        lowest = MIN(lowest, place_of(links[3]).y);
    }
    assert_true(widest > 0.45 && lowest < 2.8);
}

/* A flap is hinged to a wall by its top edge, and so hangs against it, or else in it. */
TEST(the_ends_of_a_joint_meet_only_while_it_collides)
{
    for (int wall_is_body = 0; wall_is_body < 2; wall_is_body++) {
        start_on_floor(NULL);
        gbx_actor wall = (wall_is_body ? add_body : add_shape)(GBX_SHAPE_BOX, GBX_VEC3(-2, 2, 0),
                                                               GBX_VEC3(4, 4, 4));
        if (wall_is_body) body_of(wall)->mass = GBX_FX(8);
        gbx_actor flap = add_body(GBX_SHAPE_BOX, GBX_VEC3(0.5, 2, 0), METRE);
        body_of(flap)->drag = body_of(flap)->spin_drag = GBX_FX(3);
        gbx_joint *joint = tie(flap, GBX_JOINT_HINGE, GBX_VEC3(-0.5, 0.5, 0));
        joint->axis = GBX_VEC3(0, 0, 1);
        joint->other = wall;
        joint->collide = true;
        run(200);
        assert_near(place_of(flap).x, 0.5, 0.02);
        assert_true(gbx_body_is_asleep(flap));

        joint->collide = false;
        run(400);
        assert_near(place_of(flap).x, 0, 0.05);
        assert_near(place_of(flap).y, 2.5 - sqrt(0.5), 0.02);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_pendulum_on_a_ball_joint_or_a_rope_keeps_its_period),
        cmocka_unit_test(a_rope_goes_slack_and_lets_go),
        cmocka_unit_test(a_door_turns_only_about_its_hinge_and_a_chain_holds),
        cmocka_unit_test(the_ends_of_a_joint_meet_only_while_it_collides),
    };
    return run_in_each_world(tests, G_N_ELEMENTS(tests));
}
