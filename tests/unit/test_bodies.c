/* Rigid bodies against the formulas of mechanics. */
#include "tests/unit/mechanics.h"

TEST(free_fall)
{
    start_on_floor(NULL);
    gbx_actor box = add_body(GBX_SHAPE_BOX, GBX_VEC3(0, 30, 0), METRE);
    for (int ticks = 10; ticks <= 120; ticks += 10) {
        run(10);
        assert_within_2_percent(30 - place_of(box).y, G * pow(ticks / 60.0, 2) / 2);
        assert_within_2_percent(velocity_of(box).y, -G * ticks / 60);
    }
}

TEST(braking_distance)
{
    const double cases[][2] = {{3, 0.5}, {6, 0.3}, {10, 0.7}, {2, 0.1}};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        start_on_floor(NULL);
        double speed = cases[i][0], friction = cases[i][1];
        gbx_actor box = add_body(GBX_SHAPE_BOX, GBX_VEC3(0, 0.25, 0), GBX_VEC3(1, 0.5, 1));
        body_of(box)->friction = fixed(friction);
        run(20);
        gbx_body_set_velocity(box, vector(0.6 * speed, 0, 0.8 * speed));
        run(200);
        double distance = speed * speed / (2 * friction * G);
        assert_within_2_percent(place_of(box).x, 0.6 * distance);
        assert_within_2_percent(place_of(box).z, 0.8 * distance);
        assert_true(gbx_body_is_asleep(box));
    }
}

TEST(bounce_height)
{
    for (int i = 0; i < 12; i++) {
        start_on_floor(NULL);
        double height = uniform(1.5, 6), bounce = uniform(0.6, 1), highest = 0;
        gbx_actor body =
            add_body(i % 2 ? GBX_SHAPE_BOX : GBX_SHAPE_SPHERE, vector(0.3, height + 0.5, 0), METRE);
        body_of(body)->bounce = fixed(bounce);
        while (velocity_of(body).y <= 0) run(1);
        while (velocity_of(body).y > 0) run(1), highest = MAX(highest, place_of(body).y - 0.5);
        assert_within_2_percent(highest, bounce * bounce * height);
    }
}

TEST(momentum_and_restitution)
{
    for (int i = 0; i < 20; i++) {
        start_on_floor(NULL);
        gbx_set_gravity((gbx_vec3){0});
        bool head_on = i < 10;
        double mass = uniform(0.5, 20), bounce = uniform(0, 1), speed = uniform(3, 30);
        uint8_t shape = i % 2 ? GBX_SHAPE_BOX : GBX_SHAPE_SPHERE;
        gbx_actor a = add_body(shape, GBX_VEC3(-2, 20, 0), METRE);
        gbx_actor b = add_body(shape, vector(0, 20, head_on ? 0 : 0.4), METRE);
        if (!head_on) gbx_set_rotation(b, gbx_point_to_fixed(random_point(180)));
        body_of(b)->mass = fixed(mass);
        body_of(b)->bounce = fixed(bounce);
        gbx_body_push(a, vector(speed, 0, 0));
        run(30);
        gbx_point momentum = gbx_point_plus(velocity_of(a), gbx_point_times(velocity_of(b), mass));
        assert_true(velocity_of(b).x > 0.05);
        assert_near(gbx_point_length(gbx_point_minus(momentum, (gbx_point){speed, 0, 0})), 0,
                    speed / 50);
        if (head_on) assert_near(velocity_of(b).x - velocity_of(a).x, bounce * speed, speed / 50);
    }
}

TEST(an_impulse_at_a_point_spins_by_the_inertia)
{
    start_on_floor(NULL);
    gbx_actor plank = add_body(GBX_SHAPE_BOX, GBX_VEC3(0, 20, 0), GBX_VEC3(2, 0.5, 1));
    gbx_actor locked = add_body(GBX_SHAPE_BOX, GBX_VEC3(5, 20, 0), METRE);
    body_of(plank)->mass = GBX_FX(3);
    body_of(plank)->spin_drag = 0;
    body_of(locked)->lock_rotation = true;
    gbx_set_rotation(plank, GBX_VEC3(0, 90, 0));
    gbx_body_push_at(plank, GBX_VEC3(0, 1, 0), GBX_VEC3(0, 20, 1));
    gbx_body_push_at(locked, GBX_VEC3(0, 1, 0), GBX_VEC3(5, 20, 0.5));
    double degrees = 1 / (3 * (4 + 0.25) / 12) * 180 / G_PI;
    assert_within_2_percent(metres(gbx_body_spin(plank)).x, -degrees);
    assert_within_2_percent(velocity_of(plank).y, 1.0 / 3);
    run(60);
    assert_within_2_percent(acos(metres(gbx_up(plank)).y) * 180 / G_PI, degrees);
    assert_true(gbx_is_zero(gbx_rotation(locked)));
}

TEST(a_slope_holds_a_box_by_friction_and_rolls_a_ball)
{
    start_on_floor(NULL);
    const double slope = 20 * G_PI / 180;
    gbx_set_gravity(vector(G * sin(slope), -G * cos(slope), 0));
    gbx_actor held = add_body(GBX_SHAPE_BOX, GBX_VEC3(0, 0.502, 0), METRE);
    gbx_actor sliding = add_body(GBX_SHAPE_BOX, GBX_VEC3(0, 0.502, 3), METRE);
    gbx_actor ball = add_body(GBX_SHAPE_SPHERE, GBX_VEC3(0, 0.502, 6.3), METRE);
    body_of(sliding)->friction = GBX_FX(0.2);
    body_of(ball)->spin_drag = body_of(ball)->rolling_friction = 0;
    run(180);
    assert_near(place_of(held).x, 0, 0.005);
    assert_within_2_percent(place_of(sliding).x, G * (sin(slope) - 0.2 * cos(slope)) * 9 / 2);
    assert_within_2_percent(place_of(ball).x, G * sin(slope) * 5 / 7 * 9 / 2);
    assert_near(place_of(ball).y, 0.5, RESTING);
}

TEST(rolling_friction_holds_a_ball_on_a_gentle_slope)
{
    start_on_floor(NULL);
    const double slope = 5 * G_PI / 180;
    gbx_set_gravity(vector(G * sin(slope), -G * cos(slope), 0));
    gbx_actor held = add_body(GBX_SHAPE_SPHERE, GBX_VEC3(0, 0.5, 0.3), METRE);
    gbx_actor rolling = add_body(GBX_SHAPE_SPHERE, GBX_VEC3(0, 0.5, 3.3), METRE);
    body_of(held)->rolling_friction = GBX_FX(0.1);
    body_of(held)->can_sleep = false;
    body_of(rolling)->rolling_friction = GBX_FX(0.05);
    body_of(rolling)->spin_drag = 0;
    run(60);
    const double settled = place_of(held).x;
    run(240);
    assert_near(place_of(held).x, settled, 0.001);
    assert_within_2_percent(velocity_of(rolling).x, G * (sin(slope) - 0.05) * 5 / 7 * 5);
}

TEST(a_body_starts_with_its_velocity_and_spin_and_drag_slows_it)
{
    start_on_floor(NULL);
    gbx_actor box = add_body(GBX_SHAPE_BOX, GBX_VEC3(0, 30, 0), METRE);
    body_of(box)->start_velocity = GBX_VEC3(10, 0, 0);
    body_of(box)->start_spin = GBX_VEC3(0, 90, 0);
    body_of(box)->drag = GBX_FX(0.5);
    body_of(box)->spin_drag = 0;
    run(60);
    assert_within_2_percent(velocity_of(box).x, 10 * exp(-0.5));
    assert_within_2_percent(metres(gbx_body_spin(box)).y, 90.0);
    gbx_body_set_spin(box, GBX_VEC3(45, 0, 0));
    run(10);
    assert_within_2_percent(metres(gbx_body_spin(box)).x, 45.0);
}

TEST(a_collider_that_code_moves_carries_and_pushes)
{
    start_on_floor(NULL);
    gbx_actor lift = add_shape(GBX_SHAPE_BOX, GBX_VEC3(0, 1, 0), GBX_VEC3(4, 0.2, 4));
    gbx_actor rider = add_body(GBX_SHAPE_BOX, GBX_VEC3(0, 1.6, 0), METRE);
    gbx_actor ram = add_shape(GBX_SHAPE_BOX, GBX_VEC3(0, 0.6, 10), METRE);
    gbx_actor pushed = add_body(GBX_SHAPE_BOX, GBX_VEC3(2, 0.5, 10), METRE);
    run(120);
    assert_true(gbx_body_is_asleep(rider) && gbx_body_is_asleep(pushed));
    for (int tick = 0; tick < 240; tick++) {
        gbx_move(lift, GBX_VEC3(1.0 / 64, 1.0 / 128, 0));
        gbx_move(ram, GBX_VEC3(1.0 / 64, 0, 0));
        run(1);
    }
    assert_near(place_of(rider).y, place_of(lift).y + 0.6, 0.01);
    assert_near(place_of(rider).x, place_of(lift).x, 0.12);
    assert_near(place_of(pushed).x, place_of(ram).x + 1, 0.02);
    run(120);
    assert_true(gbx_body_is_asleep(rider));
}

TEST(code_can_move_a_body_between_ticks_of_one_frame)
{
    start_on_floor(NULL);
    gbx_actor plank = add_body(GBX_SHAPE_BOX, GBX_VEC3(0, 9, 0), GBX_VEC3(2, 0.2, 1));
    run(2);
    for (int tick = 0; tick < 2; tick++) gbx_world_tick();
    gbx_set_position(plank, GBX_VEC3(5, 9, 0));
    run(2);
    assert_near(place_of(plank).x, 5, 0);
}

TEST(a_blast_falls_off_with_distance)
{
    start_on_floor(NULL);
    gbx_actor near = add_body(GBX_SHAPE_BOX, GBX_VEC3(2, 0.5, 0), METRE);
    gbx_actor far = add_body(GBX_SHAPE_BOX, GBX_VEC3(0, 0.5, -6), METRE);
    gbx_actor beyond = add_body(GBX_SHAPE_BOX, GBX_VEC3(9, 0.5, 0), METRE);
    body_of(far)->mass = GBX_FX(2);
    run(60);
    assert_int_equal(gbx_blast(GBX_VEC3(0, 0.5, 0), GBX_FX(8), GBX_FX(10), GBX_ALL_LAYERS), 2);
    assert_within_2_percent(velocity_of(near).x, 7.5);
    assert_within_2_percent(velocity_of(far).z, -1.25);
    assert_true(gbx_body_is_asleep(beyond) && !gbx_body_is_asleep(far));
}

TEST(impacts_follow_the_impulse_and_are_silent_at_rest)
{
    double last_loudness = 0;
    for (int height = 1; height <= 4; height++) {
        gbx_actor floor = start_on_floor(NULL);
        gbx_actor box = add_body(GBX_SHAPE_BOX, vector(0, height + 0.5, 0), METRE);
        gbx_actor mute = add_body(GBX_SHAPE_BOX, GBX_VEC3(3, 2, 0), METRE);
        body_of(box)->material = GBX_MATERIAL_WOOD;
        body_of(box)->mass = GBX_FX(2);
        body_of(box)->can_sleep = false;
        Ear *ear = gbx_add(box, Ear), *of_floor = gbx_add(floor, Ear),
            *of_mute = gbx_add(mute, Ear);
        uint32_t listed = 0;
        for (uint32_t tick = 0, count; tick < 300; tick++, listed += count)
            run(1), gbx_impacts(&count);
        assert_true(ear->impacts == 1 && listed == 1 && ear->contacts == 1);
        assert_true(of_mute->impacts == 0 && of_mute->contacts == 1 && of_floor->contacts == 2);
        assert_near(ear->impact.impulse / 4096.0, 2 * sqrt(2 * G * height),
                    2 * G * step_ticks / 60);
        assert_true(ear->impact.material == GBX_MATERIAL_WOOD && ear->impact.normal.y == GBX_ONE);
        assert_true(of_floor->impact.other_material == GBX_MATERIAL_WOOD);
        assert_true(ear->impact.loudness > last_loudness);
        last_loudness = ear->impact.loudness;
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(free_fall),
        cmocka_unit_test(braking_distance),
        cmocka_unit_test(bounce_height),
        cmocka_unit_test(momentum_and_restitution),
        cmocka_unit_test(an_impulse_at_a_point_spins_by_the_inertia),
        cmocka_unit_test(a_slope_holds_a_box_by_friction_and_rolls_a_ball),
        cmocka_unit_test(rolling_friction_holds_a_ball_on_a_gentle_slope),
        cmocka_unit_test(a_body_starts_with_its_velocity_and_spin_and_drag_slows_it),
        cmocka_unit_test(a_collider_that_code_moves_carries_and_pushes),
        cmocka_unit_test(code_can_move_a_body_between_ticks_of_one_frame),
        cmocka_unit_test(a_blast_falls_off_with_distance),
        cmocka_unit_test(impacts_follow_the_impulse_and_are_silent_at_rest),
    };
    return run_in_each_world(tests, G_N_ELEMENTS(tests));
}
