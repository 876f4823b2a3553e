#include <greybox/greybox.h>

#define Route_FIELDS(PROP, STATE) PROP(array(actor, 2), stops, GBX_NONE)
GBX_COMPONENT(Route);

static void route_begin(Route *route, gbx_actor self)
{
    (void)self;
    const gbx_actor *stops = route->stops.items;
    gbx_log("%s/%s %s", gbx_name(gbx_parent(stops[0])), gbx_name(stops[0]), gbx_name(stops[1]));
}

GBX_DEFINE(Route, .begin = route_begin);

#define Depot_FIELDS(PROP, STATE) \
    PROP(prefab, cart, GBX_NONE)  \
    STATE(gbx_actor sent)
GBX_COMPONENT(Depot);

static void depot_tick(Depot *depot, gbx_actor self)
{
    if (!gbx_alive(depot->sent)) depot->sent = gbx_spawn_prefab(depot->cart, self);
    gbx_move(depot->sent, GBX_VEC3(0, 0, 1));
}

GBX_DEFINE(Depot, .tick = depot_tick);
