#include <greybox/character.h>
#include <greybox/steering.h>
#include <greybox/time.h>

#include "runtime/ai/nav_grid.h"
#include "runtime/ai/routes.h"
#include "runtime/collision/facing.h"
#include "runtime/core/system.h"
#include "runtime/world/components.h"

GBX_DEFINE(gbx_agent, .roots = GBX_ON_3D);

/* Where the agents stood as the tick began, so that their order does not matter. */
static gbx_vec3 *crowd;
static uint32_t crowd_size;

static void set_out(gbx_agent *agent, uint8_t status)
{
    agent->status = status;
    agent->route.count = agent->route.next = 0;
    agent->route.ticket = 0;
}

void gbx_agent_go_to(gbx_actor actor, gbx_vec3 goal)
{
    GBX_ASSERT_SIMULATING();
    gbx_agent *agent = gbx_get(actor, gbx_agent);
    if (!agent) return;
    agent->target = GBX_NO_ACTOR;
    agent->goal = goal;
    if (agent->status != GBX_AGENT_WAITING && agent->status != GBX_AGENT_WALKING)
        set_out(agent, GBX_AGENT_WAITING);
}

void gbx_agent_stop(gbx_actor actor)
{
    GBX_ASSERT_SIMULATING();
    gbx_agent *agent = gbx_get(actor, gbx_agent);
    if (!agent) return;
    agent->target = GBX_NO_ACTOR;
    set_out(agent, GBX_AGENT_IDLE);
}

static bool takes_part(const gbx_agent *agent)
{
    return agent->enabled && gbx_component_is_active(agent);
}

static gbx_vec3 level_with(gbx_vec3 point, gbx_vec3 here)
{
    return (gbx_vec3){point.x, here.y, point.z};
}

static bool is_within(gbx_vec3 here, gbx_vec3 point, gbx_fixed distance)
{
    return gbx_abs(point.x - here.x) <= distance && gbx_abs(point.z - here.z) <= distance &&
           gbx_vec3_distance(level_with(point, here), here) <= distance;
}

static void follow_target(gbx_agent *agent)
{
    if (!agent->target.generation) return;
    if (!gbx_alive(agent->target)) {
        gbx_agent_stop(gbx_owner(agent));
        return;
    }
    agent->goal = gbx_world_position(agent->target);
    if (agent->status == GBX_AGENT_IDLE) set_out(agent, GBX_AGENT_WAITING);
}

static bool goal_has_moved(const gbx_agent *agent)
{
    gbx_cell cell = gbx_nav_cell_at(agent->goal);
    return cell.x != agent->route.goal_cell.x || cell.y != agent->route.goal_cell.y;
}

/* An agent that is pushed, or held up, can end where its route does not lead. */
static bool has_lost_its_way(const gbx_agent_route *route, gbx_vec3 here)
{
    gbx_cell cell = gbx_nav_cell_at(here);
    return route->age > 2 * GBX_ONE && route->next < route->count &&
           (gbx_nav_cost(cell) == GBX_CELL_WALL ||
            !gbx_nav_sees(cell, route->waypoints[route->next]));
}

static void keep_route_fresh(gbx_agent *agent, gbx_vec3 here)
{
    enum { TICKS_BETWEEN_CHECKS = 16 };
    gbx_agent_route *route = &agent->route;
    route->age = gbx_min(route->age + gbx_dt(), GBX_FX(1000));
    bool ran_out = agent->status == GBX_AGENT_WALKING && !route->reaches_goal &&
                   route->next + 1 >= route->count && route->count &&
                   is_within(here, gbx_nav_position(route->waypoints[route->count - 1]),
                             2 * gbx_nav.baked->cell_size);
    bool is_stale = route->age >= agent->repath_seconds &&
                    (route->edition != gbx_nav.edition || goal_has_moved(agent));
    bool is_due =
        (gbx_scene_ticks() + gbx_component_slot_of(agent)->index) % TICKS_BETWEEN_CHECKS == 0;
    if (agent->status == GBX_AGENT_WAITING || ran_out || is_stale ||
        (is_due && has_lost_its_way(route, here)))
        gbx_route_ask(agent);
    gbx_agent_counters.waiting += route->ticket != 0;
}

/* The goal itself, unless it lies where no agent can stand. */
static gbx_vec3 end_of_route(const gbx_agent *agent)
{
    const gbx_agent_route *route = &agent->route;
    if (!gbx_nav.baked) return agent->goal;
    const gbx_cell last = route->waypoints[route->count - 1], cell = gbx_nav_cell_at(agent->goal);
    bool is_at_hand = route->reaches_goal &&
                      gbx_abs(cell.x - last.x) + gbx_abs(cell.y - last.y) <= 2 &&
                      gbx_nav_cost(cell) != GBX_CELL_WALL && gbx_nav_sees(last, cell);
    return is_at_hand ? agent->goal : gbx_nav_position(last);
}

static gbx_vec3 walk_route(gbx_agent *agent, gbx_vec3 here)
{
    gbx_agent_route *route = &agent->route;
    /* From here it can just stop in time. */
    const gbx_fixed braking = gbx_mul(agent->speed, gbx_div(agent->speed, agent->acceleration));
    for (; route->next + 1 < route->count; route->next++) {
        gbx_vec3 corner = gbx_nav_position(route->waypoints[route->next]);
        gbx_cell cell = gbx_nav_cell_at(here);
        bool is_passed = is_within(here, corner, gbx_nav.baked->cell_size / 2) ||
                         (is_within(here, corner, braking + agent->spacing) &&
                          gbx_nav_cost(cell) != GBX_CELL_WALL &&
                          gbx_nav_sees(cell, route->waypoints[route->next + 1]));
        if (!is_passed) return gbx_seek(here, level_with(corner, here), agent->speed);
    }
    const gbx_vec3 end = level_with(end_of_route(agent), here);
    const gbx_fixed near_enough = gbx_max(agent->stop_distance, GBX_FX(0.02));
    bool is_final = !gbx_nav.baked || (route->reaches_goal && !goal_has_moved(agent));
    if (is_within(here, agent->goal, near_enough) ||
        (is_final && is_within(here, end, gbx_min(near_enough, GBX_FX(0.1))))) {
        agent->status = GBX_AGENT_ARRIVED;
        return (gbx_vec3){0};
    }
    /* Aiming a little past where it stops, it does not creep up to it. */
    gbx_fixed left = gbx_max(gbx_vec3_distance(here, end) - agent->stop_distance, 0) + braking / 4;
    return gbx_seek(here, end,
                    left < braking ? gbx_mul(agent->speed, gbx_div(left, braking)) : agent->speed);
}

static gbx_vec3 wanted_velocity(gbx_agent *agent, gbx_vec3 here)
{
    follow_target(agent);
    /* It rests until what it chases has gone a little farther, or it would start and stop. */
    if (agent->status == GBX_AGENT_ARRIVED && agent->target.generation &&
        !is_within(here, agent->goal, agent->stop_distance + GBX_FX(0.25)) &&
        (!gbx_nav.baked || goal_has_moved(agent) ||
         is_within(here, agent->goal, 2 * agent->stop_distance + GBX_FX(0.25))))
        set_out(agent, GBX_AGENT_WAITING);
    if (agent->status == GBX_AGENT_IDLE || agent->status == GBX_AGENT_ARRIVED) return (gbx_vec3){0};
    if (gbx_nav.baked)
        keep_route_fresh(agent, here);
    else
        agent->status = GBX_AGENT_WALKING;
    return agent->status == GBX_AGENT_WALKING ? walk_route(agent, here) : (gbx_vec3){0};
}

static bool may_enter(gbx_vec3 point)
{
    return gbx_nav_cost(gbx_nav_cell_at(point)) != GBX_CELL_WALL;
}

/* It slides along walls, and may always leave one. */
static void move_on_grid(gbx_agent *agent, gbx_vec3 here, gbx_vec3 *step)
{
    gbx_agent_route *route = &agent->route;
    if (!may_enter(here)) return;
    if (!may_enter((gbx_vec3){here.x + step->x, 0, here.z})) step->x = 0;
    if (!may_enter((gbx_vec3){here.x + step->x, 0, here.z + step->z})) step->z = 0;
    gbx_fixed floor = gbx_nav_position(gbx_nav_cell_at(here)).y;
    if (!route->has_lift) route->lift = here.y - floor;
    route->has_lift = true;
    gbx_fixed most = gbx_mul(agent->speed, gbx_dt());
    step->y = gbx_clamp(floor + route->lift - here.y, -most, most);
}

static void face_its_way(const gbx_agent *agent, gbx_actor self)
{
    const gbx_vec3 way = agent->velocity;
    if (agent->status != GBX_AGENT_WALKING || agent->turn_speed == 0 ||
        gbx_abs(way.x) + gbx_abs(way.z) < agent->speed / 8)
        return;
    gbx_turn_to_face(self, way, gbx_mul(agent->turn_speed, gbx_dt()));
}

static void move(gbx_agent *agent, gbx_vec3 here)
{
    const gbx_actor self = gbx_owner(agent);
    gbx_character *character = gbx_get(self, gbx_character);
    face_its_way(agent, self);
    if (character) {
        character->walk = agent->velocity;
        return;
    }
    gbx_vec3 step = gbx_vec3_scale(agent->velocity, gbx_dt());
    if (gbx_nav.baked) move_on_grid(agent, here, &step);
    if (step.x | step.y | step.z) gbx_actor_shift(gbx_component_owner(agent), step);
}

static void step_agent(gbx_agent *agent, gbx_vec3 here)
{
    gbx_vec3 wanted = wanted_velocity(agent, here);
    if (agent->status != GBX_AGENT_IDLE) {
        gbx_vec3 apart = gbx_separate(here, crowd, crowd_size, agent->spacing, 2 * agent->speed);
        if (apart.x | apart.z)
            wanted = gbx_steer((gbx_vec3){0}, (gbx_vec3){wanted.x + apart.x, 0, wanted.z + apart.z},
                               agent->speed);
    }
    const bool was_moving = agent->velocity.x | agent->velocity.z;
    agent->velocity = gbx_steer(agent->velocity, wanted, gbx_mul(agent->acceleration, gbx_dt()));
    /* An idle agent leaves its Character to scripts. */
    if (agent->moves && (was_moving || agent->status != GBX_AGENT_IDLE)) move(agent, here);
}

/* A Character would otherwise walk on. */
static void halt(gbx_agent *agent)
{
    gbx_character *character = gbx_get(gbx_owner(agent), gbx_character);
    if (character && agent->moves) character->walk = (gbx_vec3){0};
    agent->velocity = (gbx_vec3){0};
}

static void tick(void)
{
    crowd_size = 0;
    GBX_EACH (gbx_agent, agent) {
        if (takes_part(agent))
            crowd[crowd_size++] = gbx_world_position(gbx_owner(agent));
        else if (agent->velocity.x | agent->velocity.z)
            halt(agent);
    }
    const gbx_vec3 *here = crowd;
    GBX_EACH (gbx_agent, agent)
        if (takes_part(agent)) step_agent(agent, *here++);
    if (gbx_nav.baked) gbx_routes_advance();
}

static void enter_scene(gbx_arena *arena, const gbx_scene_header *scene)
{
    (void)scene;
    crowd = GBX_ARENA_ARRAY(arena, gbx_vec3, gbx_agent_type.pool->capacity);
    gbx_routes_start();
}

/* After scripts have said where to go, and before characters walk. */
const gbx_system gbx_agent_system = {
    .name = "agent",
    .stage = GBX_STAGE_RESOURCES,
    .enter_scene = enter_scene,
    .tick = {[GBX_PHASE_MOTION] = tick},
    .counters = &gbx_agent_counters,
    .counter_names = GBX_AGENT_COUNTERS(GBX_COUNTER_NAME),
};
