#include "runtime/ai/routes.h"

#include "runtime/ai/nav_grid.h"
#include "runtime/world/components.h"

gbx_agent_stats gbx_agent_counters;

static gbx_path_search search;
static uint32_t last_ticket, searched_ticket, searched_edition;

void gbx_routes_start(void)
{
    last_ticket = searched_ticket = 0;
}

void gbx_route_ask(gbx_agent *agent)
{
    if (!agent->route.ticket) agent->route.ticket = ++last_ticket;
}

static gbx_agent *first_in_queue(void)
{
    gbx_agent *first = NULL;
    GBX_EACH (gbx_agent, agent)
        if (agent->route.ticket && (!first || agent->route.ticket < first->route.ticket))
            first = agent;
    return first;
}

static bool turns_at(const gbx_cell *cell)
{
    return cell[1].x - cell[0].x != cell[0].x - cell[-1].x ||
           cell[1].y - cell[0].y != cell[0].y - cell[-1].y;
}

/* Keeps only the corners that cannot be cut. */
static void take_path(gbx_agent_route *route)
{
    enum { MOST_CELLS = 96 };
    gbx_cell cells[MOST_CELLS];
    const uint32_t length = gbx_path_cells(&search, cells, MOST_CELLS),
                   last = (length < MOST_CELLS ? length : MOST_CELLS) - 1;
    uint32_t anchor = 0, seen = 0;
    for (uint32_t i = 1; i <= last && route->count < GBX_AGENT_WAYPOINTS; i++) {
        if (i < last && !turns_at(&cells[i])) continue;
        if (seen != anchor && !gbx_nav_sees(cells[anchor], cells[i]))
            route->waypoints[route->count++] = cells[anchor = seen];
        seen = i;
    }
    route->reaches_goal = route->count < GBX_AGENT_WAYPOINTS && length <= MOST_CELLS;
    if (route->count < GBX_AGENT_WAYPOINTS) route->waypoints[route->count++] = cells[last];
}

static void finish(gbx_agent *agent)
{
    gbx_agent_route *route = &agent->route;
    gbx_agent_counters.searches++;
    route->ticket = route->count = route->next = 0;
    route->age = 0;
    route->edition = searched_edition;
    if (search.status == GBX_PATH_FOUND) take_path(route);
    if (agent->status != GBX_AGENT_ARRIVED)
        agent->status = route->count ? GBX_AGENT_WALKING : GBX_AGENT_NO_PATH;
}

/* Returns about how many visits it was worth. */
static uint32_t begin(gbx_agent *agent)
{
    enum { CELLS_CLEARED_A_VISIT = 256, VISITS_TO_SET_UP = 8 };
    const gbx_grid grid = gbx_nav_cells();
    gbx_cell from, to;
    searched_ticket = agent->route.ticket;
    searched_edition = gbx_nav.edition;
    agent->route.goal_cell = gbx_nav_cell_at(agent->goal);
    search = (gbx_path_search){.status = GBX_PATH_NONE};
    if (gbx_nav_find_open(gbx_world_position(gbx_owner(agent)), &from) &&
        gbx_nav_find_open(agent->goal, &to))
        gbx_path_begin(&search, grid, from, to, gbx_nav.search_memory);
    return VISITS_TO_SET_UP + (uint32_t)grid.width * grid.height / CELLS_CLEARED_A_VISIT;
}

void gbx_routes_advance(void)
{
    const gbx_nav_grid *settings = gbx_component_first(&gbx_nav_grid_type);
    int32_t left = gbx_max(settings ? settings->cells_a_tick : GBX_MAX_GRID_CELLS, 1);
    for (gbx_agent *agent; left > 0 && (agent = first_in_queue());) {
        /* If the grid changes, the search runs on and its agent then asks again. Starting afresh
         * would never end while something changed the grid in every tick. */
        if (agent->route.ticket != searched_ticket) left -= (int32_t)begin(agent);
        uint32_t before = search.visited;
        gbx_path_status status = gbx_path_continue(&search, (uint32_t)gbx_max(left, 0));
        gbx_agent_counters.cells_visited += search.visited - before;
        left -= (int32_t)(search.visited - before);
        if (status != GBX_PATH_SEARCHING) finish(agent);
    }
}
