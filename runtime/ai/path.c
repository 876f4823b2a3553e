/* A cell's record holds its estimate, which is the cost to it plus the least that could remain,
 * over the step that led to it. Its place is where it lies in the heap, counted from one. */
#include <greybox/log.h>
#include <greybox/path.h>

#include "runtime/core/scalar.h"

enum { STRAIGHT = 10, DIAGONAL = 14, STEP_BITS = 3, UNSEEN = 0, DONE = 0xFFFF };

/* Diagonal 4 + i lies between straight steps i and i + 1. */
static const int16_t steps[8][2] = {{1, 0}, {0, 1},  {-1, 0},  {0, -1},
                                    {1, 1}, {-1, 1}, {-1, -1}, {1, -1}};

GBX_INLINE bool is_inside(const gbx_grid *grid, int32_t x, int32_t y)
{
    return (uint32_t)x < grid->width && (uint32_t)y < grid->height;
}

static uint32_t index_of(const gbx_grid *grid, gbx_cell cell)
{
    return (uint32_t)(cell.y * grid->width + cell.x);
}

static bool is_open(const gbx_grid *grid, gbx_cell cell)
{
    return is_inside(grid, cell.x, cell.y) && grid->cells[index_of(grid, cell)] != GBX_CELL_WALL;
}

GBX_INLINE uint32_t least_cost(int32_t dx, int32_t dy, bool diagonals)
{
    int32_t across = gbx_abs(dx), along = gbx_abs(dy);
    return (uint32_t)(STRAIGHT * (across + along) -
                      (diagonals ? (2 * STRAIGHT - DIAGONAL) * gbx_min(across, along) : 0));
}

/* Among equals the newest comes first, which runs on to the goal instead of filling a plain. */
static void sift_up(const gbx_path_search *search, uint32_t cell, uint32_t place)
{
    uint16_t *heap = search->heap - 1, *places = search->places;
    const uint32_t *records = search->records, estimate = records[cell] >> STEP_BITS;
    for (; place > 1 && estimate <= records[heap[place / 2]] >> STEP_BITS; place /= 2) {
        heap[place] = heap[place / 2];
        places[heap[place]] = (uint16_t)place;
    }
    heap[place] = (uint16_t)cell;
    places[cell] = (uint16_t)place;
}

static uint32_t take_best(gbx_path_search *search)
{
    uint16_t *heap = search->heap - 1, *places = search->places;
    const uint32_t *records = search->records, best = heap[1], last = heap[search->heap_size],
                   size = --search->heap_size, estimate = records[last] >> STEP_BITS;
    uint32_t place = 1;
    for (uint32_t child = 2; child <= size; place = child, child *= 2) {
        uint32_t least = records[heap[child]] >> STEP_BITS;
        if (child < size && records[heap[child + 1]] >> STEP_BITS < least)
            least = records[heap[++child]] >> STEP_BITS;
        if (estimate < least) break;
        heap[place] = heap[child];
        places[heap[place]] = (uint16_t)place;
    }
    heap[place] = (uint16_t)last;
    places[last] = (uint16_t)place;
    places[best] = DONE;
    return best;
}

void gbx_path_begin(gbx_path_search *search, gbx_grid grid, gbx_cell from, gbx_cell to,
                    uint32_t *memory)
{
    const uint32_t count = (uint32_t)grid.width * grid.height;
    GBX_ASSERT(count <= GBX_MAX_GRID_CELLS && (grid.width | grid.height) <= INT16_MAX,
               "a grid has at most %d cells; make them larger", GBX_MAX_GRID_CELLS);
    *search = (gbx_path_search){.status = GBX_PATH_NONE, .grid = grid, .from = from, .to = to};
    if (!is_open(&grid, from) || !is_open(&grid, to)) return;
    search->status = GBX_PATH_SEARCHING;
    search->records = memory;
    search->places = (uint16_t *)(memory + count);
    search->heap = search->places + count;
    __builtin_memset(search->places, UNSEEN, count * sizeof *search->places);
    const uint32_t start = index_of(&grid, from);
    memory[start] = least_cost(to.x - from.x, to.y - from.y, grid.diagonals) << STEP_BITS;
    sift_up(search, start, ++search->heap_size);
}

static void visit(gbx_path_search *search, uint32_t cell)
{
    const gbx_grid grid = search->grid;
    const int32_t y = (int32_t)(cell / grid.width), x = (int32_t)cell - y * grid.width,
                  dx = search->to.x - x, dy = search->to.y - y;
    uint32_t *records = search->records, open = 0;
    const uint32_t cost = (records[cell] >> STEP_BITS) - least_cost(dx, dy, grid.diagonals);
    for (uint32_t step = 0; step < (grid.diagonals ? 8U : 4U); step++) {
        const int32_t across = steps[step][0], along = steps[step][1];
        if (step < 4 ? !is_inside(&grid, x + across, y + along)
                     : !(open >> step % 4 & open >> (step + 1) % 4 & 1))
            continue;
        const uint32_t next = cell + (uint32_t)(along * grid.width + across),
                       value = grid.cells[next];
        if (value == GBX_CELL_WALL) continue;
        open |= 1U << step;
        const uint32_t place = search->places[next];
        if (place == DONE) continue;
        const uint32_t estimate =
            cost + (step < 4 ? STRAIGHT + value : (STRAIGHT + value) * DIAGONAL / STRAIGHT) +
            least_cost(dx - across, dy - along, grid.diagonals);
        if (place != UNSEEN && estimate >= records[next] >> STEP_BITS) continue;
        records[next] = estimate << STEP_BITS | step;
        sift_up(search, next, place == UNSEEN ? ++search->heap_size : place);
    }
}

gbx_path_status gbx_path_continue(gbx_path_search *search, uint32_t most_cells)
{
    for (; most_cells > 0 && search->status == GBX_PATH_SEARCHING; most_cells--) {
        uint32_t cell = take_best(search);
        search->visited++;
        if (cell == index_of(&search->grid, search->to)) {
            search->status = GBX_PATH_FOUND;
            break;
        }
        visit(search, cell);
        if (search->heap_size == 0) search->status = GBX_PATH_NONE;
    }
    return search->status;
}

static gbx_cell cell_before(const gbx_path_search *search, gbx_cell cell)
{
    const int16_t *step = steps[search->records[index_of(&search->grid, cell)] % (1 << STEP_BITS)];
    return (gbx_cell){(int16_t)(cell.x - step[0]), (int16_t)(cell.y - step[1])};
}

uint32_t gbx_path_cells(const gbx_path_search *search, gbx_cell *cells, uint32_t capacity)
{
    if (search->status != GBX_PATH_FOUND) return 0;
    uint32_t length = 1;
    for (gbx_cell cell = search->to; cell.x != search->from.x || cell.y != search->from.y; length++)
        cell = cell_before(search, cell);
    gbx_cell cell = search->to;
    for (uint32_t i = length; i-- > 0; cell = cell_before(search, cell))
        if (i < capacity) cells[i] = cell;
    return length;
}

uint32_t gbx_path_cost(const gbx_path_search *search)
{
    if (search->status != GBX_PATH_FOUND) return 0;
    return search->records[index_of(&search->grid, search->to)] >> STEP_BITS;
}
