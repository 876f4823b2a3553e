/* A tween. The component is put on the gate in Blender, by custom properties. */
#include "game.h"

void gate_open(Gate *gate)
{
    gbx_vec3 shut = gbx_position(gbx_owner(gate));
    gbx_vec3 open = gbx_vec3_add(shut, (gbx_vec3){.y = gate->lift});
    gate->opening = gbx_tween_vec3(shut, open, gate->seconds, gate->easing);
}

static void gate_tick(Gate *gate, gbx_actor self)
{
    if (!gbx_tween_tick(&gate->opening)) return;
    gbx_set_position(self, gbx_tweened_vec3(&gate->opening));
    gate->is_open = !gbx_tween_running(&gate->opening);
}

GBX_DEFINE(Gate, .tick = gate_tick, .roots = GBX_ON_3D);
