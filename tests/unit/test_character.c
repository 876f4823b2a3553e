/* The character, on triangles and on box colliders, and the camera that follows it. */
#include "tests/unit/physical.h"

static const double CLOSE = 0.004;
static bool on_triangles;
static int rounds = 4;

static GArray *level;
static struct {
    gbx_point low, size;
    double tilt;
} blocks[40];
static size_t block_count;

static gbx_actor hero;
static gbx_character *character;

/* It tilts up towards +z, about its middle. */
static void block(gbx_point low, gbx_point size, double degrees)
{
    blocks[block_count].low = low;
    blocks[block_count].size = size;
    blocks[block_count++].tilt = degrees;
}

static gbx_point middle_of(size_t i)
{
    return gbx_point_plus(blocks[i].low, gbx_point_times(blocks[i].size, 0.5));
}

static gbx_point tilted(gbx_point point, gbx_point about, double degrees)
{
    double sine = sin(degrees * G_PI / 180), cosine = cos(degrees * G_PI / 180);
    gbx_point arm = gbx_point_minus(point, about);
    return gbx_point_plus(
        about, (gbx_point){arm.x, arm.y * cosine + arm.z * sine, arm.z * cosine - arm.y * sine});
}

static void plan_floor(void)
{
    block_count = 0;
    block((gbx_point){-20, -1, -20}, (gbx_point){40, 1, 40}, 0);
}

static void start_at(gbx_vec3 position)
{
    if (level) g_array_unref(level);
    level = triangles_new();
    for (size_t i = 0; on_triangles && i < block_count; i++) {
        add_block(level, blocks[i].low, blocks[i].size);
        for (guint corner = 3 * (level->len - 12); corner < 3 * level->len; corner++) {
            gbx_point *at =
                &g_array_index(level, gbx_bare_triangle, corner / 3).corners[corner % 3];
            *at = tilted(*at, middle_of(i), blocks[i].tilt);
        }
    }
    start_world((sandbox){level});
    for (size_t i = 0; !on_triangles && i < block_count; i++)
        gbx_set_rotation(add_shape(GBX_SHAPE_BOX, gbx_point_to_fixed(middle_of(i)),
                                   gbx_point_to_fixed(blocks[i].size)),
                         vector(-blocks[i].tilt, 0, 0));
    hero = gbx_spawn("Hero", GBX_ROOT_3D, GBX_NO_ACTOR);
    gbx_set_position(hero, position);
    character = gbx_add(hero, gbx_character);
    run(5);
}

static void walk(double x, double z, int ticks)
{
    character->walk = vector(x, 0, z);
    run(ticks);
}

#define assert_at(at_x, at_y, at_z, tolerance)      \
    assert_near(place_of(hero).x, at_x, tolerance); \
    assert_near(place_of(hero).y, at_y, CLOSE);     \
    assert_near(place_of(hero).z, at_z, tolerance)

TEST(it_slides_along_a_wall_into_a_corner)
{
    plan_floor();
    block((gbx_point){2, 0, -10}, (gbx_point){0.01, 3, 20}, 0);
    block((gbx_point){-10, 0, 9}, (gbx_point){20, 3, 1}, 0);
    start_at((gbx_vec3){0});
    walk(3, 3, 120);
    assert_at(1.7, 0, 6, 0.01);
    walk(90, 90, 20);
    assert_at(1.7, 0, 8.7, CLOSE);
    walk(-3, 0, 60);
    assert_at(-1.3, 0, 8.7, 0.01);
}

TEST(it_climbs_steps_up_to_its_limit)
{
    const double cases[][3] = {{0.3, 0.29, true},
                               {0.3, 0.32, false},
                               {0.6, 0.58, true},
                               {0.6, 0.62, false},
                               {0.1, 0.15, false}};
    for (size_t i = 0; i < 3 * G_N_ELEMENTS(cases); i++) {
        double rise = cases[i / 3][1], speed = (const double[]){0.5, 3, 12}[i % 3];
        plan_floor();
        for (int step = 0; step < 4; step++)
            block((gbx_point){-2, step * rise, 1 + 0.4 * step}, (gbx_point){4, rise, 8}, 0);
        start_at((gbx_vec3){0});
        character->step_height = fixed(cases[i / 3][0]);
        walk(0, speed, (int)(240 / speed));
        assert_near(place_of(hero).y, cases[i / 3][2] ? 4 * rise : 0, CLOSE);
        if (cases[i / 3][2]) assert_near(place_of(hero).z, 4, 0.05);
        character->walk.z = -character->walk.z;
        for (int tick = 0; tick < 240 / speed; tick++) {
            run(1);
            assert_true(character->grounded);
        }
        assert_near(place_of(hero).y, 0, CLOSE);
    }
}

TEST(it_climbs_slopes_up_to_its_limit_and_sticks_on_the_way_down)
{
    for (int degrees = 10; degrees <= 70; degrees += 5) {
        plan_floor();
        block((gbx_point){-2, -0.01, -10}, (gbx_point){4, 0.02, 24}, degrees);
        start_at((gbx_vec3){0});
        walk(0, 3, 120);
        double slope = degrees * G_PI / 180;
        if (degrees > 50) {
            for (int tick = 0; tick < 300; tick++) gbx_character_jump(hero), run(1);
            walk(0, 3, 90);
            assert_near(place_of(hero).y, 0, CLOSE);
            continue;
        }
        double height = 4 * tan(slope) + 0.31 / cos(slope) - 0.3;
        assert_near(place_of(hero).y, height, 0.01);
        assert_near(metres(character->ground_normal).y, cos(slope), 0.002);
        gbx_vec3 before = gbx_position(hero);
        walk(0, 0, 60);
        assert_near(gbx_vec3_distance(before, gbx_position(hero)), 0, 0);
        character->walk.z = GBX_FX(-8);
        for (int tick = 0; tick < 45; tick++) {
            run(1);
            assert_true(character->grounded);
        }
    }
}

TEST(it_jumps_as_high_as_it_is_told_and_bumps_its_head)
{
    plan_floor();
    block((gbx_point){3, 2.2, -2}, (gbx_point){4, 0.1, 4}, 0);
    start_at(GBX_VEC3(0, 15, 0));
    assert_false(gbx_character_jump(hero));
    run(55);
    assert_near(place_of(hero).y, 15 - 4.9, 0.05);
    run(60);
    for (int under = 0; under < 2; under++) {
        double highest = 0;
        assert_true(gbx_character_jump(hero));
        do run(1), highest = MAX(highest, place_of(hero).y);
        while (!character->grounded);
        assert_near(highest, under ? 0.4 : 1, 0.01);
        walk(5, 0, 60);
        walk(0, 0, 1);
    }
}

TEST(it_rides_a_platform_that_moves_and_turns)
{
    plan_floor();
    start_at(GBX_VEC3(2, 5.1, 0));
    gbx_actor platform = add_shape(GBX_SHAPE_BOX, GBX_VEC3(0, 4.5, 0), GBX_VEC3(6, 1, 6));
    run(20);
    assert_true(gbx_same_actor(character->ground, platform));
    for (int tick = 0; tick < 180; tick++) {
        gbx_move(platform, vector(1.0 / 32, tick < 60 ? 0.25 : -0.125, 0));
        gbx_rotate(platform, GBX_VEC3(0, 0.5, 0));
        run(1);
        assert_true(character->grounded);
    }
    assert_at(180.0 / 32, 5, -2, 0.02);
    assert_near(metres(gbx_rotation(hero)).y, 90, 0.5);
    gbx_character_jump(hero);
    gbx_destroy(platform);
    run(120);
    assert_near(place_of(hero).y, 0, CLOSE);
}

TEST(a_moving_wall_pushes_it_but_never_through_the_level)
{
    plan_floor();
    block((gbx_point){3, 0, -10}, (gbx_point){0.3, 3, 20}, 0);
    start_at((gbx_vec3){0});
    gbx_actor ram = add_shape(GBX_SHAPE_BOX, GBX_VEC3(-3, 1.5, 0), GBX_VEC3(4, 3, 4));
    for (int tick = 1; tick <= (on_triangles ? 120 : 64); tick++) {
        gbx_move(ram, GBX_VEC3(0.05, 0, 0));
        run(1);
        if (tick == 60) assert_near(place_of(hero).x, 2.3, 0.01);
        assert_true(place_of(hero).x < 2.7 + CLOSE);
    }
}

TEST(it_pushes_a_light_body_and_not_a_heavy_one)
{
    for (int heavy = 0; heavy < 2; heavy++) {
        plan_floor();
        start_at((gbx_vec3){0});
        gbx_actor crate = add_body(GBX_SHAPE_BOX, GBX_VEC3(1.8, 0.5, 0), METRE);
        gbx_get(crate, gbx_body)->mass = heavy ? GBX_FX(500) : GBX_FX(10);
        run(60);
        walk(2, 0, 120);
        assert_near(place_of(crate).x, heavy ? 1.8 : 4.7, heavy ? 0.02 : 0.2);
        assert_near(place_of(hero).x, place_of(crate).x - 0.8, 0.05);
        assert_true(
            gbx_raycast(GBX_VEC3(-5, 1, 0), GBX_VEC3(20, 1, 0), GBX_ALL_LAYERS, &(gbx_hit){0}));
    }
}

TEST(it_can_jump_out_from_between_steep_slopes)
{
    plan_floor();
    block((gbx_point){-5, 2, -3}, (gbx_point){10, 0.1, 6}, 60);
    block((gbx_point){-5, 2, -3}, (gbx_point){10, 0.1, 6}, -60);
    start_at(GBX_VEC3(0, 5, 0.1));
    run(120);
    assert_true(character->grounded);
    walk(2, 0, 60);
    assert_near(place_of(hero).x, 2, 0.1);
    assert_true(gbx_character_jump(hero));
}

/* The least distance from its middle line to any block. */
static double clearance(void)
{
    double least = INFINITY;
    for (size_t i = 0; i < block_count; i++) {
        for (int sample = 0; sample <= 24; sample++) {
            gbx_point at = gbx_point_plus(place_of(hero), (gbx_point){0, 0.3 + 0.05 * sample, 0});
            at = gbx_point_minus(tilted(at, middle_of(i), -blocks[i].tilt), middle_of(i));
            gbx_point half = gbx_point_times(blocks[i].size, 0.5);
            least = MIN(least, gbx_point_length((gbx_point){MAX(fabs(at.x) - half.x, 0),
                                                            MAX(fabs(at.y) - half.y, 0),
                                                            MAX(fabs(at.z) - half.z, 0)}));
        }
    }
    return least;
}

static void plan_junkyard(void)
{
    plan_floor();
    for (int side = -1; side <= 1; side += 2) {
        block((gbx_point){6 * side, 0, -7}, (gbx_point){0.05, 40, 14}, 0);
        block((gbx_point){-7, 0, 6 * side}, (gbx_point){14, 40, 0.05}, 0);
    }
    while (block_count < 22) {
        gbx_point low = random_point(5.5), size = random_point(1.5);
        double tilt = random_bits() % 3 ? uniform(-90, 90) : 0;
        block((gbx_point){low.x - 1, fabs(low.y) / 3 - 0.5, low.z - 1},
              (gbx_point){size.x + 1.55, fabs(size.y) / 2 + 0.02, size.z + 1.55}, tilt);
    }
}

TEST(random_input_never_takes_it_into_a_junkyard_of_slabs)
{
    for (int round = 0; round < rounds; round++) {
        plan_junkyard();
        start_at(GBX_VEC3(0, 6, 0));
        double travelled = 0;
        for (int tick = 0; tick < 2500; tick++) {
            gbx_point before = place_of(hero);
            if (tick % 25 == 0)
                character->walk = gbx_point_to_fixed(random_point(tick % 200 ? 5 : 30));
            if (random_bits() % 40 == 0) gbx_character_jump(hero);
            run(1);
            assert_true(clearance() > 0.3 - CLOSE);
            assert_true(fabs(place_of(hero).x) < 6 && fabs(place_of(hero).z) < 6 &&
                        place_of(hero).y > -CLOSE);
            travelled += gbx_point_length(gbx_point_minus(place_of(hero), before));
        }
        assert_true(travelled > 40);
    }
}

static gbx_follow_camera *add_camera(gbx_actor *camera)
{
    *camera = gbx_spawn("Camera", GBX_ROOT_3D, GBX_NO_ACTOR);
    gbx_follow_camera *rig = gbx_add(*camera, gbx_follow_camera);
    rig->target = hero;
    rig->pitch = 0;
    return rig;
}

TEST(the_camera_has_a_dead_zone_lead_and_smoothing)
{
    plan_floor();
    start_at((gbx_vec3){0});
    gbx_actor camera;
    gbx_follow_camera *rig = add_camera(&camera);
    rig->dead_zone = GBX_VEC3(1, 2, 0);
    rig->smoothing = GBX_FX(0.25);
    walk(0, 0, 1);
    gbx_character_jump(hero);
    walk(1, 0, 58);
    assert_near(gbx_vec3_distance(gbx_position(camera), GBX_VEC3(0, 1.2, -5)), 0, 2);

    /* At a steady speed it lags by the speed times the smoothing. */
    walk(2, 0, 120);
    assert_near(place_of(hero).x - place_of(camera).x, 1 + 2 * 0.25, 0.03);
    rig->lead = GBX_FX(1.5);
    walk(2, 0, 120);
    assert_near(place_of(hero).x - place_of(camera).x, 1 + 2 * 0.25 - 3, 0.04);

    rig->dead_zone = (gbx_vec3){0};
    rig->heading = GBX_FX(90);
    rig->pitch = GBX_FX(30);
    walk(0, 0, 200);
    assert_near(place_of(camera).x, place_of(hero).x - 5 * sqrt(0.75), 0.01);
    assert_near(place_of(camera).y, 1.2 + 2.5, 0.01);
    assert_near(gbx_follow_camera_way(camera, GBX_ONE, 0, GBX_FX(2)).z, 2 * gbx_right(camera).z, 4);
    rig->swing = character->turn_speed = GBX_FX(180);
    walk(0, -1, 120);
    assert_near(fabs(rig->heading / 4096.0), 180, 0.1);
}

TEST(the_camera_keeps_out_of_walls)
{
    plan_floor();
    block((gbx_point){-3, 0, -2.1}, (gbx_point){6, 4, 0.1}, 0);
    start_at((gbx_vec3){0});
    gbx_actor camera;
    gbx_follow_camera *rig = add_camera(&camera);
    run(1);
    assert_near(place_of(camera).z, -1.8, CLOSE);
    for (int tick = 0; tick < 360; tick++) {
        rig->heading += GBX_ONE;
        rig->pitch = fixed(40 * sin(tick / 20.0));
        run(1);
        assert_int_equal(
            gbx_overlap_sphere(gbx_position(camera), GBX_FX(0.19), GBX_ALL_LAYERS, NULL, 0), 0);
    }
    rig->pitch = 0;
    walk(5, 0, 150);
    assert_near(place_of(camera).z, -5, 0.01);
}

static gbx_vec3 fall_through_a_hit_stop(uint32_t ticks)
{
    plan_floor();
    start_at(GBX_VEC3(0, 30, 0));
    gbx_actor box = add_body(GBX_SHAPE_BOX, GBX_VEC3(3, 30, 0), METRE);
    run(10);
    gbx_vec3 before = gbx_position(box), hero_before = gbx_position(hero), last_offset = {0};
    gbx_hit_stop(ticks);
    gbx_shake(GBX_FX(0.5), GBX_FX(0.25));
    for (uint32_t tick = 0; tick < ticks; tick++) {
        run(1);
        gbx_vec3 offset = gbx_shake_offset();
        assert_true(gbx_position(box).y == before.y && gbx_position(hero).y == hero_before.y);
        assert_true(offset.x != last_offset.x &&
                    gbx_largest_part(offset) <= fixed(0.5 * (1 - tick / 15.0)));
        last_offset = offset;
    }
    run(1);
    assert_true(gbx_position(box).y < before.y && gbx_position(hero).y < hero_before.y);
    run(20);
    assert_true(gbx_is_zero(gbx_shake_offset()));
    return (gbx_vec3){gbx_position(box).y, gbx_position(hero).y, (int32_t)gbx_random_state()};
}

TEST(a_hit_stop_freezes_exactly_its_ticks_while_the_shake_goes_on)
{
    gbx_vec3 without = fall_through_a_hit_stop(0), with = fall_through_a_hit_stop(7);
    assert_memory_equal(&without, &with, sizeof with);
}

int main(int count, char **arguments)
{
    if (count > 1 && g_str_equal(arguments[1], "--long")) rounds = 100;
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_slides_along_a_wall_into_a_corner),
        cmocka_unit_test(it_climbs_steps_up_to_its_limit),
        cmocka_unit_test(it_climbs_slopes_up_to_its_limit_and_sticks_on_the_way_down),
        cmocka_unit_test(it_jumps_as_high_as_it_is_told_and_bumps_its_head),
        cmocka_unit_test(it_rides_a_platform_that_moves_and_turns),
        cmocka_unit_test(a_moving_wall_pushes_it_but_never_through_the_level),
        cmocka_unit_test(it_pushes_a_light_body_and_not_a_heavy_one),
        cmocka_unit_test(it_can_jump_out_from_between_steep_slopes),
        cmocka_unit_test(random_input_never_takes_it_into_a_junkyard_of_slabs),
        cmocka_unit_test(the_camera_has_a_dead_zone_lead_and_smoothing),
        cmocka_unit_test(the_camera_keeps_out_of_walls),
        cmocka_unit_test(a_hit_stop_freezes_exactly_its_ticks_while_the_shake_goes_on),
    };
    int failed = 0;
    for (int variant = 0; variant < 2; variant++) {
        on_triangles = variant;
        print_message("On %s\n", on_triangles ? "triangles" : "boxes");
        failed += cmocka_run_group_tests(tests, NULL, NULL);
    }
    return failed;
}
