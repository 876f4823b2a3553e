#include "runtime/ai/nav_grid.h"

#include "formats/bank.h"
#include "formats/hash.h"
#include "runtime/core/system.h"

GBX_DEFINE(gbx_nav_grid, .roots = GBX_ON_3D);

gbx_navigation gbx_nav;

gbx_grid gbx_nav_cells(void)
{
    const gbx_nav_grid *settings = gbx_component_first(&gbx_nav_grid_type);
    if (!gbx_nav.baked) return (gbx_grid){0};
    return (gbx_grid){gbx_nav.cells, gbx_nav.baked->width, gbx_nav.baked->depth,
                      !settings || settings->diagonals};
}

static int16_t cell_along(gbx_fixed offset)
{
    return (int16_t)(offset < 0 ? -1 : gbx_min(offset / gbx_nav.baked->cell_size, INT16_MAX));
}

gbx_cell gbx_nav_cell_at(gbx_vec3 point)
{
    if (!gbx_nav.baked) return (gbx_cell){0};
    const int32_t *origin = gbx_nav.baked->origin;
    return (gbx_cell){cell_along(point.x - origin[0]), cell_along(point.z - origin[2])};
}

static bool is_inside(gbx_cell cell)
{
    const gbx_nav_header *grid = gbx_nav.baked;
    return grid && (uint32_t)cell.x < grid->width && (uint32_t)cell.y < grid->depth;
}

gbx_vec3 gbx_nav_position(gbx_cell cell)
{
    const gbx_nav_header *grid = gbx_nav.baked;
    if (!grid) return (gbx_vec3){0};
    const int16_t *heights = gbx_at(grid, grid->heights_at);
    int32_t height = is_inside(cell) ? heights[cell.y * grid->width + cell.x] : 0;
    return (gbx_vec3){grid->origin[0] + cell.x * grid->cell_size + grid->cell_size / 2,
                      grid->origin[1] + height * (1 << GBX_NAV_HEIGHT_SHIFT),
                      grid->origin[2] + cell.y * grid->cell_size + grid->cell_size / 2};
}

uint32_t gbx_nav_cost(gbx_cell cell)
{
    return is_inside(cell) ? gbx_nav.cells[cell.y * gbx_nav.baked->width + cell.x] : GBX_CELL_WALL;
}

void gbx_nav_set_cost(gbx_vec3 least, gbx_vec3 most, uint8_t cost)
{
    GBX_ASSERT_SIMULATING();
    const gbx_nav_header *grid = gbx_nav.baked;
    if (!grid) return;
    const uint8_t *baked = gbx_at(grid, grid->cells_at);
    const gbx_cell first = gbx_nav_cell_at(least), last = gbx_nav_cell_at(most);
    for (int32_t y = gbx_max(first.y, 0); y <= gbx_min(last.y, grid->depth - 1); y++) {
        for (int32_t x = gbx_max(first.x, 0); x <= gbx_min(last.x, grid->width - 1); x++) {
            int32_t index = y * grid->width + x;
            if (baked[index] == GBX_CELL_WALL || gbx_nav.cells[index] == cost) continue;
            gbx_nav.cells[index] = cost;
            gbx_nav.edition = gbx_hash_word(gbx_nav.edition, (uint32_t)index << 8 | cost);
        }
    }
}

bool gbx_nav_find_open(gbx_vec3 point, gbx_cell *cell)
{
    enum { REACH = 3 };
    const gbx_cell middle = *cell = gbx_nav_cell_at(point);
    if (gbx_nav_cost(middle) != GBX_CELL_WALL) return true;
    gbx_fixed least = INT32_MAX;
    for (int32_t y = middle.y - REACH; y <= middle.y + REACH; y++) {
        for (int32_t x = middle.x - REACH; x <= middle.x + REACH; x++) {
            const gbx_cell tried = {(int16_t)x, (int16_t)y};
            if (gbx_nav_cost(tried) == GBX_CELL_WALL) continue;
            /* Height counts, or it might be the top of the wall. */
            gbx_vec3 way = gbx_vec3_subtract(gbx_nav_position(tried), point);
            gbx_fixed across = gbx_abs(way.x), along = gbx_abs(way.z);
            gbx_fixed distance = across + along - gbx_min(across, along) / 2 + gbx_abs(way.y);
            if (distance >= least) continue;
            least = distance;
            *cell = tried;
        }
    }
    /* Whatever lies below the grid's first row or column is said to be next to it. */
    return least != INT32_MAX && gbx_abs(gbx_nav_position(*cell).x - point.x) +
                                         gbx_abs(gbx_nav_position(*cell).z - point.z) <=
                                     (2 * REACH + 1) * gbx_nav.baked->cell_size;
}

bool gbx_nav_sees(gbx_cell from, gbx_cell to)
{
    const uint32_t most = (uint32_t)gbx_min(
        gbx_max((int32_t)gbx_nav_cost(from), (int32_t)gbx_nav_cost(to)), GBX_CELL_WALL - 1);
    const int32_t width = gbx_nav.baked->width, across = gbx_abs(to.x - from.x),
                  along = gbx_abs(to.y - from.y), step_x = to.x < from.x ? -1 : 1,
                  step_y = to.y < from.y ? -width : width;
    const uint8_t *cell = &gbx_nav.cells[from.y * width + from.x],
                  *end = &gbx_nav.cells[to.y * width + to.x];
    for (int32_t lean = across - along; cell != end;) {
        /* Through a corner, it touches the cells on both sides. */
        if (lean == 0 && cell[step_x] > most) return false;
        cell += lean > 0 ? step_x : step_y;
        lean += lean > 0 ? -2 * along : 2 * across;
        if (*cell > most) return false;
    }
    return true;
}

static void enter_scene(gbx_arena *arena, const gbx_scene_header *scene)
{
    gbx_nav = (gbx_navigation){0};
    if (!scene->navigation_at) return;
    const gbx_nav_header *grid = gbx_nav.baked = gbx_at(scene, scene->navigation_at);
    const uint32_t count = (uint32_t)grid->width * grid->depth;
    gbx_nav.cells = gbx_arena_take(arena, count);
    gbx_nav.search_memory = gbx_arena_take(arena, (size_t)count * (GBX_BYTES_PER_NAV_CELL - 1));
    __builtin_memcpy(gbx_nav.cells, gbx_at(grid, grid->cells_at), count);
}

static uint32_t add_to_hash(uint32_t hash)
{
    return gbx_hash_word(hash, gbx_nav.edition);
}

const gbx_system gbx_navigation_system = {
    .name = "navigation", .enter_scene = enter_scene, .hash = add_to_hash};
