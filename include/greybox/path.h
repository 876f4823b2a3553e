/** The cheapest path across a grid, by A*. It is the same one every time, and takes no memory but
 *  yours:
 *
 *      static GBX_PATH_MEMORY(memory, 32 * 32);
 *      gbx_path_search search;
 *      gbx_path_begin(&search, grid, from, to, memory);
 *      while (gbx_path_continue(&search, 100) == GBX_PATH_SEARCHING) {} // or once a tick
 *      uint32_t length = gbx_path_cells(&search, cells, 64);
 */
#pragma once

#include <greybox/types.h>

enum { GBX_CELL_FREE = 0, GBX_CELL_WALL = 255, GBX_MAX_GRID_CELLS = 65534 };

/** A step into a cell costs 10 plus its value. A diagonal one costs 7/5 of that, rounded down, and
 *  is not taken past the corner of a wall. */
typedef struct {
    const uint8_t *cells; /* row by row; they must last until a search ends */
    uint16_t width, height;
    bool diagonals;
} gbx_grid;

typedef struct {
    int16_t x, y;
} gbx_cell;

typedef enum { GBX_PATH_SEARCHING, GBX_PATH_FOUND, GBX_PATH_NONE } gbx_path_status;

/** Declares what a search needs for a grid of that many cells: eight bytes each. */
#define GBX_PATH_MEMORY(name, cell_count) uint32_t name[2 * (cell_count)]

/** Read only `status` and `visited`. */
typedef struct {
    gbx_path_status status;
    uint32_t visited; /* cells so far */
    gbx_grid grid;
    gbx_cell from, to;
    uint32_t *records;
    uint16_t *places, *heap;
    uint32_t heap_size;
} gbx_path_search;

/** There is no path from or to a wall, or a cell outside the grid. */
void gbx_path_begin(gbx_path_search *search, gbx_grid grid, gbx_cell from, gbx_cell to,
                    uint32_t *memory);

/** Visits up to `most_cells` more. How a search is spread changes nothing in its result. */
gbx_path_status gbx_path_continue(gbx_path_search *search, uint32_t most_cells);

/** Writes the path's first `capacity` cells, from its start. Returns how many it has in all, with
 *  both ends; zero unless it is found. */
uint32_t gbx_path_cells(const gbx_path_search *search, gbx_cell *cells, uint32_t capacity);

/** The sum of its steps' costs; zero unless it is found. */
uint32_t gbx_path_cost(const gbx_path_search *search);
