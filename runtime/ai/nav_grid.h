/* The running scene's grid, as agents use it. */
#pragma once

#include <greybox/agent.h>

#include "formats/navigation.h"

typedef struct {
    const gbx_nav_header *baked; /* NULL if the scene has none */
    uint8_t *cells;
    uint32_t *search_memory;
    uint32_t edition; /* it changes with the cells */
} gbx_navigation;

extern gbx_navigation gbx_nav;

/** GBX_CELL_WALL outside the grid. */
uint32_t gbx_nav_cost(gbx_cell cell);

/** The cell that a point is in or, as walls are widened by an agent's radius, the best one near it.
 *  False if there is none. */
bool gbx_nav_find_open(gbx_vec3 point, gbx_cell *cell);

/** Whether the line between two cells' middles touches none that costs more than both. */
bool gbx_nav_sees(gbx_cell from, gbx_cell to);
