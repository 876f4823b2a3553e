/* Queries on seeded random scenes, against distances found by brute force in floating point. */
#include "tests/unit/physical.h"

enum { MOST_POINTS = 8, COLLIDERS = 14, TRIANGLES = 40, HULLS = 2 };
static const double TOLERANCE = 0.003;
static int scenes = 6;

/* All within `radius` of the hull of some points. */
typedef struct {
    gbx_actor actor;
    gbx_point points[MOST_POINTS];
    int count;
    double radius;
} blob;

static blob blobs[COLLIDERS + TRIANGLES];
static gbx_point hull_points[HULLS][MOST_POINTS], origin;

static void try_axis(double *best, const blob *a, const blob *b, gbx_point axis)
{
    double length = gbx_point_length(axis), low = INFINITY, high = -INFINITY;
    if (length < 1e-9) return;
    for (int i = 0; i < a->count; i++) {
        double along = gbx_point_dot(axis, a->points[i]);
        low = MIN(low, along), high = MAX(high, along);
    }
    double above = INFINITY, below = INFINITY;
    for (int i = 0; i < b->count; i++) {
        double along = gbx_point_dot(axis, b->points[i]);
        above = MIN(above, along - high), below = MIN(below, low - along);
    }
    *best = MAX(*best, MAX(above, below) / length);
}

static void try_axes_of(double *best, const blob *a, const blob *b, bool with_edges)
{
    for (int i = 0; i < a->count; i++) {
        for (int k = 0; k < b->count; k++)
            try_axis(best, a, b, gbx_point_minus(b->points[k], a->points[i]));
        for (int j = 0; j < i; j++) {
            gbx_point edge = gbx_point_minus(a->points[j], a->points[i]);
            for (int k = 0; k < j; k++)
                try_axis(best, a, b,
                         gbx_point_cross(edge, gbx_point_minus(a->points[k], a->points[i])));
            for (int k = 0; k < b->count; k++) {
                gbx_point side = gbx_point_cross(edge, gbx_point_minus(b->points[k], a->points[i]));
                try_axis(best, a, b, gbx_point_cross(edge, side));
                for (int l = 0; with_edges && l < k; l++)
                    try_axis(best, a, b,
                             gbx_point_cross(edge, gbx_point_minus(b->points[l], b->points[k])));
            }
        }
    }
}

static blob shifted(blob given, gbx_point way, double fraction)
{
    for (int i = 0; i < given.count; i++)
        given.points[i] = gbx_point_plus(given.points[i], gbx_point_times(way, fraction));
    return given;
}

/* Negative when they overlap. */
static double distance(const blob *a, const blob *b)
{
    /* Two points that coincide give no axis. */
    double best = a->count + b->count == 2 ? 0 : -INFINITY;
    try_axes_of(&best, a, b, true);
    try_axes_of(&best, b, a, false);
    return best - a->radius - b->radius;
}

static bool is_far_from_path(const blob *mover, gbx_point way, const blob *other)
{
    blob path = {.points = {mover->points[0], gbx_point_plus(mover->points[0], way)}, .count = 2};
    for (int i = 0; i < mover->count; i++)
        path.radius =
            MAX(path.radius, gbx_point_length(gbx_point_minus(mover->points[i], mover->points[0])));
    return distance(&path, other) > mover->radius + 0.01;
}

/* The distance is convex along the way, so a golden section finds its least. */
static double least_distance(const blob *mover, gbx_point way, const blob *other)
{
    if (is_far_from_path(mover, way, other)) return 1;
    double ends[2] = {0, 1}, values[2] = {NAN, NAN};
    for (int step = 0; step < 18; step++) {
        double inner[2] = {ends[1] - 0.618034 * (ends[1] - ends[0]),
                           ends[0] + 0.618034 * (ends[1] - ends[0])};
        for (int i = 0; i < 2; i++) {
            blob there = shifted(*mover, way, inner[i]);
            if (isnan(values[i])) values[i] = distance(&there, other);
        }
        int worse = values[1] > values[0];
        ends[worse] = inner[worse];
        values[worse] = values[!worse];
        values[!worse] = NAN;
    }
    return fmin(values[0], values[1]);
}

static gbx_point turned(gbx_point point, gbx_vec3 degrees)
{
    double *planes[3][2] = {{&point.x, &point.y}, {&point.y, &point.z}, {&point.z, &point.x}};
    const gbx_fixed angles[3] = {degrees.z, degrees.x, degrees.y};
    for (int i = 0; i < 3; i++) {
        double angle = angles[i] / 4096.0 * G_PI / 180, a = *planes[i][0], b = *planes[i][1];
        *planes[i][0] = a * cos(angle) - b * sin(angle);
        *planes[i][1] = a * sin(angle) + b * cos(angle);
    }
    return point;
}

static blob random_collider(void)
{
    static const uint8_t shapes[] = {GBX_SHAPE_BOX, GBX_SHAPE_BOX, GBX_SHAPE_SPHERE, GBX_SHAPE_HULL,
                                     GBX_SHAPE_CAPSULE};
    uint8_t shape = shapes[random_bits() % sizeof shapes];
    gbx_vec3 position = gbx_point_to_fixed(gbx_point_plus(origin, random_point(4)));
    gbx_vec3 scale =
        gbx_point_to_fixed(gbx_point_plus((gbx_point){1.3, 1.3, 1.3}, random_point(1.1)));
    gbx_vec3 degrees = gbx_point_to_fixed(random_point(random_bits() % 4 ? 180 : 0));
    if (random_bits() % 4 == 0) scale.z = -scale.z;
    blob made = {add_shape(shape, position, scale), .count = MOST_POINTS};
    gbx_set_rotation(made.actor, degrees);
    int hull = (int)(random_bits() % HULLS);
    gbx_point size = metres(scale), at = metres(position);
    if (shape == GBX_SHAPE_HULL) gbx_get(made.actor, gbx_collider)->model.id = (uint16_t)(hull + 1);
    for (int i = 0; i < MOST_POINTS; i++) {
        gbx_point own = {(i & 1) - 0.5, (i >> 1 & 1) - 0.5, (i >> 2) - 0.5};
        if (shape == GBX_SHAPE_HULL) own = hull_points[hull][i];
        made.points[i] = gbx_point_plus(
            at, turned((gbx_point){own.x * size.x, own.y * size.y, own.z * size.z}, degrees));
    }
    if (shape == GBX_SHAPE_BOX || shape == GBX_SHAPE_HULL) return made;
    made.radius = MAX(MAX(size.x, fabs(size.z)), shape == GBX_SHAPE_SPHERE ? size.y : 0) / 2;
    double stem = MAX(size.y / 2 - made.radius, 0);
    made.count = 2;
    made.points[0] = gbx_point_plus(at, (gbx_point){0, -stem, 0});
    made.points[1] = gbx_point_plus(at, (gbx_point){0, stem, 0});
    return made;
}

static void random_scene(void)
{
    origin = random_point(random_bits() % 2 ? 3900 : 3);
    g_autoptr(GArray) triangles = triangles_new(), first = triangles_new(),
                      second = triangles_new();
    GArray *hulls[] = {first, second, NULL};
    for (int i = 0; i < HULLS * MOST_POINTS; i++) {
        gbx_point point = random_point(1), *made = &hull_points[i / MOST_POINTS][i % MOST_POINTS];
        *made = metres(gbx_point_to_fixed(gbx_point_times(point, 0.6 / gbx_point_length(point))));
        add_triangle(hulls[i / MOST_POINTS], *made, *made, *made);
    }
    for (int i = 0; i < TRIANGLES; i++) {
        gbx_point a = gbx_point_plus(origin, random_point(5));
        double size = i ? 1.5 : 20;
        add_triangle(triangles, a, gbx_point_plus(a, random_point(size)),
                     gbx_point_plus(a, random_point(size)));
    }
    gbx_actor level = start_world((sandbox){triangles, hulls});
    for (int i = 0; i < TRIANGLES; i++) {
        const gbx_point *corners = g_array_index(triangles, gbx_bare_triangle, i).corners;
        blobs[i] = (blob){level, {corners[0], corners[1], corners[2]}, 3};
    }
    for (int i = 0; i < COLLIDERS; i++) blobs[TRIANGLES + i] = random_collider();
    gbx_settle();
}

static double distance_to_actor(const blob *own, gbx_actor actor)
{
    double least = 1;
    for (const blob *other = blobs; other != blobs + G_N_ELEMENTS(blobs); other++)
        if ((!actor.generation || gbx_same_actor(other->actor, actor)) &&
            !is_far_from_path(own, (gbx_point){0}, other))
            least = MIN(least, distance(own, other));
    return least;
}

static void check_overlaps(const blob *own, const gbx_actor *found, uint32_t count)
{
    for (int i = TRIANGLES - 1; i < TRIANGLES + COLLIDERS; i++) {
        int listed = 0;
        for (uint32_t j = 0; j < count; j++) listed += gbx_same_actor(found[j], blobs[i].actor);
        double apart = distance_to_actor(own, blobs[i].actor);
        if (fabs(apart) > TOLERANCE) assert_int_equal(listed, apart < 0);
    }
}

TEST(overlaps_are_those_of_brute_force)
{
    uint32_t total = 0;
    for (int scene = 0; scene < scenes; scene++) {
        random_scene();
        for (int i = 0; i < 60; i++) {
            gbx_actor found[COLLIDERS + 1];
            blob own = random_collider();
            gbx_settle();
            uint32_t count = gbx_overlap(own.actor, found, COLLIDERS + 1);
            check_overlaps(&own, found, count);
            total += count;
            gbx_vec3 center = gbx_position(own.actor), scale = gbx_scale(own.actor);
            gbx_vec3 degrees = gbx_rotation(own.actor);
            bool is_box = gbx_get(own.actor, gbx_collider)->shape == GBX_SHAPE_BOX;
            gbx_destroy(own.actor);
            gbx_settle();
            if (is_box) {
                count =
                    gbx_overlap_box(center, scale, degrees, GBX_ALL_LAYERS, found, COLLIDERS + 1);
            } else {
                own = (blob){.points = {metres(center)}, .count = 1, .radius = scale.x / 4096.0};
                count = gbx_overlap_sphere(center, scale.x, GBX_ALL_LAYERS, found, COLLIDERS + 1);
            }
            check_overlaps(&own, found, count);
        }
    }
    assert_true(total > 30U * (uint32_t)scenes);
}

static void check_cast(const blob *own, gbx_point way, bool met, const gbx_hit *hit)
{
    double fraction = met ? hit->distance / 4096.0 / gbx_point_length(way) : 1;
    if (met) {
        blob there = shifted(*own, way, fraction),
             point = {.points = {metres(hit->point)}, .count = 1};
        assert_near(distance_to_actor(&there, hit->actor), 0, TOLERANCE);
        assert_near(distance_to_actor(&point, hit->actor), 0, 3 * TOLERANCE);
        assert_near(distance(&point, &there), 0, 3 * TOLERANCE);
        assert_near(hit->fraction / 4096.0, fraction, 0.001);
        assert_near(gbx_point_length(metres(hit->normal)), 1, 0.001);
        assert_true(gbx_point_dot(metres(hit->normal), way) < 0);
    }
    gbx_point gone = gbx_point_times(way, fraction);
    for (const blob *other = blobs; other != blobs + G_N_ELEMENTS(blobs); other++) {
        /* A point cannot be inside a triangle, but its path can cross one. */
        blob path = {.points = {own->points[0], gbx_point_plus(own->points[0], gone)}, .count = 2};
        double least = own->count == 1 && own->radius == 0 ? distance(&path, other)
                                                           : least_distance(own, gone, other);
        assert_true(least > -TOLERANCE);
    }
}

TEST(rays_hit_what_brute_force_does)
{
    int hits = 0;
    for (int scene = 0; scene < scenes; scene++) {
        random_scene();
        for (int i = 0; i < 300; i++) {
            gbx_vec3 from =
                gbx_point_to_fixed(gbx_point_plus(origin, random_point(i % 8 ? 6 : 300)));
            gbx_vec3 to = gbx_point_to_fixed(gbx_point_plus(origin, random_point(5)));
            blob own = {.points = {metres(from)}, .count = 1};
            if (distance_to_actor(&own, GBX_NO_ACTOR) < TOLERANCE) continue;
            gbx_hit hit;
            if (i % 8 == 1) to = (gbx_vec3){from.x, from.y - GBX_FX(8), from.z};
            bool met = i % 8 == 1 ? gbx_probe_ground(from, GBX_FX(8), GBX_ALL_LAYERS, &hit)
                                  : gbx_raycast(from, to, GBX_ALL_LAYERS, &hit);
            /* A distance is good to one part in 10,000. */
            if (met) hit.distance = gbx_vec3_distance(from, hit.point);
            check_cast(&own, metres(gbx_minus(to, from)), met, &hit);
            hits += met;
        }
    }
    assert_in_range(hits, 60 * scenes, 240 * scenes);
}

/* Returns how many colliders met something. */
static int sweep_through_a_scene(void)
{
    int hits = 0;
    random_scene();
    for (int i = 0; i < 50; i++) {
        blob own = random_collider();
        gbx_vec3 way = gbx_point_to_fixed(random_point(3)), from = gbx_position(own.actor);
        gbx_hit hit;
        gbx_settle();
        if (distance_to_actor(&own, GBX_NO_ACTOR) > TOLERANCE) {
            bool met = gbx_sweep(own.actor, way, &hit);
            check_cast(&own, metres(way), met, &hit);
            hits += met;
            assert_int_equal(gbx_move_and_slide(own.actor, way, NULL), met);
            own = shifted(own, metres(gbx_minus(gbx_position(own.actor), from)), 1);
            assert_true(distance_to_actor(&own, GBX_NO_ACTOR) > -TOLERANCE);
        }
        gbx_destroy(own.actor);
        gbx_settle();
        own = (blob){.points = {metres(from)}, .count = 1, .radius = 0.25};
        if (distance_to_actor(&own, GBX_NO_ACTOR) < TOLERANCE) continue;
        bool met = gbx_sweep_sphere(from, gbx_plus(from, way), GBX_FX(0.25), GBX_ALL_LAYERS, &hit);
        check_cast(&own, metres(way), met, &hit);
    }
    return hits;
}

TEST(sweeps_stop_where_brute_force_does)
{
    int hits = 0;
    for (int scene = 0; scene < scenes; scene++) hits += sweep_through_a_scene();
    assert_true(hits > 4 * scenes);
}

/* In each of these scenes, the edges that part two hulls best do not cross. */
TEST(hulls_that_meet_almost_flat_are_hit_at_a_point_on_both)
{
    const uint64_t states[] = {0x66AB189EF583A738, 0xD20DDDD5C33093DC};
    for (size_t i = 0; i < G_N_ELEMENTS(states); i++) {
        random_state = states[i];
        assert_true(sweep_through_a_scene() > 0);
    }
}

TEST(no_ray_slips_between_triangles)
{
    g_autoptr(GArray) floor = tiles(40, 8);
    start_world((sandbox){floor});
    for (int i = 0; i < 2000; i++) {
        gbx_vec3 on_edge = vector(5 * random_within(3), 0, i % 2 ? uniform(-19, 19) : 5);
        gbx_vec3 aside =
            gbx_point_to_fixed(gbx_point_plus(random_point(30), (gbx_point){0, 31, 0}));
        assert_true(
            gbx_raycast(gbx_plus(on_edge, aside), gbx_minus(on_edge, aside), GBX_ALL_LAYERS, NULL));
    }
}

/* Rounding tilts the planes of two large triangles apart. */
TEST(nor_between_large_sloping_ones_and_none_hits_beside_them)
{
    for (int trial = 0; trial < 40; trial++) {
        const gbx_point from = {-25, uniform(-9, 9), uniform(-9, 9)},
                        to = {25, uniform(-9, 9), uniform(-9, 9)},
                        along = gbx_point_minus(to, from);
        g_autoptr(GArray) pair = triangles_new(), lone = triangles_new();
        add_triangle(lone, from, (gbx_point){0, uniform(-9, 9), 40}, to);
        g_array_append_vals(pair, lone->data, 1);
        add_triangle(pair, to, (gbx_point){0, uniform(-9, 9), -40}, from);
        for (int is_lone = 0; is_lone < 2; is_lone++) {
            start_world((sandbox){is_lone ? lone : pair});
            for (int i = 0; i < 50; i++) {
                gbx_point at = gbx_point_plus(from, gbx_point_times(along, uniform(0.1, 0.9)));
                at.z -= is_lone ? 0.003 : uniform(-0.003, 0.003);
                const gbx_vec3 middle = gbx_point_to_fixed(at),
                               aside = vector(is_lone ? 0 : uniform(-4, 4), 5,
                                              is_lone ? 0 : uniform(-4, 4));
                assert_int_equal(gbx_raycast(gbx_plus(middle, aside), gbx_minus(middle, aside),
                                             GBX_ALL_LAYERS, NULL),
                                 !is_lone);
            }
        }
    }
}

TEST(a_box_slides_over_seams_and_along_a_wall)
{
    g_autoptr(GArray) level = tiles(20, 10);
    add_block(level, (gbx_point){3, 0, -10}, (gbx_point){1, 2, 20});
    start_world((sandbox){level});
    gbx_actor box = add_shape(GBX_SHAPE_BOX, GBX_VEC3(0, 0.5, -8), METRE);
    for (int i = 0; i < 100; i++) gbx_move_and_slide(box, GBX_VEC3(0.125, -0.125, 0.125), NULL);
    assert_near(place_of(box).x, 2.5, TOLERANCE);
    assert_near(place_of(box).y, 0.5, TOLERANCE);
    assert_near(place_of(box).z, 4.5, 0.02);
}

TEST(queries_see_layers_switches_and_changes_at_once)
{
    start_world((sandbox){0});
    gbx_actor holder = gbx_spawn("", GBX_ROOT_3D, GBX_NO_ACTOR);
    gbx_actor box = add_shape(GBX_SHAPE_BOX, GBX_VEC3(0, 0, 5), METRE);
    gbx_collider *collider = gbx_get(box, gbx_collider);
    gbx_set_parent(box, holder, GBX_KEEP_LOCAL);
    collider->layer = 31;
    run(1);
    gbx_vec3 from = {0}, to = GBX_VEC3(0, 0, 20);
    gbx_hit hit = {0};
    assert_false(gbx_raycast(from, to, ~GBX_LAYER(31), &hit));
    assert_true(gbx_raycast(from, to, GBX_LAYER(31), &hit) && gbx_same_actor(hit.actor, box));
    gbx_move(holder, GBX_VEC3(0, 0, 10));
    assert_true(gbx_raycast(from, to, GBX_ALL_LAYERS, &hit));
    assert_near(hit.distance, GBX_FX(14.5), 2);
    collider->size = GBX_VEC3(1, 1, 4);
    gbx_collider_refresh(box);
    assert_true(gbx_raycast(from, to, GBX_ALL_LAYERS, &hit));
    assert_near(hit.distance, GBX_FX(13), 2);
    assert_false(gbx_raycast(gbx_world_position(box), to, GBX_ALL_LAYERS, NULL));
    collider->trigger = true;
    assert_false(gbx_raycast(from, to, GBX_ALL_LAYERS, NULL));
    collider->trigger = false;
    gbx_set_active(holder, false);
    assert_false(gbx_raycast(from, to, GBX_ALL_LAYERS, NULL));
}

#define assert_heard(ear, entered, stayed, left)                                \
    assert_int_equal((ear)->enters * 10000 + (ear)->stays * 100 + (ear)->exits, \
                     (entered)*10000 + (stayed)*100 + (left))

TEST(triggers_tell_both_sides_and_cannot_be_skipped)
{
    start_world((sandbox){0});
    gbx_actor gate = add_shape(GBX_SHAPE_BOX, (gbx_vec3){0}, GBX_VEC3(2, 2, 0.02));
    gbx_actor ball = add_shape(GBX_SHAPE_SPHERE, GBX_VEC3(0, 0, -30), GBX_VEC3(0.1, 0.1, 0.1));
    gbx_get(gate, gbx_collider)->trigger = true;
    Ear *of_gate = gbx_add(gate, Ear), *of_ball = gbx_add(ball, Ear);
    run(2);
    gbx_set_position(ball, (gbx_vec3){0});
    run(4);
    assert_heard(of_gate, 1, 3, 0);
    gbx_set_position(ball, GBX_VEC3(0, 0, 30));
    run(2);
    assert_heard(of_gate, 1, 3, 1);
    gbx_set_position(ball, GBX_VEC3(0, 0, -30));
    run(1);
    assert_heard(of_gate, 2, 3, 2);
    gbx_teleport(ball, GBX_VEC3(0, 0, 30));
    run(1);
    gbx_set_position(ball, GBX_VEC3(4, 0, -30));
    run(1);
    assert_heard(of_gate, 2, 3, 2);

    /* Both are fast, and they cross halfway. */
    gbx_set_position(ball, GBX_VEC3(4, 0, 30));
    gbx_set_position(gate, GBX_VEC3(8, 0, 0));
    run(1);
    assert_heard(of_ball, 3, 3, 3);
    assert_true(gbx_same_actor(of_ball->other, gate) && gbx_same_actor(of_gate->other, ball));

    gbx_get(gate, gbx_collider)->mask = 2;
    gbx_teleport(ball, GBX_VEC3(8, 0, 0));
    run(2);
    assert_heard(of_gate, 3, 3, 3);
    gbx_get(ball, gbx_collider)->layer = 1;
    run(1);
    gbx_destroy(ball);
    run(2);
    assert_heard(of_gate, 4, 3, 4);
}

int main(int count, char **arguments)
{
    if (count > 1 && g_str_equal(arguments[1], "--long")) scenes = 200;
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(overlaps_are_those_of_brute_force),
        cmocka_unit_test(rays_hit_what_brute_force_does),
        cmocka_unit_test(sweeps_stop_where_brute_force_does),
        cmocka_unit_test(hulls_that_meet_almost_flat_are_hit_at_a_point_on_both),
        cmocka_unit_test(no_ray_slips_between_triangles),
        cmocka_unit_test(nor_between_large_sloping_ones_and_none_hits_beside_them),
        cmocka_unit_test(a_box_slides_over_seams_and_along_a_wall),
        cmocka_unit_test(queries_see_layers_switches_and_changes_at_once),
        cmocka_unit_test(triggers_tell_both_sides_and_cannot_be_skipped),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
