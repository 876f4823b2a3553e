#include <greybox/greybox.h>

#define Runner_FIELDS(PROP, STATE)
GBX_COMPONENT(Runner);

/* Whenever it has nowhere to go, it picks a place in the yard. */
static void tick(Runner *runner, gbx_actor self)
{
    uint8_t status = gbx_get(self, gbx_agent)->status;
    if (status == GBX_AGENT_WAITING || status == GBX_AGENT_WALKING) return;
    gbx_agent_go_to(self, (gbx_vec3){gbx_random_between(GBX_FX(-3), GBX_FX(3)), 0,
                                     gbx_random_between(GBX_FX(-3.2), GBX_FX(-1.2))});
}

GBX_DEFINE(Runner, .needs = "Agent", .tick = tick);
