/** `NavGrid` has the build find where one can walk, and an `Agent` walks there along paths. */
#pragma once

#include <greybox/component.h>
#include <greybox/math.h>
#include <greybox/path.h>

/* The grid is made from the colliders that nothing moves, with one floor for each cell: the nearest
 * in height to the NavGrid's actor. A scene has one. Code may change only the last two fields. */
#define gbx_nav_grid_FIELDS(PROP, STATE)                                                   \
    PROP(fixed, cell_size, GBX_FX(0.4), .min = GBX_FX(0.05), .max = GBX_FX(16),            \
         .tip = "A passage is sure to be found if it is this much wider than an agent")    \
    PROP(vec3, size, GBX_NONE, .min = 0, .max = GBX_FX(4000),                              \
         .tip = "Of the area round its actor, in x and z; 0 covers every collider")        \
    PROP(fixed, agent_radius, GBX_FX(0.3), .min = 0, .max = GBX_FX(16),                    \
         .tip = "Metres kept from walls")                                                  \
    PROP(fixed, agent_height, GBX_FX(1.8), .min = GBX_FX(0.1), .max = GBX_FX(16),          \
         .tip = "Metres of headroom that a cell needs")                                    \
    PROP(fixed, step_height, GBX_FX(0.3), .min = 0, .max = GBX_FX(8),                      \
         .tip = "The highest step between cells, in metres")                               \
    PROP(fixed, max_slope, GBX_FX(50), .min = 0, .max = GBX_FX(80), .tip = "Degrees")      \
    PROP(int, mask, -1, .tip = "A bit for each layer of colliders that counts; -1 is all") \
    PROP(bool, diagonals, true, .tip = "Paths may cross cells corner to corner")           \
    PROP(int, cells_a_tick, 48, .min = 1, .max = GBX_MAX_GRID_CELLS,                       \
         .tip = "How much searching all agents share; more finds paths sooner, and costs more")
GBX_COMPONENT(gbx_nav_grid);

/** The running scene's, for searches of your own: x runs along the world's x, and y along its z. It
 *  has no cells if the scene has no NavGrid. */
gbx_grid gbx_nav_cells(void);

/** The cell over or under a point, which may lie outside the grid. */
gbx_cell gbx_nav_cell_at(gbx_vec3 point);

/** The middle of a cell, on its floor. */
gbx_vec3 gbx_nav_position(gbx_cell cell);

/** Gives the cells that a box covers in x and z a cost, up to GBX_CELL_WALL, as for a door or mud.
 *  What was baked as a wall stays one. Agents then look for their paths again. */
void gbx_nav_set_cost(gbx_vec3 least, gbx_vec3 most, uint8_t cost);

enum { GBX_AGENT_IDLE, GBX_AGENT_WAITING, GBX_AGENT_WALKING, GBX_AGENT_ARRIVED, GBX_AGENT_NO_PATH };
enum { GBX_AGENT_WAYPOINTS = 8 };

/* With a Character, an agent tells that where to walk. Otherwise it moves its actor along the
 * grid's floor. With no NavGrid it goes straight. Code may change any property at any time. */
#define gbx_agent_FIELDS(PROP, STATE)                                                         \
    PROP(actor, target, GBX_NONE, .tip = "What it keeps chasing")                             \
    PROP(fixed, speed, GBX_FX(3), .min = 0, .max = GBX_FX(100), .tip = "Metres a second")     \
    PROP(fixed, acceleration, GBX_FX(20), .min = GBX_FX(0.1), .max = GBX_FX(1000),            \
         .tip = "Metres a second squared")                                                    \
    PROP(fixed, stop_distance, GBX_FX(0.1), .min = 0, .max = GBX_FX(100),                     \
         .tip = "This near to its goal, it has arrived")                                      \
    PROP(fixed, spacing, GBX_FX(0.8), .min = 0, .max = GBX_FX(16),                            \
         .tip = "It shies from other agents that are nearer")                                 \
    PROP(fixed, turn_speed, GBX_FX(540), .min = 0, .max = GBX_FX(7200),                       \
         .tip = "Degrees a second at which it comes to face where it goes")                   \
    PROP(fixed, repath_seconds, GBX_FX(0.5), .min = 0, .max = GBX_FX(60),                     \
         .tip = "The least time between searches for a goal that has moved")                  \
    PROP(bool, moves, true, .tip = "Otherwise it only finds `velocity`, for a script to use") \
    PROP(bool, enabled, true)                                                                 \
    STATE(uint8_t status) /* a GBX_AGENT_ value; WAITING is for its first path */             \
    STATE(gbx_vec3 velocity)                                                                  \
    STATE(gbx_vec3 goal)                                                                      \
    STATE(gbx_agent_route route)

/** The agent's own. */
typedef struct {
    gbx_cell waypoints[GBX_AGENT_WAYPOINTS], goal_cell;
    uint8_t count, next;
    bool reaches_goal; /* or it has more corners than fit */
    bool has_lift;
    uint32_t ticket;     /* its place in the queue for a search; zero for none */
    uint32_t edition;    /* of the grid that it was found on */
    gbx_fixed age, lift; /* of its actor above the floor */
} gbx_agent_route;

GBX_COMPONENT(gbx_agent);

/** Each clears the agent's `target`, and does nothing to an actor that has no Agent. */
void gbx_agent_go_to(gbx_actor actor, gbx_vec3 goal);
void gbx_agent_stop(gbx_actor actor);
