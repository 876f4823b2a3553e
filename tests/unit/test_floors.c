/* The index of static triangles and its arithmetic, against floating point and brute force. */
#include "runtime/collision/floors.h"
#include "runtime/collision/geometry.h"
#include "tests/unit/sandbox.h"

static gbx_actor start_with(GArray *triangles)
{
    return sandbox_start(&(sandbox){.triangles = triangles,
                                    .types = (gbx_component_type *const[]){NULL},
                                    .systems = (const gbx_system *const[]){NULL}});
}

TEST(directions_roots_and_fractions_agree_with_floating_point)
{
    for (int i = 0; i < TRIALS; i++) {
        gbx_vec3 given = {random_of_any_size(27), random_of_any_size(27), random_of_any_size(27)};
        gbx_vec3 unit;
        double length = 4096 * gbx_point_length(metres(given));
        assert_near(gbx_split_length(&unit, given), length, 0.6 + length / 10000);
        if (length > 0) assert_near(unit.x, given.x / length * GBX_UNIT, 2);

        int32_t square = gbx_abs(random_of_any_size(30));
        assert_near(gbx_quick_root((uint32_t)square), sqrt(square), 1);

        int64_t whole = (int64_t)(random_bits() >> (3 + random_bits() % 60)) + 1;
        int64_t part = (int64_t)(random_bits() % (uint64_t)whole);
        assert_near(gbx_fraction(part, whole) / (double)GBX_WHOLE, (double)part / (double)whole,
                    3e-7);
    }
}

static double side(gbx_point from, gbx_point to, gbx_point point)
{
    return (to.z - from.z) * (point.x - from.x) - (to.x - from.x) * (point.z - from.z);
}

static double highest_below(const GArray *triangles, gbx_point point)
{
    double highest = -INFINITY;
    for (guint i = 0; i < triangles->len; i++) {
        const gbx_point *at = g_array_index(triangles, gbx_bare_triangle, i).corners;
        double a = side(at[1], at[2], point), b = side(at[2], at[0], point),
               c = side(at[0], at[1], point);
        double height = (a * at[0].y + b * at[1].y + c * at[2].y) / (a + b + c);
        if (a >= 0 && b >= 0 && c >= 0 && height <= point.y) highest = MAX(highest, height);
    }
    return highest;
}

static GArray *random_ledges(gbx_point origin, double size)
{
    GArray *triangles = triangles_new();
    while (triangles->len < 600) {
        gbx_point a = gbx_point_plus(origin, random_point(5 * size)), normal;
        gbx_point b = gbx_point_plus(a, random_point(2 * size)),
                  c = gbx_point_plus(a, random_point(2 * size));
        gbx_point_normal(&normal, a, b, c);
        if (fabs(normal.y) > 0.3) add_triangle(triangles, a, b, c);
    }
    return triangles;
}

TEST(the_floor_is_the_highest_that_brute_force_finds)
{
    const double sizes[] = {0.2, 1, 10, 60};
    for (size_t scene = 0; scene < G_N_ELEMENTS(sizes); scene++) {
        double size = sizes[scene], tolerance = 0.002 + size / 2000;
        gbx_point origin = random_point(3000);
        g_autoptr(GArray) triangles = random_ledges(origin, size);
        start_with(triangles);
        int found = 0, disagreed = 0;
        for (int i = 0; i < 1000; i++) {
            gbx_vec3 point = gbx_point_to_fixed(gbx_point_plus(origin, random_point(6 * size)));
            double expected = highest_below(triangles, metres(point));
            gbx_floor floor = {0};
            bool hit = gbx_floor_below(point, fixed(4 * size), &floor);
            found += hit;
            disagreed += hit ? fabs(floor.height / 4096.0 - expected) > tolerance
                             : expected > point.y / 4096.0 - 4 * size;

            gbx_floor_patch patch;
            gbx_floor_patch_gather(&patch, gbx_minus(point, vector(size, 4 * size, size)),
                                   gbx_plus(point, vector(size, 0, size)));
            assert_int_equal(gbx_floor_patch_covers(&patch, &point, fixed(4 * size)), hit);
        }
        /* A floor may lie within rounding of either end of the probe. */
        assert_in_range(disagreed, 0, 2);
        assert_in_range(found, 200, 900);
    }
}

TEST(a_floor_goes_with_its_actor)
{
    g_autoptr(GArray) triangles = triangles_new();
    add_quad(triangles, (gbx_point){-1, 0, -1}, (gbx_point){0, 0, 2}, (gbx_point){2, 2, 0});
    gbx_actor level = start_with(triangles);
    gbx_floor floor;
    assert_true(gbx_floor_below(GBX_VEC3(0, 2, 0), GBX_FX(5), &floor));
    assert_near(floor.height, GBX_ONE, 1);
    assert_near(floor.normal.x, -GBX_ONE * sqrt(0.5), 1);
    gbx_set_active(level, false);
    assert_false(gbx_floor_below(GBX_VEC3(0, 2, 0), GBX_FX(5), &floor));
    gbx_destroy(level);
    gbx_world_enter(0);
    assert_true(gbx_floor_below(GBX_VEC3(0, 2, 0), GBX_FX(5), &floor));
}

static GArray *tiled_floor(int missing)
{
    GArray *triangles = triangles_new();
    for (int tile = 0; tile < 25; tile++)
        if (tile != missing)
            add_quad(triangles, (gbx_point){tile % 5, 0, floor(tile / 5.0)}, (gbx_point){0, 0, 1},
                     (gbx_point){1, 0, 0});
    gbx_bare_mesh_merge_flats(triangles);
    return triangles;
}

TEST(a_flat_floor_is_merged_unless_it_has_a_hole)
{
    g_autoptr(GArray) whole = tiled_floor(-1), holed = tiled_floor(12);
    assert_int_equal(whole->len, 2);
    assert_near(highest_below(whole, (gbx_point){4.9, 1, 0.1}), 0, 0);
    assert_true(isinf(highest_below(holed, (gbx_point){2.5, 1, 2.4})));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(directions_roots_and_fractions_agree_with_floating_point),
        cmocka_unit_test(the_floor_is_the_highest_that_brute_force_finds),
        cmocka_unit_test(a_floor_goes_with_its_actor),
        cmocka_unit_test(a_flat_floor_is_merged_unless_it_has_a_hole),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
