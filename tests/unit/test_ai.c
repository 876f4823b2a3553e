#include <greybox/path.h>
#include <greybox/steering.h>
#include <stdlib.h>
#include <string.h>

#include "tests/unit/unit.h"

enum { MOST_SIDE = 24, MOST_CELLS = MOST_SIDE * MOST_SIDE, NO_WAY = 1 << 30 };

static int value_at(gbx_grid grid, int x, int y)
{
    bool inside = x >= 0 && y >= 0 && x < grid.width && y < grid.height;
    return inside ? grid.cells[y * grid.width + x] : GBX_CELL_WALL;
}

/* As the header states it. */
static int step_cost(gbx_grid grid, int x, int y, int dx, int dy)
{
    int value = value_at(grid, x + dx, y + dy);
    if (value == GBX_CELL_WALL || abs(dx) > 1 || abs(dy) > 1 || (!dx && !dy)) return NO_WAY;
    if (!dx || !dy) return 10 + value;
    bool cuts_a_corner =
        value_at(grid, x + dx, y) == GBX_CELL_WALL || value_at(grid, x, y + dy) == GBX_CELL_WALL;
    return grid.diagonals && !cuts_a_corner ? (10 + value) * 7 / 5 : NO_WAY;
}

static int dijkstra(gbx_grid grid, gbx_cell from, gbx_cell to)
{
    const int count = grid.width * grid.height;
    int costs[MOST_CELLS];
    bool done[MOST_CELLS] = {0};
    if (value_at(grid, from.x, from.y) == GBX_CELL_WALL) return NO_WAY;
    for (int i = 0; i < MOST_CELLS; i++) costs[i] = i == from.y * grid.width + from.x ? 0 : NO_WAY;
    for (;;) {
        int best = -1;
        for (int i = 0; i < count; i++)
            if (!done[i] && costs[i] < (best < 0 ? NO_WAY : costs[best])) best = i;
        if (best < 0) return costs[to.y * grid.width + to.x];
        done[best] = true;
        for (int step = 0; step < 9; step++) {
            int dx = step % 3 - 1, dy = step / 3 - 1, next = best + dy * grid.width + dx;
            int cost = step_cost(grid, best % grid.width, best / grid.width, dx, dy);
            if (cost != NO_WAY && costs[best] + cost < costs[next])
                costs[next] = costs[best] + cost;
        }
    }
}

static int below(int limit)
{
    return (int)(random_bits() % (unsigned)limit);
}

TEST(paths_cost_what_dijkstra_finds_however_the_search_is_spread)
{
    int found = 0;
    for (int trial = 0; trial < 1000; trial++) {
        uint8_t cells[MOST_CELLS];
        const gbx_grid grid = {cells, 1 + below(MOST_SIDE), 1 + below(MOST_SIDE), trial % 2};
        const int walls = below(40), rough = below(3) * 30;
        for (int i = 0; i < MOST_CELLS; i++)
            cells[i] = below(100) < walls   ? GBX_CELL_WALL
                       : below(100) < rough ? below(255) >> trial % 7
                                            : 0;
        const gbx_cell from = {below(grid.width), below(grid.height)},
                       to = {below(grid.width), below(grid.height)};
        /* Exactly as much as it may use, and full of junk. */
        uint32_t *memory = malloc(8U * grid.width * grid.height);
        memset(memory, trial, 8U * grid.width * grid.height);
        gbx_cell paths[2][MOST_CELLS] = {0};
        gbx_path_search search;
        uint32_t length = 0;
        for (int spread = 0; spread < 2; spread++) {
            gbx_path_begin(&search, grid, from, to, memory);
            for (uint32_t before = 0; search.status == GBX_PATH_SEARCHING;
                 before = search.visited) {
                gbx_path_continue(&search, spread ? 3 : UINT32_MAX);
                assert_true(!spread || search.visited - before <= 3);
            }
            length = gbx_path_cells(&search, paths[spread], MOST_CELLS);
        }
        assert_memory_equal(paths[0], paths[1], sizeof paths[0]);
        const int expected = dijkstra(grid, from, to);
        assert_int_equal(search.status, expected == NO_WAY ? GBX_PATH_NONE : GBX_PATH_FOUND);
        assert_int_equal(gbx_path_cost(&search), expected == NO_WAY ? 0 : expected);
        if (length) {
            const gbx_cell *path = paths[0];
            int64_t walked = 0;
            for (uint32_t i = 1; i < length; i++)
                walked += step_cost(grid, path[i - 1].x, path[i - 1].y, path[i].x - path[i - 1].x,
                                    path[i].y - path[i - 1].y);
            assert_int_equal(walked, expected);
            assert_memory_equal(&path[0], &from, sizeof from);
            assert_memory_equal(&path[length - 1], &to, sizeof to);
            gbx_cell first;
            assert_int_equal(gbx_path_cells(&search, &first, 1), length);
            assert_memory_equal(&first, &from, sizeof from);
            found++;
        }
        free(memory);
    }
    assert_in_range(found, 400, 900);
}

TEST(an_open_plain_is_crossed_without_being_filled_and_outside_it_is_no_path)
{
    enum { SIDE = 255 };
    static const uint8_t cells[SIDE * SIDE];
    static GBX_PATH_MEMORY(memory, SIDE * SIDE);
    gbx_path_search search;
    const gbx_grid grid = {cells, SIDE, SIDE, true};
    gbx_path_begin(&search, grid, (gbx_cell){0, 0}, (gbx_cell){254, 100}, memory);
    assert_int_equal(gbx_path_continue(&search, 600), GBX_PATH_FOUND);
    assert_int_equal(gbx_path_cost(&search), 100 * 14 + 154 * 10);
    gbx_path_begin(&search, grid, (gbx_cell){0, 0}, (gbx_cell){-1, 3}, memory);
    assert_int_equal(gbx_path_continue(&search, 600), GBX_PATH_NONE);
}

static gbx_vec3 random_vector(int bits)
{
    return (gbx_vec3){random_of_any_size(bits), random_of_any_size(bits), random_of_any_size(bits)};
}

static double length_of(gbx_vec3 vector)
{
    return sqrt(pow(vector.x, 2) + pow(vector.y, 2) + pow(vector.z, 2));
}

static void check_along(gbx_vec3 actual, gbx_vec3 way, double length)
{
    double scale = length / length_of(way),
           tolerance = 3 + fabs(length) * (0.002 + 1 / length_of(way));
    assert_near(actual.x, way.x * scale, tolerance);
    assert_near(actual.y, way.y * scale, tolerance);
    assert_near(actual.z, way.z * scale, tolerance);
}

TEST(steering_follows_its_formulas)
{
    for (int trial = 0; trial < TRIALS; trial++) {
        const gbx_vec3 here = random_vector(24), way = random_vector(24),
                       there = gbx_vec3_add(here, way);
        const gbx_fixed speed = abs(random_within(GBX_FX(20))),
                        radius = 1 + abs(random_of_any_size(18));
        const double distance = length_of(way);
        if (distance == 0) {
            assert_true(length_of(gbx_seek(here, there, speed)) == 0);
            continue;
        }
        check_along(gbx_seek(here, there, speed), way, speed);
        check_along(gbx_flee(here, there, speed), way, -speed);
        if (radius < GBX_FX(0.25)) continue;
        assert_near(length_of(gbx_arrive(here, there, speed, radius)),
                    speed * fmin(1, distance / radius), 4 + speed * (0.003 + 1 / distance));
        const gbx_vec3 crowd[] = {there, here, there};
        assert_near(length_of(gbx_separate(here, crowd, 3, radius, speed)),
                    2 * speed * fmax(0, 1 - distance / radius), 8 + speed * (0.006 + 2 / distance));
        assert_true(gbx_vec3_dot(gbx_separate(here, crowd, 3, radius, speed), way) <= 0);
        check_along(gbx_vec3_subtract(gbx_steer(here, there, speed), here), way,
                    fmin(speed, distance));
    }
}

TEST(a_flock_draws_together_falls_in_step_and_keeps_its_spacing)
{
    const gbx_vec3 places[] = {GBX_VEC3(10, 0, 0), GBX_VEC3(12, 0, 0), GBX_VEC3(10, 0, 4),
                               GBX_VEC3(40, 0, 0)};
    const gbx_vec3 speeds[] = {GBX_VEC3(9, 9, 9), GBX_VEC3(0, 2, 0), GBX_VEC3(0, 4, 0),
                               GBX_VEC3(7, 7, 7)};
    const gbx_flock_rules rules = {.sight = GBX_FX(5),
                                   .spacing = GBX_FX(4),
                                   .separation = GBX_FX(6),
                                   .cohesion = GBX_FX(2),
                                   .alignment = GBX_FX(0.5)};
    const gbx_vec3 wanted = gbx_flock(0, places, speeds, 4, &rules);
    assert_near(wanted.x, GBX_FX(2 * 1 - 6 * 0.5), 4);
    assert_near(wanted.y, GBX_FX(0.5 * 3), 4);
    assert_near(wanted.z, GBX_FX(2 * 2), 4);
    assert_true(length_of(gbx_flock(3, places, speeds, 4, &rules)) == 0);
}

TEST(ranges_headings_and_approaches_follow_their_formulas)
{
    for (int trial = 0; trial < TRIALS; trial++) {
        const gbx_vec3 here = random_vector(28), way = random_vector(28),
                       there = gbx_vec3_add(here, way);
        const gbx_fixed distance = (gbx_fixed)length_of(way);
        assert_true(gbx_vec3_within(here, there, distance + 1));
        assert_false(gbx_vec3_within(here, there, distance - 1));
    }
    assert_near(gbx_vec3_heading(GBX_VEC3(2, 5, 0)), GBX_FX(90), 8);
    assert_near(gbx_vec3_heading(GBX_VEC3(-1, 0, 1)), GBX_FX(-45), 8);
    assert_int_equal(gbx_approach(10, 20, 3), 13);
    assert_int_equal(gbx_approach(10, 0, 3), 7);
    assert_int_equal(gbx_approach(10, 11, 3), 11);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(paths_cost_what_dijkstra_finds_however_the_search_is_spread),
        cmocka_unit_test(an_open_plain_is_crossed_without_being_filled_and_outside_it_is_no_path),
        cmocka_unit_test(steering_follows_its_formulas),
        cmocka_unit_test(a_flock_draws_together_falls_in_step_and_keeps_its_spacing),
        cmocka_unit_test(ranges_headings_and_approaches_follow_their_formulas),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
