/* Rigid bodies against the formulas of mechanics. */
#include "runtime/physics/rigid.h"
#include "tests/unit/mechanics.h"

static int rounds = 1;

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
        gbx_point momentum = plus(velocity_of(a), gbx_point_times(velocity_of(b), mass));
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
    for (int i = 0; i < 5; i++) {
        boxes[i] = add_body(GBX_SHAPE_BOX, vector(0, 0.5 + 1.005 * i, 0), METRE);
        body_of(boxes[i])->start_asleep = true;
    }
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

TEST(fast_bodies_do_not_tunnel)
{
    for (int i = 0; i < 60 * rounds; i++) {
        g_autoptr(GArray) sheet = triangles_new();
        add_quad(sheet, (gbx_point){0, -50, -50}, (gbx_point){0, 100, 0}, (gbx_point){0, 0, 100});
        gbx_physics_settings settings = {.step_ticks = step_ticks, .iterations = 4};
        start_world((sandbox){on_triangles ? sheet : NULL, NULL, settings});
        if (!on_triangles) add_shape(GBX_SHAPE_BOX, (gbx_vec3){0}, GBX_VEC3(0.02, 100, 100));
        double side = i % 2 ? 1 : -1, size = uniform(0.1, 0.6), speed = uniform(20, 115);
        uint8_t shape = i % 4 < 2 ? GBX_SHAPE_BOX : GBX_SHAPE_SPHERE;
        gbx_actor shot =
            add_body(shape, vector(side * uniform(3, 9), 3, 0), vector(size, size, size));
        /* This one is at rest until it is struck, just in front of the wall. */
        gbx_actor struck =
            i % 3 ? shot : add_body(shape, vector(side * 0.8, 3, 0), vector(size, size, size));
        gbx_set_rotation(shot, gbx_point_to_fixed(random_point(180)));
        body_of(shot)->mass = GBX_FX(5);
        gbx_body_set_velocity(shot, vector(-side * speed, 0, i % 3 ? uniform(-20, 20) : 0));
        for (int tick = 0; tick < 20; tick++) {
            run(1);
            assert_true(side * place_of(shot).x > 0 && side * place_of(struck).x > 0);
        }
    }
}

TEST(a_fast_body_passes_close_by_untouched)
{
    start_on_floor(NULL);
    gbx_set_gravity((gbx_vec3){0});
    add_shape(GBX_SHAPE_BOX, GBX_VEC3(0, 5, 0), METRE);
    gbx_actor shot = add_body(GBX_SHAPE_SPHERE, GBX_VEC3(-5.3, 5, 0.8), GBX_VEC3(0.4, 0.4, 0.4));
    gbx_body_set_velocity(shot, GBX_VEC3(60, 0, 0));
    run(20);
    assert_near(velocity_of(shot).x, 60, 0.01);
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
            gbx_point at = plus(random_point(0.2),
                                (gbx_point){1.8 * (i & 3), 1 + 1.8 * (i >> 4), 1.8 * (i >> 2 & 3)});
            gbx_point size = plus(random_point(0.3), (gbx_point){0.7, 0.7, 0.7});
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

static gbx_point on_hills(double x, double z)
{
    return (gbx_point){x, 0.8 * sin(x / 3.1) * cos(z / 2.3) + 0.15 * sin(1.7 * x + z), z};
}

static GArray *walled_hills(void)
{
    GArray *level = triangles_new();
    for (int x = -14; x < 14; x++)
        for (int z = -14; z < 14; z++) {
            add_triangle(level, on_hills(x, z), on_hills(x, z + 1), on_hills(x + 1, z + 1));
            add_triangle(level, on_hills(x, z), on_hills(x + 1, z + 1), on_hills(x + 1, z));
        }
    for (int side = -11; side <= 11; side += 22) {
        add_block(level, (gbx_point){side, -3, -12}, (gbx_point){0.1, 40, 24});
        add_block(level, (gbx_point){-12, -3, side}, (gbx_point){24, 40, 0.1});
    }
    return level;
}

static double height_over_hills(gbx_point point)
{
    double x = floor(point.x), z = floor(point.z), u = point.x - x, v = point.z - z;
    double side = (u > v ? on_hills(x + 1, z) : on_hills(x, z + 1)).y;
    return point.y - (on_hills(x, z).y * (1 - fmax(u, v)) + side * fabs(u - v) +
                      on_hills(x + 1, z + 1).y * fmin(u, v));
}

/* Measured in floating point, along the lines between the hull's own points. A shrunk copy would
 * not do: it sticks out of a hull that is far from symmetric. */
static double clearance_over_hills(gbx_actor body, const gbx_point *points, size_t count)
{
    double least = INFINITY;
    for (size_t pair = 0; pair < count * count; pair++) {
        gbx_point a = metres(gbx_to_world(body, gbx_point_to_fixed(points[pair / count])));
        gbx_point b = metres(gbx_to_world(body, gbx_point_to_fixed(points[pair % count])));
        for (int step = 0; step <= 16; step++) {
            double t = step / 32.0;
            gbx_point at = {a.x + t * (b.x - a.x), a.y + t * (b.y - a.y), a.z + t * (b.z - a.z)};
            least = fmin(least, height_over_hills(at));
        }
    }
    return least;
}

TEST(irregular_hulls_end_on_rough_ground_and_not_in_it)
{
    for (int round = 0; round < rounds; round++) {
        g_autoptr(GArray) level = walled_hills(), hull = triangles_new();
        gbx_point points[12];
        for (size_t i = 0; i < G_N_ELEMENTS(points); i++) {
            points[i] = random_point(0.5);
            add_triangle(hull, points[i], points[i], points[i]);
        }
        start_world((sandbox){
            level, (GArray *[]){hull, NULL}, {GBX_VEC3(0, -9.8, 0), step_ticks, 4, true}});
        gbx_actor bodies[16];
        for (int i = 0; i < 16; i++) {
            bodies[i] = add_body(GBX_SHAPE_HULL, vector(4 * (i & 3) - 6, 4, 4 * (i >> 2) - 6),
                                 vector(uniform(0.3, 1.8), uniform(0.3, 1.2), uniform(0.3, 1.2)));
            gbx_get(bodies[i], gbx_collider)->model.id = 1;
            gbx_set_rotation(bodies[i], gbx_point_to_fixed(random_point(180)));
            gbx_body_set_velocity(bodies[i], gbx_point_to_fixed(random_point(5)));
        }
        run(600);
        int touching = 0;
        for (int i = 0; i < 16; i++) {
            double clearance = clearance_over_hills(bodies[i], points, G_N_ELEMENTS(points));
            assert_true(clearance > -0.02);
            touching += clearance < 0.02;
        }
        assert_true(touching >= 14); /* one may land on another */
    }
}

TEST(a_plank_lies_on_the_crest_of_a_smooth_hill)
{
    for (int radius = 20; radius <= 80; radius *= 2) {
        g_autoptr(GArray) level = triangles_new();
        for (int x = -5; x < 5; x++)
            add_quad(level, (gbx_point){x, -x * x / (2.0 * radius), -2}, (gbx_point){0, 0, 4},
                     (gbx_point){1, -(x + 0.5) / radius, 0});
        start_world((sandbox){level, NULL, {GBX_VEC3(0, -9.8, 0), step_ticks, 4, true}});
        gbx_actor plank = add_body(GBX_SHAPE_BOX, GBX_VEC3(0, 1, 0), GBX_VEC3(6, 0.2, 1));
        run(400);
        assert_near(place_of(plank).y, 0.1, 0.02);
    }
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

TEST(a_box_rests_across_a_beam_and_tips_off_a_ledge)
{
    g_autoptr(GArray) level = tiles(40, 1);
    add_block(level, (gbx_point){-0.1, 0, -2}, (gbx_point){0.2, 1, 4});
    add_block(level, (gbx_point){5, 0, -2}, (gbx_point){4, 2, 4});
    add_block(level, (gbx_point){9, 0, -2}, (gbx_point){4, 2, 4});
    start_world((sandbox){level, NULL, {GBX_VEC3(0, -9.8, 0), step_ticks, 4, true}});
    gbx_actor across = add_body(GBX_SHAPE_BOX, GBX_VEC3(0, 1.5, 0), GBX_VEC3(2, 0.4, 1));
    gbx_actor tipping = add_body(GBX_SHAPE_BOX, GBX_VEC3(4.9, 2.5, 0), METRE);
    gbx_actor sliding = add_body(GBX_SHAPE_BOX, GBX_VEC3(7, 2.5, 1.3), METRE);
    run(20);
    gbx_body_set_velocity(sliding, GBX_VEC3(7, 0, 0));
    run(300);
    assert_near(place_of(across).y, 1.2, RESTING);
    assert_near(place_of(tipping).y, 0.5, RESTING);
    assert_within_2_percent(place_of(sliding).x - 7, 49 / G);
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

int main(int count, char **arguments)
{
    if (count > 1 && g_str_equal(arguments[1], "--long")) rounds = 10;
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(free_fall),
        cmocka_unit_test(braking_distance),
        cmocka_unit_test(bounce_height),
        cmocka_unit_test(momentum_and_restitution),
        cmocka_unit_test(an_impulse_at_a_point_spins_by_the_inertia),
        cmocka_unit_test(a_slope_holds_a_box_by_friction_and_rolls_a_ball),
        cmocka_unit_test(a_stack_of_five_stands_asleep_after_a_minute),
        cmocka_unit_test(a_stack_that_starts_asleep_stays_as_placed_until_it_is_pushed),
        cmocka_unit_test(a_stack_that_never_sleeps_stands_too),
        cmocka_unit_test(contacts_carry_the_weight_and_destroying_wakes_what_it_held_up),
        cmocka_unit_test(a_light_box_bears_a_heavy_one_at_any_size),
        cmocka_unit_test(a_weight_tips_a_plank_that_overhangs),
        cmocka_unit_test(fast_bodies_do_not_tunnel),
        cmocka_unit_test(a_fast_body_passes_close_by_untouched),
        cmocka_unit_test(sixty_four_mixed_bodies_come_to_rest_apart),
        cmocka_unit_test(irregular_hulls_end_on_rough_ground_and_not_in_it),
        cmocka_unit_test(a_plank_lies_on_the_crest_of_a_smooth_hill),
        cmocka_unit_test(a_body_starts_with_its_velocity_and_spin_and_drag_slows_it),
        cmocka_unit_test(a_box_rests_across_a_beam_and_tips_off_a_ledge),
        cmocka_unit_test(a_collider_that_code_moves_carries_and_pushes),
        cmocka_unit_test(code_can_move_a_body_between_ticks_of_one_frame),
        cmocka_unit_test(a_blast_falls_off_with_distance),
        cmocka_unit_test(impacts_follow_the_impulse_and_are_silent_at_rest),
    };
    return run_in_each_world(tests, G_N_ELEMENTS(tests));
}
