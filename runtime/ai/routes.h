/* Agents share one search, and take turns at it in the order that they asked. */
#pragma once

#include <greybox/agent.h>

#define GBX_AGENT_COUNTERS(COUNTER)    \
    COUNTER(searches) /* that ended */ \
    COUNTER(cells_visited)             \
    COUNTER(waiting) /* agents, summed over the ticks */

typedef struct {
    GBX_AGENT_COUNTERS(GBX_COUNTER_MEMBER_)
} gbx_agent_stats;

extern gbx_agent_stats gbx_agent_counters;

void gbx_routes_start(void);

/** Queues the agent, unless it is already. It keeps its route until it has the new one. */
void gbx_route_ask(gbx_agent *agent);

/** Does a tick's share of searching. */
void gbx_routes_advance(void);
