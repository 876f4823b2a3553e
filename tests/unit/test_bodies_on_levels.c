/* That bodies stay out of walls and rough ground. */
#include "runtime/collision/patch.h"
#include "tests/unit/mechanics.h"

static int rounds = 1;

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

static void start_on_hills(const gbx_point *hull_points, size_t count)
{
    g_autoptr(GArray) level = walled_hills(), hull = triangles_new();
    for (const gbx_point *point = hull_points; point != hull_points + count; point++)
        add_triangle(hull, *point, *point, *point);
    start_world(
        (sandbox){level, (GArray *[]){hull, NULL}, {GBX_VEC3(0, -9.8, 0), step_ticks, 4, true}});
}

/* Sixteen of any size, which all have those points. */
static void throw_on_hills(uint8_t shape, const gbx_point *points, size_t count)
{
    start_on_hills(points, count);
    gbx_actor bodies[16];
    for (int i = 0; i < 16; i++) {
        bodies[i] = add_body(shape, vector(4 * (i & 3) - 6, 4, 4 * (i >> 2) - 6),
                             vector(uniform(0.3, 1.8), uniform(0.3, 1.2), uniform(0.3, 1.2)));
        gbx_get(bodies[i], gbx_collider)->model.id = 1;
        gbx_set_rotation(bodies[i], gbx_point_to_fixed(random_point(180)));
        gbx_body_set_velocity(bodies[i], gbx_point_to_fixed(random_point(5)));
    }
    run(600);
    int touching = 0;
    for (int i = 0; i < 16; i++) {
        double clearance = clearance_over_hills(bodies[i], points, count);
        assert_true(clearance > -0.02);
        touching += clearance < 0.02;
    }
    assert_true(touching >= 14); /* one may land on another */
}

TEST(irregular_hulls_end_on_rough_ground_and_not_in_it)
{
    for (int round = 0; round < rounds; round++) {
        gbx_point points[12];
        for (size_t i = 0; i < G_N_ELEMENTS(points); i++) points[i] = random_point(0.5);
        throw_on_hills(GBX_SHAPE_HULL, points, G_N_ELEMENTS(points));
    }
}

TEST(boxes_end_on_rough_ground_and_not_in_it)
{
    gbx_point corners[8];
    for (int i = 0; i < 8; i++)
        corners[i] = (gbx_point){i & 1 ? 0.5 : -0.5, i & 2 ? 0.5 : -0.5, i & 4 ? 0.5 : -0.5};
    for (int round = 0; round < rounds; round++) throw_on_hills(GBX_SHAPE_BOX, corners, 8);
}

/* The shortest way out of one triangle may lead sideways, or down. */
TEST(a_thin_body_that_is_driven_into_rough_ground_comes_out)
{
    const gbx_point points[] = {
        {-0.5, 0, -0.3}, {0.5, 0, -0.3}, {0, 0, 0.6}, {0, 0.5, 0}, {0, -0.5, 0}};
    for (int round = 0; round < rounds; round++) {
        start_on_hills(points, G_N_ELEMENTS(points));
        gbx_actor bodies[16];
        for (int i = 0; i < 16; i++) {
            gbx_point at =
                gbx_point_plus(random_point(1), (gbx_point){4 * (i & 3) - 6, 0, 4 * (i >> 2) - 6});
            at.y += 0.2 - height_over_hills(at);
            bodies[i] = add_body(GBX_SHAPE_HULL, gbx_point_to_fixed(at), GBX_VEC3(1.2, 0.15, 0.6));
            gbx_get(bodies[i], gbx_collider)->model.id = 1;
            gbx_set_rotation(bodies[i], gbx_point_to_fixed(random_point(180)));
        }
        run(240);
        for (int i = 0; i < 16; i++)
            assert_true(clearance_over_hills(bodies[i], points, G_N_ELEMENTS(points)) > -0.02);
    }
}

TEST(a_contact_keeps_its_deepest_point)
{
    for (int trial = 0; trial < 200; trial++) {
        gbx_touch points[8];
        for (size_t i = 0; i < G_N_ELEMENTS(points); i++)
            points[i] =
                (gbx_touch){gbx_point_to_fixed(random_point(0.5)), i == 3 ? GBX_FX(-0.01) : 0};
        gbx_patch patch = {GBX_UP};
        gbx_choose_points(&patch, points, G_N_ELEMENTS(points));
        int32_t least = 0;
        for (uint32_t i = 0; i < patch.count; i++) least = gbx_min(least, patch.points[i].gap);
        assert_int_equal(least, GBX_FX(-0.01));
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

int main(int count, char **arguments)
{
    if (count > 1 && g_str_equal(arguments[1], "--long")) rounds = 10;
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(fast_bodies_do_not_tunnel),
        cmocka_unit_test(a_fast_body_passes_close_by_untouched),
        cmocka_unit_test(irregular_hulls_end_on_rough_ground_and_not_in_it),
        cmocka_unit_test(boxes_end_on_rough_ground_and_not_in_it),
        cmocka_unit_test(a_thin_body_that_is_driven_into_rough_ground_comes_out),
        cmocka_unit_test(a_contact_keeps_its_deepest_point),
        cmocka_unit_test(a_plank_lies_on_the_crest_of_a_smooth_hill),
        cmocka_unit_test(a_box_rests_across_a_beam_and_tips_off_a_ledge),
    };
    return run_in_each_world(tests, G_N_ELEMENTS(tests));
}
