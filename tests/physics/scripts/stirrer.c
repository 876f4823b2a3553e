/* Keeps bodies tumbling, and counts what its own actor is told, which so reaches the state hash. */
#include <greybox/greybox.h>

#define Stirrer_FIELDS(PROP, STATE) \
    STATE(int32_t events)           \
    STATE(gbx_fixed loudness)
GBX_COMPONENT(Stirrer);

static void stirrer_tick(Stirrer *stirrer, gbx_actor self)
{
    uint32_t count;
    for (const gbx_impact *impact = gbx_impacts(&count); count--; impact++)
        stirrer->loudness += impact->loudness;
    if (gbx_scene_ticks() % 50 != 20) return;
    gbx_vec3 from = gbx_vec3_scale(gbx_random_direction(), GBX_FX(2));
    gbx_blast((gbx_vec3){from.x, GBX_FX(-1), from.z}, GBX_FX(8), GBX_FX(7), GBX_ALL_LAYERS);
    gbx_hit hit;
    if (gbx_sweep_sphere(gbx_vec3_add(gbx_position(self), from), (gbx_vec3){0}, GBX_FX(0.4),
                         GBX_ALL_LAYERS, &hit))
        gbx_body_push_at(hit.actor, gbx_vec3_scale(hit.normal, GBX_FX(-3)), hit.point);
}

static void stirrer_hear(Stirrer *stirrer, gbx_actor self, gbx_actor other)
{
    (void)self;
    stirrer->events += other.index;
}

GBX_DEFINE(Stirrer, .tick = stirrer_tick, .trigger_enter = stirrer_hear,
           .trigger_exit = stirrer_hear);
