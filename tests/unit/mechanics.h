/* A world that is tried in four ways: on a floor of triangles and on a box, and with a step every
 * tick and every second tick. */
#pragma once

#include "tests/unit/physical.h"

static const double G = 9.8, RESTING = 0.004;
static bool on_triangles;
static uint8_t step_ticks;

#define assert_within_2_percent(actual, expected) assert_near(actual, expected, fabs(expected) / 50)

static inline gbx_actor start_on_floor(GArray **hulls)
{
    g_autoptr(GArray) triangles = on_triangles ? tiles(80, 20) : NULL;
    gbx_physics_settings settings = gbx_read_physics(NULL, NULL);
    settings.step_ticks = step_ticks;
    gbx_actor level = start_world((sandbox){triangles, hulls, settings});
    return on_triangles ? level
                        : add_shape(GBX_SHAPE_BOX, GBX_VEC3(0, -0.5, 0), GBX_VEC3(80, 1, 80));
}

static inline gbx_body *body_of(gbx_actor actor)
{
    return gbx_get(actor, gbx_body);
}

static inline gbx_point velocity_of(gbx_actor actor)
{
    return metres(gbx_body_velocity(actor));
}

static inline int run_in_each_world(const struct CMUnitTest *tests, size_t count)
{
    int failed = 0;
    for (int variant = 0; variant < 4; variant++) {
        on_triangles = variant % 2;
        step_ticks = (uint8_t)(1 + variant / 2);
        print_message("On %s, every %d ticks\n", on_triangles ? "triangles" : "a box", step_ticks);
        failed += _cmocka_run_group_tests("tests", tests, count, NULL, NULL);
    }
    return failed;
}
